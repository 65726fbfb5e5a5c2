version: 1
title: Non-attacking knights on the dark cells
source: Riddler 2017, for any size
board: {size: [m, n], topology: [plane, cylinder, torus]}
pieces: [knight]
when: [plane or n % 2 = 0, plane or cylinder or m % 2 = 0]
value: ceil(m * n / 2)
draw:
  - tile: |
      . N
      N .
