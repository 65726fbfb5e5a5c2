# k blockers run up the diagonal, with a rook on each of their four sides.
version: 1
title: n + k non-attacking rooks with k blockers
source: for Chatham et al., section 2.3
board: n
pieces: {rook: n + k, blocker: k}
params:
  k: 1..n - 2
value: n + k
draw:
  - {put: blocker, at: [i, i], for: {i: 2..k + 1}}
  - {put: rook, at: [[i, i + 1], [i + 1, i]], for: {i: 1..k + 1}}
  - {put: rook, at: [i, i], for: {i: k + 3..n}}
