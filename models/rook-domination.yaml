# The fewest rooks that occupy or attack every cell.
title: Fewest dominating rooks
params: {n: 8}
board: n
pieces: [rook]
non_attacking: none  # the rooks may attack each other
cover: empty         # every empty cell is attacked
minimize: pieces
