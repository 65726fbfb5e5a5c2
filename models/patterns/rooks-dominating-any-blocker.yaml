# The blocker takes the place of one rook of a diagonal. The paper uses the antidiagonal;
# here that line is shifted, round the edges, to pass through the blocker.
version: 1
title: n - 1 dominating rooks with any one blocker
source: Chatham et al., Prop 8
board: n
pieces: {rook: n - 1, blocker: 1}
params:
  r: {row: blocker, default: n}
  c: {column: blocker, default: 1}
when: n >= 2
value: n - 1
draw:
  - {put: rook, at: [1 + (r + c - i - 1) % n, i], for: {i: 1..n}}
  - {put: blocker, at: [r, c]}
