# The most queens that occupy or attack every cell, and of which none can be spared.
title: Upper domination by queens
params: {n: 6}
board: n
pieces: [queen]
non_attacking: none
cover: {cells: empty, minimal: true}  # taking any queen away leaves a cell uncovered
maximize: pieces
