title: Non-attacking rooks
params: {n: 8}
board: n
pieces: [rook]
