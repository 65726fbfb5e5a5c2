board: 24
pieces: [queen, black_queen]
non_attacking: enemies
require: [queen = black_queen]
maximize: queen
