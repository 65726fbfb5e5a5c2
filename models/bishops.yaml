# A bishop attacks along its two diagonals, and never leaves its colour.
# Change the size with -D n=12.
title: Most non-attacking bishops
params: {n: 8}
board: n
pieces: [bishop]
