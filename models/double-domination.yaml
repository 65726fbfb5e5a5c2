# The double domination number of the m × n grid graph: every closed neighbourhood holds two chosen vertices.
title: Double domination number of the grid
params: {n: 6, m: n}
board: [m, n]
pieces:
  wazir: {attacked_by: {min: 1}}  # a chosen vertex counts itself, and so needs one chosen neighbour
non_attacking: none
cover: {cells: empty, min: 2}     # any other vertex needs two
minimize: pieces
