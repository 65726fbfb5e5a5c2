# Blockers can also raise the number of rooks needed: each of the nine free cells needs its own.
version: 1
title: Nine dominating rooks on 5x5, with sixteen blockers
source: Chatham et al., section 2.3
board: 5
pieces: {rook: 9, blocker: 16}
value: 9
draw:
  - tile: |
      o o
      R o
