# All six chessmen, on a board whose first and last columns are neighbours.
title: Most non-attacking pieces of mixed type on a cylinder
params: {n: 8, m: n}  # m rows and n columns
board: {size: [m, n], topology: cylinder}
pieces: [king, queen, rook, bishop, knight, pawn]
mixed: true  # at least two types are on the board
