//! A model as a file for another solver.

pub mod question;
mod graph;
mod program;

pub use graph::ConflictGraph;
pub use program::{IntegerProgram, export, export_numbered_opb, export_opb};
