# A rhombus of n by n hexagons, with its opposite edges joined.
# A queen rides through the six sides and the six corners of its cell, so along six lines.
title: Most non-attacking queens on a torus of hexagons
params: {n: 7}
board: {size: n, cells: hex, topology: torus}
pieces: [queen]
