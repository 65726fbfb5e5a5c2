//! Dynamic programs that sweep a frontier across the board.
