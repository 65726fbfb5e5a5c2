title: Non-attacking pieces of mixed type
params: {n: 8}
board: n
pieces: [king, queen, rook, bishop, knight, pawn]
mixed: true
