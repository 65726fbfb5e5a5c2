title: Non-attacking knights
params: {n: 8}
board: n
pieces: [knight]
