# No rook attacks another, and every empty cell is attacked.
version: 1
title: Rooks on the diagonal
source: Riddler 2017, for any size
board: {size: [m, n], topology: [plane, cylinder, torus]}
pieces: [rook]
value: min(m, n)
draw:
  - put: rook
    at: [i, i]
    for:
      i: 1..min(m, n)
