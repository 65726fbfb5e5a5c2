version: 1
title: Dominating bishops on the middle row
source: Riddler 2017, for any size
board: n
pieces: [bishop]
value: n
draw:
  - {tile: B, rows: ceil(n / 2)}
