version: 1
title: Pawns on the odd columns
source: Chatham 2024, section 1
board: {size: [m, n], topology: [plane, cylinder, torus]}
pieces: [pawn]
when: plane or n % 2 = 0
value: m * ceil(n / 2)
draw:
  - tile: P.
