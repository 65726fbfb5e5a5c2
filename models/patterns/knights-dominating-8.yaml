version: 1
title: Twelve knights that dominate the chessboard
source: classical; the number is in Riddler 2017
board: 8
pieces: [knight]
value: 12
draw:
  - {put: knight, at: c2 c3 d3 f3 g3 f4 c5 b6 c6 e6 f6 f7}
