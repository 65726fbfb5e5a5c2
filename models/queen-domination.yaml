# The fewest queens that occupy or attack every cell.
title: Fewest dominating queens
params: {n: 8}
board: n
pieces: [queen]
non_attacking: none  # the queens may attack each other
cover: empty         # every empty cell is attacked
minimize: pieces
