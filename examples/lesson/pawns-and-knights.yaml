# Pawns fill every second row. At the bottom, knights make room for half a row more.
title: Rows of pawns over a row with knights
board: {size: [n, n]}
pieces: [pawn, knight]
when: n % 2 = 0
value: n * (n + 1) / 2
draw:
  - tile: |
      P
      .
  - rows: 1..2
    tile: |
      P .
      P N
