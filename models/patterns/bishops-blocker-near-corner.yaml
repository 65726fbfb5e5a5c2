# The blocker on b2 cuts the long diagonal, so that both its ends can hold a bishop.
version: 1
title: 2n - 1 non-attacking bishops with one blocker
source: for Chatham et al., Prop 3
board: n
pieces: {bishop: 2 * n - 1, blocker: 1}
when: n >= 3
value: 2 * n - 1
draw:
  - {tile: B, rows: 1}
  - {tile: B, rows: n, columns: 2..n}
  - {put: blocker, at: b2}
