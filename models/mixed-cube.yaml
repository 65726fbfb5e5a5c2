# All six chessmen in three dimensions. Bishops, knights and pawns move within the planes
# through their cell; kings and queens also use the four long diagonals.
title: Most non-attacking pieces of mixed type in three dimensions
params: {n: 4, m: n}
board: [m, n, n]  # rows, columns, layers
pieces: [king, queen, rook, bishop, knight, pawn]
mixed: true  # at least two types are on the board
