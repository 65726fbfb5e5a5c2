# The paper states it from n = 4.
version: 1
title: Two rows of pawns and one knight, on three rows
source: Chatham 2024, Prop 2
board: [3, n]
pieces: [pawn, knight]
when: n >= 2
value: 2 * n - 1
draw:
  - {tile: P/P/N, columns: 1}
  - {tile: P/./P, columns: 3..n}
