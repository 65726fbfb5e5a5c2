# The sizes at which the paper's construction holds. x is the column, counted from 0.
version: 1
title: n non-attacking queens on hexagons
source: Taganap and Almuete, sections 4 and 5
board: {size: n, cells: hex, topology: [plane, torus]}
pieces: [queen]
value: n
cases:
  - name: n prime to 30
    when: gcd(n, 30) = 1
    draw:
      - {put: queen, at: [1 + 3 * x % n, 1 + x], for: {x: 0..n - 1}}
  - name: n + 1 prime to 30
    when: plane and gcd(n + 1, 30) = 1
    draw:
      - {put: queen, at: [1 + (n - 2 - 2 * x) % (n + 1), 1 + x], for: {x: 0..n - 1}}
  - name: n = 9
    when: plane and n = 9
    draw:
      - {put: queen, at: a3 b6 c9 d1 e8 f4 g2 h7 i5}
