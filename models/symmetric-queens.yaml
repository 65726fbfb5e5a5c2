# Queens that look the same after a quarter turn. n of them fit only where n is 4k or 4k + 1.
title: Most non-attacking queens with a quarter turn
params: {n: 12}
board: n
pieces: [queen]
symmetric: quarter_turn
