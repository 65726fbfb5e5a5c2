# Light every cell. A lamp shines along its row and its column as far as a wall, and no lamp may
# shine on another. A digit on a wall says how many lamps stand beside it. There is one solution.
title: Light Up
board:
  map: |
    # . . . 1 .
    2 . . . # .
    . . . . . .
    . . . . . .
    . # . . . 2
    . # . . . #
pieces:
  lamp: {ride: [[0, 1]], letter: L}
cover: empty
