# Rows of pawns around a cylinder, with knights at one end. It serves the sizes that pawn-rows does not.
version: 1
title: Rows of pawns around a cylinder, with knights at one end
source: boards from `bezzel strip`, for any odd width
board: {size: [m, n], topology: cylinder}
pieces: [pawn, knight]
when: [n >= 3, n % 2 = 1 or m = 3]
value: floor((n * (m + 1) - 3) / 2)
cases:
  - name: one row
    when: m = 1
    value: n
    draw:
      - tile: P
      - {put: knight, at: [1, 1]}
  - name: m odd
    when: m % 2 = 1
    draw:
      - tile: ./P
      - {put: knight, at: [m, n]}
      - {put: empty, at: [[m - 2, 1], [m - 2, n - 1]]}
  - name: m even
    draw:
      - tile: P/.
      - {tile: .P/NP, rows: 1..2}
      - {tile: .../NPP, rows: 1..2, columns: n - 2..n}
