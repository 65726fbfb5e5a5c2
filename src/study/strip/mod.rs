//! The optimum for every length of a board.
