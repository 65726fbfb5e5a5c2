# Every other row or column of a torus is full of pawns. A king takes the place of three of them.
version: 1
title: Lines of pawns on a torus, with one king
source: boards from `bezzel solve`, for any size
board: {size: [m, n], topology: torus}
pieces: [pawn, king]
params: {by_rows: n * floor(m / 2), by_columns: m * floor(n / 2)}
when: [m >= 3, n >= 3, m * n > 9]
cases:
  - name: rows
    when: by_rows >= by_columns and m >= 4
    value: by_rows - 2
    draw:
      - {tile: ./P, rows: 1..m - 1}
      - {tile: .K., rows: 1, columns: 1..3}
  - name: columns
    value: by_columns - 2
    draw:
      - {tile: P., columns: 1..n - 1}
      - {tile: ./K/., rows: 1..3, columns: 1}
