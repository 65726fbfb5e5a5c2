# The rows of the pattern `barlow`, with more pieces in the lowest ones.
# The paper leaves out the narrowest boards, on which these hold too.
version: 1
title: Rows of white and black pawns, on a fuller base
source: Chatham 2024, Props 5 to 7
board: {size: [m, n], topology: [plane, cylinder]}
pieces: [white_pawn, black_pawn, knight]
params:
  k: floor(m / 3)
draw:
  - {tile: P/p/., origin: [m - 2, 1]}
cases:
  - name: Prop 5
    when: [plane, m % 3 = 0]
    value: 2 * k * n + ceil(n / 2) - 2 * floor(n / 4)
    draw:
      - rows: 1..3
        tile: |
          P P P .
          p N p .
          p . p .
  - name: Prop 6
    when: [plane, m % 3 = 1, k >= 1]
    value: 2 * k * n + 2 * ceil(n / 2)
    draw:
      - rows: 1..4
        tile: |
          P P
          p .
          P .
          p p
  - name: Prop 7
    when: [plane or n % 2 = 0, m % 3 = 2, k >= 1 or n >= 2]
    value: (2 * k + 1) * n + ceil(n / 2)
    draw:
      - rows: 1..2
        tile: |
          P .
          P N
