# The tile of pawn-rows closes up on a torus, and fills half of it.
version: 1
title: Pawns and knights on half of a torus
source: Chatham 2024, Prop 1
board: {size: [m, n], topology: torus}
pieces: [pawn, knight]
when: [m % 6 = 0, n % 2 = 0]
value: m * n / 2
draw:
  - tile: |
      . .
      P .
      P N
      . .
      . P
      N P
