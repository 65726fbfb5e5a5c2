# No kings, but pawns of both colours, which count as two types. Black pawns attack downwards.
title: Most non-attacking pieces of mixed type, with white and black pawns
params: {n: 8, m: n}  # m rows and n columns
board: [m, n]
pieces: [queen, rook, bishop, knight, white_pawn, black_pawn]
mixed: true  # at least two types are on the board
