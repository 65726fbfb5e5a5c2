# Dudeney's puzzle: the most queens, rooks and bishops that each fit alone, all at once,
# and then as many knights as there is room for.
# At n = 8 the proof takes long, so pass --time-limit; n = 6 is quick.
title: The crowded chessboard
params: {n: 8}
board: n
pieces:
  queen: n
  rook: n
  bishop: 2*n - 2
  knight:
non_attacking: same_type  # a piece may attack those of other types
blocking: false           # and other types do not shield it from its own
maximize: knight
