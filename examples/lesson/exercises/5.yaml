title: Ten pieces of mixed type
params: {rooks: 0}
board: 4
pieces: [king, queen, rook, bishop, knight, pawn]
mixed: true
require: [pieces = 10, rook >= rooks]
