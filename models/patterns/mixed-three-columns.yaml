# The paper states it from m = 3.
version: 1
title: Two columns of pawns, two knights and a rook, on three columns
source: Chatham 2024, Prop 4
board: [m, 3]
pieces: [pawn, knight, rook]
when: m >= 2
value: 2 * m - 1
draw:
  - tile: P.P
  - {tile: .R./N.N, rows: 1..2}
