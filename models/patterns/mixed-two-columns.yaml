# Blocks of two knights below two pawns. Only the top rows depend on m.
version: 1
title: Pawns and knights on two columns
source: Chatham 2024, Prop 3
board: [m, 2]
pieces: [pawn, knight]
value: m + 2
draw:
  - tile: |
      . .
      . .
      P P
      N N
cases:
  - name: m = 4k
    when: m % 4 = 0
    draw:
      - {tile: PP, rows: m}
  - name: m = 4k + 1
    when: [m % 4 = 1, m >= 9]
    draw:
      - {tile: PP/.N/.P/.N/.P/.P, rows: m - 5..m}
  - name: m = 4k + 2
    when: [m % 4 = 2, m >= 6]
  - name: m = 4k + 3
    when: [m % 4 = 3, m >= 7]
    draw:
      - {tile: PP/.N/.P/.P, rows: m - 3..m}
