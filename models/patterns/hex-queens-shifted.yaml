# For odd sizes that `hex-queens-linear` misses: a line of slope a, which moves up b rows
# each time that it leaves the board. No proof is known; each board is checked when it is used.
version: 1
title: n non-attacking queens on a rhombus of hexagons, for odd multiples of 3 or 5
board: {size: n, cells: hex}
pieces: [queen]
value: n
draw:
  - put: queen
    at: [1 + (a * x + b + b * floor(a * x / n)) % n, 1 + x]
    for: {x: 0..n - 1}
cases:
  - when: n % 30 in (15, 21, 27) or n = 33
    params: {a: 3, b: 4}
  - when: [n % 30 = 9, n >= 39]
    params: {a: 3, b: 8}
  - when: [n % 30 = 3, n >= 63]
    params: {a: 3, b: 16}
  - when: [n % 30 = 5, n >= 95]
    params: {a: 5, b: 12}
  - when: [n % 30 = 25, n >= 175]
    params: {a: 5, b: 24}
