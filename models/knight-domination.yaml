# The fewest knights that occupy or attack every cell.
title: Fewest dominating knights
params: {n: 8}
board: n
pieces: [knight]
non_attacking: none  # the knights may attack each other
cover: empty         # every empty cell is attacked
minimize: pieces
