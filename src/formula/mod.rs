//! A model as a pseudo-Boolean formula, which is what a certificate proves things about.
//!
//! This is the part of a certificate that must be trusted, so it is a plain reading of the rules. It
//! takes its moves from the checker, and shares nothing with the compiler or the engines.
//!
//! There is a variable for each type on each free cell. All others are gates, so the solutions match
//! the valid boards one to one. Stored certificates hold this text, so it must never change.

// Only certificates have a use for some of it, and they need files.
#![cfg_attr(not(feature = "system"), allow(dead_code, unused_imports))]

mod attacks;
pub mod automaton;
mod circuit;
mod objective;
mod opb;
mod part;
mod rules;
mod sums;
#[cfg(test)]
mod tests;
mod ways;

pub use circuit::{Circuit, FALSE, Literal, Row, TRUE, Terms, Variable, extremes};
pub use objective::Objective;
pub use part::Part;
pub use sums::Sum;
pub use ways::{Way, shields, victims, ways};

use crate::control::Control;
use crate::error::{Error, Result};
use crate::model::{Model, PieceId, PieceSet, Placed, Terrain};

/// The most terms, variables and kept ways that a formula may have in all.
const MAX_SIZE: usize = 12_000_000;

pub struct Formula<'m> {
    pub model: &'m Model,
    pub circuit: Circuit,
    pub objective: Objective,
    /// The part of the boards that it is narrowed to.
    pub part: Option<Part>,
    /// The free cells. Each has a variable for each type, before all gates.
    cells: Vec<usize>,
    /// For each position, the types that may stand there and its first variable.
    standing: Vec<(PieceSet, Variable)>,
    /// For each position, the ways to it, and their number. They are found when a rule needs them.
    incoming: (Vec<Vec<Way>>, usize),
    control: Control,
}

impl<'m> Formula<'m> {
    pub fn new(model: &'m Model, control: &Control) -> Result<Formula<'m>> {
        let board = &model.board;
        let mut formula = Formula {
            model,
            circuit: Circuit::default(),
            objective: Objective::default(),
            part: None,
            cells: board
                .cell_indices()
                .filter(|&cell| board.terrain[cell] == Terrain::Free)
                .collect(),
            standing: vec![Default::default(); board.positions()],
            incoming: Default::default(),
            control: control.clone(),
        };
        formula.standing()?;
        formula.symmetric()?;
        formula.non_attacking()?;
        formula.cover()?;
        formula.minimal_cover()?;
        formula.attack_counts()?;
        formula.constraints()?;
        formula.objective = Objective::new(&mut formula)?;
        formula.incoming = Default::default();
        Ok(formula)
    }

    /// How many variables stand for pieces.
    pub fn piece_variables(&self) -> Variable {
        (self.cells.len() * self.model.pieces.len()) as Variable
    }

    /// The type and the cell that a variable stands for, unless it is a gate.
    pub fn meaning(&self, variable: Variable) -> Option<(PieceId, usize)> {
        let (variable, types) = (variable as usize, self.model.pieces.len().max(1));
        self.cells.get(variable / types).map(|&cell| (PieceId::new(variable % types), cell))
    }

    /// The piece that a variable stands for, unless it is a gate.
    pub fn piece(&self, variable: Variable) -> Option<Placed> {
        self.meaning(variable).map(|(piece, cell)| Placed::new(self.model.board.cell(cell), piece))
    }

    /// The inverse of [`Formula::meaning`], if `cell` is free.
    pub fn variable(&self, piece: PieceId, cell: usize) -> Option<Variable> {
        self.cells
            .binary_search(&cell)
            .ok()
            .map(|_| self.standing[cell].1 + piece.index() as Variable)
    }

    /// That `piece` stands on `cell`.
    pub fn holds(&self, piece: PieceId, cell: usize) -> Literal {
        let (types, first) = self.standing[cell];
        if types.contains(piece) { Literal::of(first + piece.index() as Variable) } else { FALSE }
    }

    /// The same for each of `types` that may stand there.
    pub fn on(&self, types: PieceSet, cell: usize) -> impl Iterator<Item = Literal> {
        (types & self.standing[cell].0).iter().map(move |piece| self.holds(piece, cell))
    }

    fn all_types(&self) -> PieceSet {
        self.model.piece_ids().collect()
    }

    /// Each type with each cell where it may stand.
    fn candidates(&self) -> Vec<(PieceId, usize)> {
        let on = |&cell: &usize| self.standing[cell].0.iter().map(move |piece| (piece, cell));
        self.cells.iter().flat_map(on).collect()
    }

    fn proceed(&self) -> Result<()> {
        let variables = self.cells.len() * self.model.pieces.len();
        if variables + self.circuit.size + self.incoming.1 > MAX_SIZE {
            let cause = format!("the formula would pass the limit of {MAX_SIZE} terms");
            return Err(Error::input(cause, "use a smaller board, or fewer types"));
        }
        self.control.proceed()
    }
}
