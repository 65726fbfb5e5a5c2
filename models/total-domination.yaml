# The total domination number of the m × n grid graph.
title: Total domination number of the grid
params: {n: 8, m: n}
board: [m, n]
pieces: [wazir]
non_attacking: none
cover: all  # every vertex, chosen or not, has a chosen neighbour
minimize: pieces
