# A placement of e queens, e columns wide, stands above k empty rows. Each blocker in it makes room
# for two more queens: one in a row below, and one in a column to the right.
# Patterns III and IV have one more row below, with a queen in the last column.
#
# Together the cases cover every N > max(87 + k, 25k).
version: 1
title: N + k non-attacking queens with k blockers
source: Chatham et al., Theorem 11
board: N
pieces: {queen: N + k, blocker: k}
params:
  k: 1..N / 9
  n: N - k
value: N + k
draw:
  # The queen of column c is in row 1 + (slope * c + shift) % e of the placement. The shift grows
  # by `jump` each time that slope * (c - 1) passes a multiple of e.
  - put: queen
    at: [N - e + 1 + (slope * c + shift + jump * floor(slope * (c - 1) / e)) % e, c]
    for: {c: 1..e}
  # Blocker i is in row a and column b of the placement. The first is moved down by `drop`.
  - put: blocker
    at: [N - e + a, b]
    for: &blockers
      i: 1..k
      a: row + slope * i - drop * floor(1 / i)
      b: column - slope * i
  - put: queen
    at: [[N - e + 1 - i, b], [N - e + a, e + i]]
    for: *blockers
  - {put: queen, at: [1, N], when: e < n}
cases:
  - name: Pattern I
    when: [n % 6 = 0, n >= 30, 8 * k < n]
    params: {e: n, slope: 2, shift: -1, jump: -1, row: 3 * floor(e / 12) - 2, column: e, drop: 0}
  - name: Pattern II
    when: [n % 6 = 4, n >= 22, 8 * k < n]
    params: {e: n, slope: 2, shift: -1, jump: -1, row: (e + e % 12) / 4 - 4, column: e, drop: 0}
  - name: Pattern III
    when: [n % 6 = 1, n >= 23, 8 * k < n - 1]
    params:
      {e: n - 1, slope: 2, shift: -1, jump: -1, row: 3 * floor(e / 12) - 2, column: e, drop: 0}
  - name: Pattern IV
    when: [n % 6 = 5, n >= 23, 8 * k < n - 1]
    params:
      {e: n - 1, slope: 2, shift: -1, jump: -1, row: (e + e % 12) / 4 - 4, column: e, drop: 0}
  - name: Pattern V
    when: [n % 6 = 2, n >= 56, 10 * k <= n]
    params:
      {e: n, slope: 2, shift: 2, jump: 3, row: (e - 2 + (e - 2) % 12) / 4, column: e - 7, drop: 0}
  - name: Pattern VI
    when: [n % 12 = 3, n >= 87, 24 * k <= n]
    params: {e: n, slope: 3, shift: 2, jump: 4, row: e / 3 - 2, column: e - 10, drop: 0}
  - name: Pattern VII
    when: [n % 12 = 9, n >= 87, 24 * k <= n]
    params: {e: n, slope: 3, shift: 2, jump: 4, row: e / 3, column: e - 10, drop: 1}
