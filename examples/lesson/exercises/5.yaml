title: Ten pieces of mixed type
board: 4
pieces: [king, queen, rook, bishop, knight, pawn]
mixed: true
require: [pieces = 10]
