params: {step: 0}
board:
  size: 3
  weights:
    - [10000 - step, 10000 - 5 * step, 10000 - 4 * step]
    - [10000, 10000 - 5 * step, 10000 - 3 * step]
    - [10000 - 7 * step, 10000 - 6 * step, 10000 - step]
pieces: [rook]
non_attacking: none
require: [weight <= 19994]
maximize: weight
