# From the top down: white pawns, black pawns, an empty row, and so on.
version: 1
title: Rows of white and black pawns, back to back
source: Barlow, in Chatham 2024
board: {size: [m, n], topology: [plane, cylinder, torus]}
pieces: [white_pawn, black_pawn]
when: plane or cylinder or m % 3 = 0
value: n * ceil(2 * m / 3)
draw:
  - {tile: P/p/., origin: [m - 2, 1]}
