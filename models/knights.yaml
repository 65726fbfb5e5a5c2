# A knight leaps one cell along one axis and two along the other, always to the other colour.
# Change the size with -D n=12.
title: Most non-attacking knights
params: {n: 8}
board: n
pieces: [knight]
