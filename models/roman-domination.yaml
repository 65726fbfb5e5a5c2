# The Roman domination number of the m × n grid graph: the least sum of labels 0, 1 and 2
# for which each vertex with 0 has a neighbour with 2.
title: Roman domination number of the grid
params: {n: 7, m: n}
board: [m, n]
pieces:
  one: {leap: [], letter: I}      # it has no moves, so it guards only its own vertex
  two: {like: wazir, letter: T}
non_attacking: none
cover: empty
minimize: one + 2 * two
