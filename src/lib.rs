//! Integer programming for chess-piece placement, with every board checked.
//!
//! Read a [`ModelFile`], bind its params to get a [`Model`], and ask a question of it.
//! Every board that comes back is a [`Verified`], which only the independent checker can make.
//!
//! ```
//! use bezzel::{ModelFile, Options, Status};
//!
//! let model = ModelFile::bundled("bishops")?.model(&[("n", 8)])?;
//! let solution = bezzel::solve(&model, &Options::default())?;
//! assert_eq!(solution.status, Status::Optimal);
//! assert_eq!(solution.board.unwrap().placement().pieces().len(), 14);
//! # Ok::<(), bezzel::Error>(())
//! ```
//!
//! The library prints nothing and never exits. A [`Control`] stops and watches its work.

mod api;
mod check;
#[doc(hidden)]
pub mod cli;
mod compile;
mod control;
mod error;
mod expr;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod geometry;
mod highs;
mod ilp;
mod model;
mod pattern;
mod render;
mod search;
mod spec;
mod study;
#[cfg(test)]
mod testing;

pub use api::{diagram, export, read_board};
pub use check::{Rejected, Verified, check};
pub use compile::Formulation;
pub use control::{Control, Progress};
pub use error::{Diagnostic, Error, Result};
pub use ilp::IlpFormat;
pub use model::{Cell, Model, Number, Placed, Placement};
pub use spec::ModelFile;
pub use study::count::{Classes, Count, Selection, count, list};
pub use study::solve::{Solution, Status, solve};
pub use study::{Engine, Options};
