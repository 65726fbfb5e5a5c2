# At most n queens fit on n by n cells. Do k blockers, which cut lines, make room for k more?
title: n + k queens with k blockers
params: {n: 8, k: 1}
board: n
pieces:
  queen: n + k
  blocker: k
