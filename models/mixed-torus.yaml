# All six chessmen, on a board whose rows and columns both wrap around.
title: Most non-attacking pieces of mixed type on a torus
params: {n: 8, m: n}  # m rows and n columns
board: {size: [m, n], topology: torus}
pieces: [king, queen, rook, bishop, knight, pawn]
mixed: true  # at least two types are on the board
