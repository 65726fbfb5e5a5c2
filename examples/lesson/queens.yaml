title: Non-attacking queens
params: {n: 8}
board: n
pieces: [queen]
