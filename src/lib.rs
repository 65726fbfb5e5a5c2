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
//! | to | use |
//! |---|---|
//! | make a model | [`ModelFile`], or [`Model::builder`] |
//! | make a board | [`read_board`], or [`Placement::new`] |
//! | judge a board | [`check()`], or [`Judgement`] for a report |
//! | show a board | [`Drawing`], or [`Picture::of`] |
//! | ask a question | [`solve`], [`count`], [`list`], [`construct()`], [`compare`], [`strip`], [`separate`], [`fewest_blockers`], [`most_blockers`], [`explain`] |
//! | ask it at many sizes, or in parts | [`Sweep`], [`Journal`], [`ShardJob`], [`merge`] |
//! | judge someone's own ILP | [`LinearProgram`], [`Grader`] |
//! | write or check a proof | `Certifier` and `verify`, with the feature `system` |
//! | use another solver | [`IntegerProgram`], [`ConflictGraph`], [`export_opb`], [`external`] |
//!
//! Results display as the program's text and serialise to its JSON, and most have a [`Picture`].
//! The library prints nothing and never exits. A [`Control`] stops and watches its work.

mod api;
mod check;
mod compile;
mod construct;
mod control;
mod effort;
mod engines;
mod error;
mod expr;
mod formula;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod geometry;
mod grade;
#[cfg(feature = "highs")]
mod highs;
mod ilp;
mod instance;
mod journal;
mod milp;
mod model;
mod options;
mod parallel;
mod pattern;
mod portfolio;
#[cfg(feature = "system")]
mod proof;
mod record;
mod render;
mod schedule;
mod search;
mod shard;
mod solver;
mod spec;
mod study;
#[cfg(test)]
mod testing;

#[cfg(feature = "highs")]
pub use {api::GoodLp, api::Slots, good_lp, highs::serve as serve_highs};

#[cfg(feature = "system")]
pub use study::certificate::{Certifier, Proven, Verification, verify};

pub use api::{
    ConflictGraph, EngineInfo, IntegerProgram, ModelBuilder, PieceBuilder, diagram, engines,
    export, export_numbered_opb, export_opb, parse_number, read_board,
};
pub use check::{BrokenRule, Rejected, Verified, Violation, check};
pub use compile::Formulation;
pub use control::{Control, Progress};
pub use error::{Diagnostic, Error, Result};
pub use ilp::{IlpFormat, LinearConstraint};
pub use journal::Journal;
pub use milp::LinearProgram;
pub use model::{
    Cell, Cover, CoverCells, Lattice, Limits, Model, NonAttacking, Number, PieceType, Placed,
    Placement, Sense, Shape, Terrain, Topology,
};
pub use options::{EngineChoice as Engine, Options};
pub use pattern::PatternFile;
pub use record::{
    Comparison, Constructed, Finding, LpStatus, NamedPiece, Params, PatternStatus, Solved, Status,
    Verdict,
};
pub use render::{Batch, Entry, ListFormat, Picture, Table};
pub use solver::external;
pub use spec::ModelFile;
pub use study::compare::compare;
pub use study::construction::{Construction, construct};
pub use study::count::{Classes, Count, OtherBoards, Selection, Shard, count, list, other_boards};
pub use study::drawing::Drawing;
pub use study::explain::{Explanation, Trial, explain};
pub use study::grade::{Grade, GradeVerdict, Grader};
pub use study::judgement::Judgement;
pub use study::separate::{
    BlockerEffect, FewestBlockers, MostBlockers, Separation, fewest_blockers, most_blockers,
    separate,
};
pub use study::shards::{Merged, ShardJob, ShardResult, merge};
pub use study::solve::{CrossCheck, Solution, solve};
pub use study::strip::{Strip, strip};
pub use study::sweep::{Entries, Standing, Sweep};

/// The examples of the manual are tests.
#[cfg(all(doctest, feature = "highs"))]
#[doc = include_str!("../docs/library.md")]
struct Manual;
