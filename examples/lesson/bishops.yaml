title: Non-attacking bishops
params: {n: 8}
board: n
pieces: [bishop]
