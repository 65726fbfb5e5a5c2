# The domination number of the m × n grid graph, whose edges are the moves of the wazir.
title: Domination number of the grid
params: {n: 8, m: n}
board: [m, n]
pieces: [wazir]
non_attacking: none  # chosen vertices may be neighbours
cover: empty         # every other vertex has a chosen neighbour
minimize: pieces
