# Rows of pawns with empty rows between them, and pairs of rows that knights make fuller.
version: 1
title: Rows of pawns, with knights
source: Chatham 2024, Prop 1
board: {size: [m, n], topology: [plane, cylinder]}
pieces: [pawn, knight]
when: [plane or n % 2 = 0, m * n > 1]
value: ceil(n * (m + 1) / 2)
cases:
  - name: m even
    when: m % 2 = 0
    draw:
      - tile: P/.
      - {tile: P./PN, rows: 1..2}
      - {put: knight, at: [2, 1], when: n = 1}
  - name: m odd
    when: m != 3
    draw:
      - tile: |
          . .
          P .
          P N
          . .
          . P
          N P
      - {tile: P/./P, rows: m - 2..m, when: m % 6 = 3}
