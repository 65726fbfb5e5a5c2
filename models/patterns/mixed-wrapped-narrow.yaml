# Cylinders and tori that are one or two cells wide, and the small ones that beat the other patterns.
version: 1
title: Mixed types on narrow and small wrapped boards
source: boards from `bezzel solve`
board: {size: [m, n], topology: [cylinder, torus]}
pieces: [pawn, knight, king, bishop, rook]
cases:
  - name: one column of a cylinder
    when: [cylinder, n = 1, m >= 3]
    value: ceil(m / 2)
    draw: [{tile: ./P}, {put: king, at: [1, 1]}]
  - name: one column of a torus
    when: [torus, n = 1, m >= 4]
    value: floor(m / 2)
    draw: [{tile: ./P, rows: 1..m - 1}, {put: king, at: [1, 1]}]
  - name: one row of a torus
    when: [torus, m = 1, n >= 4]
    value: floor(n / 2)
    draw: [{tile: P., columns: 1..n - 1}, {put: king, at: [1, 1]}]
  - name: two columns
    when: [n = 2, torus and m % 2 = 0 and m >= 4 or cylinder and m = 3]
    value: 2 * ceil(m / 2) - 1
    draw: [{tile: ./P}, {tile: K., rows: 1}]
  - name: two rows of a torus
    when: [torus, m = 2, n >= 3]
    value: n - 1
    draw: [{tile: P/.}, {tile: .N./.P., columns: 1..3}]
  - {when: [torus, m = 2, n = 2], value: 2, draw: [{tile: .R/N.}]}
  - {when: [torus, m = 3, 2 <= n <= 5], value: n, draw: [{tile: P, rows: 1}, {put: knight, at: a1}]}
  - {when: [torus, m = 5, n = 2], value: 4, draw: [{tile: ../.P/NP/../K.}]}
  - {when: [torus, m = 5, n = 3], value: 5, draw: [{tile: NPP/.../P../P../...}]}
  - {when: [torus, m = 5, n = 5], value: 9, draw: [{tile: ...../P.PP./P..../...../NPPPP}]}
  - {when: [torus, m = 7, n = 2], value: 6, draw: [{tile: PP/../.P/NP/../P./..}]}
  - {when: [n = 4, torus and m = 4 or cylinder and m = 3], value: 7, draw: [{tile: ..../BPPP/..../PP.P}]}
