version: 1
title: Five queens that dominate the chessboard
source: Riddler 2017
board: 8
pieces: [queen]
value: 5
draw:
  - {put: queen, at: a8 d6 f5 c3 e1}
