version: 1
title: Non-attacking kings on the odd rows and columns
source: Riddler 2017, for any size
board: {size: [m, n], topology: [plane, cylinder, torus]}
pieces: [king]
when: [plane or n % 2 = 0, plane or cylinder or m % 2 = 0]
value: ceil(m / 2) * ceil(n / 2)
draw:
  - tile: |
      . .
      K .
