title: As many queens as ranks, none attacking another
params: {n: 6}
board: n
pieces: {queen: n}
