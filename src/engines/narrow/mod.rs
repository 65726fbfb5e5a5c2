//! The engines for narrow boards and short moves, which sweep a frontier.

pub mod border;
pub mod frontier;
pub mod tiling;
