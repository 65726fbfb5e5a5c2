title: Queens that attack every empty cell
params: {k: 5}
board: 8
pieces: {queen: k}
non_attacking: none
cover: empty
minimize: pieces
