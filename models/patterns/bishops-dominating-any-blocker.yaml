# Wherever the model places its blocker, n + 2 bishops are enough to dominate.
version: 1
title: At most n + 2 dominating bishops with any one blocker
source: Chatham et al., Prop 7
board: n
pieces: [bishop, blocker: 1]
params:
  h: floor(n / 2) + 1
  r: {row: blocker, default: 1}
  c: {column: blocker, default: 1}
when: n >= 4
draw:
  - {tile: B, columns: h}
cases:
  # Each diagonal that the blocker cuts gets a bishop on its first unattacked cell, if it has one.
  # The paper puts these two next to the blocker, where they may be attacked.
  - name: case I
    when: c < h
    params:
      down: max(1, ceil((r + c - h) / 2))
      up: max(1, ceil((n + 1 - r + c - h) / 2))
      below: max(0, min(1, r - down, c - down))
      above: max(0, min(1, n + 1 - r - up, c - up))
    value: n + below + above
    draw:
      - {put: bishop, at: [r - down, c - down], when: below = 1}
      - {put: bishop, at: [r + up, c - up], when: above = 1}
      - {put: blocker, at: [r, c]}
  - name: case II
    when: [n % 2 = 1, r = c = h]
    value: n + 1
    draw:
      - rows: h - 2..h + 2
        columns: h - 1..h + 1
        tile: |
          . . .
          B B B
          . o .
          B B B
          . . .
