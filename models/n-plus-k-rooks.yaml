# At most n rooks fit on n by n cells. Do k blockers, which cut lines, make room for k more?
title: n + k rooks with k blockers
params: {n: 8, k: 1}
board: n
pieces:
  rook: n + k
  blocker: k
