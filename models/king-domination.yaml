# The fewest kings that occupy or attack every cell.
title: Fewest dominating kings
params: {n: 8}
board: n
pieces: [king]
non_attacking: none  # the kings may attack each other
cover: empty         # every empty cell is attacked
minimize: pieces
