# The fewest bishops that occupy or attack every cell.
title: Fewest dominating bishops
params: {n: 8}
board: n
pieces: [bishop]
non_attacking: none  # the bishops may attack each other
cover: empty         # every empty cell is attacked
minimize: pieces
