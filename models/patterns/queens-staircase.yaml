# Two lines of queens a knight's leap apart, on the largest even board.
# An odd board has one more queen in its corner.
version: 1
title: n non-attacking queens
source: classical
board: n
pieces: [queen]
params:
  e: n - n % 2
when: n >= 4
value: n
draw:
  - {put: queen, at: [n, n], when: n > e}
cases:
  - when: e % 6 in (0, 4)
    draw:
      - {put: queen, at: [2 * c % (e + 1), c], for: {c: 1..e}}
  - draw:
      - put: queen
        at:
          - [1 + (2 * c + e / 2 - 3) % e, c]
          - [e - (2 * c + e / 2 - 3) % e, e + 1 - c]
        for: {c: 1..e / 2}
