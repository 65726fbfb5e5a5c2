# All six chessmen, none attacking another. Pawns attack upwards, and may stand on any row.
title: Most non-attacking pieces of mixed type
params: {n: 8, m: n}  # m rows and n columns
board: [m, n]
pieces: [king, queen, rook, bishop, knight, pawn]
mixed: true  # at least two types are on the board
