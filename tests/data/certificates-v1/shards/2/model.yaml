board: [2, 4]
pieces: [queen]
cover: {cells: empty, minimal: true}
non_attacking: none
symmetric: half_turn
