title: Non-attacking kings
params: {n: 8}
board: n
pieces: [king]
