version: 1
title: Non-attacking bishops on the first and last row
source: Riddler 2017, for any size
board: n
pieces: [bishop]
when: n >= 2
value: 2 * n - 2
draw:
  - {tile: B, rows: 1}
  - {tile: B, rows: n, columns: 2..n - 1}
