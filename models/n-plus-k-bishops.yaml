# At most 2n - 2 bishops fit on n by n cells. Do k blockers, which cut diagonals,
# make room for k more?
title: k more bishops with k blockers
params: {n: 8, k: 1}
board: n
pieces:
  bishop: 2*n - 2 + k
  blocker: k
