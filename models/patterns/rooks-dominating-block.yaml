# A k by k corner of blockers leaves k rows and k columns with no need of a rook.
version: 1
title: n - k dominating rooks with k * k blockers
source: Chatham et al., Prop 9
board: n
pieces: {rook: n - k, blocker: k * k}
params:
  k: 1..n
value: n - k
draw:
  - {tile: o, rows: n - k + 1..n, columns: 1..k}
  - {put: rook, at: [n + 1 - c, c], for: {c: k + 1..n}}
