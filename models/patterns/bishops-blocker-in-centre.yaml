# The blocker cuts both long diagonals.
version: 1
title: 2n non-attacking bishops with one blocker
source: for Chatham et al., Prop 3
board: n
pieces: {bishop: 2 * n, blocker: 1}
when: [n % 2 = 1, n >= 3]
value: 2 * n
draw:
  - {tile: B, rows: 1..n step n - 1}
  - {put: blocker, at: [(n + 1) / 2, (n + 1) / 2]}
