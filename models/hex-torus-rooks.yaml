# A rhombus of n by n hexagons, with its opposite edges joined.
# A rook rides through the six sides of its cell, so along three lines.
title: Most non-attacking rooks on a torus of hexagons
params: {n: 7}
board: {size: n, cells: hex, topology: torus}
pieces: [rook]
