version: 1
title: Pawns on the odd rows
source: Chatham 2024, section 1
board: {size: [m, n], topology: [plane, cylinder, torus]}
pieces: [pawn]
when: plane or cylinder or m % 2 = 0
value: n * ceil(m / 2)
draw:
  - tile: ./P
