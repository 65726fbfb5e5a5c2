title: Eight bishops, none attacking another
board: 5
pieces: {bishop: 8}
