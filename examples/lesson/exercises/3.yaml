title: Eight knights on twelve cells
board: [2, 6]
pieces: {knight: 8}
