title: Six queens, none attacking another
board: 6
pieces: {queen: 6}
