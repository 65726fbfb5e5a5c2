//! What a solver's reader makes of an LP or MPS file.

use serde::Deserialize;

/// A mixed-integer linear program, in floating point. An end of 1e20 or more is missing.
#[derive(Debug, Deserialize)]
pub struct Loaded {
    /// Its variables.
    pub columns: Vec<LoadedColumn>,
    /// Its constraints.
    pub rows: Vec<LoadedRow>,
    /// Whether more is better.
    pub maximises: bool,
    /// The constant of its objective.
    pub offset: f64,
}

/// A variable of a [`Loaded`] program.
#[derive(Debug, Deserialize)]
pub struct LoadedColumn {
    /// As the file has it.
    pub name: String,
    /// Its least and its greatest value.
    pub bounds: [f64; 2],
    /// Whether it must be whole.
    pub is_integer: bool,
    /// Its factor in the objective.
    pub cost: f64,
}

/// A constraint of a [`Loaded`] program.
#[derive(Debug, Deserialize)]
pub struct LoadedRow {
    /// As the file has it.
    pub name: String,
    /// Each column in it once, counted from 0, with its factor.
    pub terms: Vec<(usize, f64)>,
    /// The least and the most that those may add up to.
    pub limits: [f64; 2],
}

/// Why a file is no such program.
#[derive(Debug)]
pub struct Unreadable {
    pub cause: String,
    /// Both counted from 1.
    pub line_and_column: Option<(usize, usize)>,
    pub remedy: Option<String>,
}
