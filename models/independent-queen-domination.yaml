# The fewest queens that occupy or attack every cell, with no queen attacking another.
title: Fewest independent dominating queens
params: {n: 8}
board: n
pieces: [queen]
cover: empty  # every empty cell is attacked
minimize: pieces
