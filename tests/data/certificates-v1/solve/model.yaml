title: A little of every rule
board: {size: [2, 3], topology: cylinder}
pieces: {queen: {max: 2}, knight: {attacked_by: {max: 1}}, grasshopper: {}}
non_attacking: same_type
cover: empty
require: [types >= 2, pieces <= 2 in each column]
objectives: [{minimize: pieces}, {maximize: safe + knight / 2}]
