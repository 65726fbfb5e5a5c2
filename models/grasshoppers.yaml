# A grasshopper moves along a queen's lines, hops over the first piece, and attacks the cell behind it.
title: Most non-attacking grasshoppers
params: {n: 6}
board: n
pieces: [grasshopper]
