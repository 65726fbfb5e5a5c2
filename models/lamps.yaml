# Light every cell. A lamp shines along its row and its column as far as a wall, and no lamp
# may shine on another. Four walls say how many lamps stand beside them. There is one solution.
title: Lamps among walls
board:
  map: |
    # . . . # .
    # . . . # .
    . . . . . .
    . . . . . .
    . # . . . #
    . # . . . #
pieces:
  lamp: {ride: [[0, 1]], letter: L}
cover: empty
require:
  - lamp = 0 in cells b6  # the wall on a6
  - lamp = 1 in cells d6 f6  # the wall on e6
  - lamp = 2 in cells a4 b5  # the wall on a5
  - lamp = 2 in cells e2 f3  # the wall on f2
