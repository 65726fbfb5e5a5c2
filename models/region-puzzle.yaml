# Put one king in each row, each column and each lettered region, so that no two touch,
# even at a corner. There is one solution.
title: Kings in regions
board:
  regions: |
    B B B A A C
    B B B A D C
    E F F D D C
    E E F D D D
    E E F D F D
    E E F F F F
pieces: [king]
require:
  - king = 1 in each row
  - king = 1 in each column
  - king = 1 in each region
