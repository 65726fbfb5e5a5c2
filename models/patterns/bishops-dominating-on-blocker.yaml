# The blocker takes the place of the lowest bishop of the middle column.
version: 1
title: n - 1 dominating bishops with one blocker
source: Chatham et al., Prop 6
board: n
pieces: {bishop: n - 1, blocker: 1}
when: [n % 2 = 1, n >= 3]
value: n - 1
draw:
  - {tile: B, columns: (n + 1) / 2}
  - {put: blocker, at: [1, (n + 1) / 2]}
