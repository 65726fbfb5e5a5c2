# A rhombus of n by n hexagons.
# A queen rides through the six sides and the six corners of its cell, so along six lines.
title: Most non-attacking queens on hexagons
params: {n: 7}
board: {size: n, cells: hex}
pieces: [queen]
