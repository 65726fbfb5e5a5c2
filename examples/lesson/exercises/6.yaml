title: Five queens that attack every empty cell
board: 8
pieces: {queen: 5}
non_attacking: none
cover: empty
