# A king in the middle of each 3x3 block, moved inwards where the board cuts the block.
version: 1
title: Dominating kings
source: Riddler 2017, for any size
board: {size: [m, n], topology: [plane, cylinder, torus]}
pieces: [king]
value: ceil(m / 3) * ceil(n / 3)
draw:
  - put: king
    at: ["min(r, m)", "min(c, n)"]
    for: {r: 2..m + 1 step 3, c: 2..n + 1 step 3}
