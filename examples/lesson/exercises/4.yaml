title: Kings on a torus
params: {k: 5}
board: {size: 5, topology: torus}
pieces: {king: k}
