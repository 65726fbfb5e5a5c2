# A rhombus of n by n hexagons.
# A rook rides through the six sides of its cell, so along three lines.
title: Most non-attacking rooks on hexagons
params: {n: 7}
board: {size: n, cells: hex}
pieces: [rook]
