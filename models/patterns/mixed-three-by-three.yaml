version: 1
title: Pawns and knights on 3x2 and 3x3
source: Chatham 2024, Figure 6
board: [3, n]
pieces: [pawn, knight]
when: n in (2, 3)
value: 2 * n
draw:
  - tile: |
      P . P
      . N .
      N P N
