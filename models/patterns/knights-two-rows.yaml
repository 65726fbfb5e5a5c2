version: 1
title: Non-attacking knights in 2x2 blocks, on two rows
board: [2, n]
pieces: [knight]
value: 4 * floor(n / 4) + 2 * min(n % 4, 2)
draw:
  - tile: NN..
