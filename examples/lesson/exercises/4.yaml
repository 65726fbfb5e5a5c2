title: Five kings on a torus
board: {size: 5, topology: torus}
pieces: {king: 5}
