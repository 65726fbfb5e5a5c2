# On an even torus the second half moves up a row, and one rook is lost.
version: 1
title: Non-attacking rooks on hexagons
source: Taganap and Almuete, sections 3 and 5
board: {size: n, cells: hex, topology: [plane, torus]}
pieces: [rook]
cases:
  - when: plane or n % 2 = 1
    value: n
    draw:
      - {put: rook, at: [n + 1 - c, c], for: {c: 1..n}}
  - name: even torus
    value: n - 1
    draw:
      - {put: rook, at: [n + 1 - c, c], for: {c: 1..n / 2}}
      - {put: rook, at: [n + 2 - c, c], for: {c: n / 2 + 2..n}}
