# A king attacks the eight cells around it, so no two kings may touch.
# Change the size with -D n=12.
title: Most non-attacking kings
params: {n: 8}
board: n
pieces: [king]
