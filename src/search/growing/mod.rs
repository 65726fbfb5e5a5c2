//! The search for evidence about every size of a growing board: the limits of bands, and boards that stretch.

mod boards;
mod grids;
mod prover;
mod reading;
mod runs;

pub use prover::Prover;
pub use reading::Reading;
pub use runs::Runs;
