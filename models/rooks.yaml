# A rook attacks along its row and its column, so each of them holds one at most.
# Change the size with -D n=12.
title: Most non-attacking rooks
params: {n: 8}
board: n
pieces: [rook]
