//! Constraints and objectives in a form in which they can be moved by a symmetry, and then compared.

use num_integer::Integer;
use rustc_hash::FxHashSet;

use crate::kernel::control::TABLE_BUDGET;
use crate::kernel::model::{Limits, PieceId, PieceSet};
use crate::kernel::rules::Role;
use crate::problem::{Problem, Quantity, Tally};

/// The most marks that are compared.
const MAX_MARKS: usize = TABLE_BUDGET / size_of::<Mark>() / 2;

/// A demand on some cells and types. Two that are equal ask the same of a board.
#[derive(PartialEq, Eq, Hash)]
pub struct Signature {
    pub demand: Demand,
    /// In rising order.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Demand {
    /// The marks add up to at most this.
    AtMost(i64),
    /// They add up to the objective at this place in the order.
    Objective(usize),
    NoAttack,
    AttackCount(Role, Limits),
    Cover(Limits),
    SameType,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark {
    /// Its cell, or [`Mark::EVERY_CELL`].
    pub cell: u32,
    pub subject: Subject,
    pub factor: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    Cell,
    Piece(PieceId),
    /// The type of which the demand is made, where the others are pieces that it meets.
    Owner(PieceId),
    /// With the term's place in its tally, since it matters which cells share an area.
    Types(u16),
    Attacked,
    Safe,
}

impl Mark {
    pub const EVERY_CELL: u32 = u32::MAX;

    pub fn of_cell(cell: usize) -> Mark {
        Mark { cell: cell as u32, subject: Subject::Cell, factor: 1 }
    }

    pub fn everywhere(subject: Subject) -> Mark {
        Mark { cell: Mark::EVERY_CELL, subject, factor: 1 }
    }

    pub fn of_types(types: PieceSet) -> impl Iterator<Item = Mark> {
        types.iter().map(|piece| Mark::everywhere(Subject::Piece(piece)))
    }
}

/// The signatures of one problem, as long as they fit in memory.
#[derive(Default)]
pub struct Signatures {
    pub all: FxHashSet<Signature>,
    marks: usize,
}

impl Signatures {
    pub fn are_too_many(&self) -> bool {
        self.marks > MAX_MARKS
    }

    pub fn add(&mut self, demand: Demand, marks: impl IntoIterator<Item = Mark>) {
        let room = (MAX_MARKS + 1).saturating_sub(self.marks);
        let mut marks = Vec::from_iter(marks.into_iter().take(room));
        self.marks += marks.len();
        marks.sort_unstable();
        self.all.insert(Signature { demand, marks });
    }

    /// Adds `sign * tally` in lowest terms. `demand` is given the number by which that is divided.
    pub fn add_tally(
        &mut self,
        problem: &Problem,
        tally: &Tally,
        sign: i64,
        demand: impl Fn(i64) -> Demand,
    ) {
        let divisor =
            marks(problem, tally).fold(0, |divisor, mark| mark.factor.gcd(&divisor)).max(1);
        let in_lowest_terms = |mark: Mark| Mark { factor: sign * mark.factor / divisor, ..mark };
        self.add(demand(divisor), marks(problem, tally).map(in_lowest_terms));
    }
}

fn marks(problem: &Problem, tally: &Tally) -> impl Iterator<Item = Mark> {
    // One mark can stand for all cells of a uniform tally.
    let is_uniform = tally.is_uniform();
    let cells_to_mark = if is_uniform { 1 } else { usize::MAX };
    let mark = move |cell: usize, subject, factor| Mark {
        cell: if is_uniform { Mark::EVERY_CELL } else { cell as u32 },
        subject,
        factor,
    };
    let of_pieces = tally.area.iter(&problem.board).take(cells_to_mark).flat_map(move |cell| {
        problem.piece_ids().map(move |id| mark(cell, Subject::Piece(id), tally.factor(id, cell)))
    });
    let of_others = (0..).zip(&tally.others).flat_map(move |(place, other)| {
        let subject = match other.quantity {
            Quantity::Types => Subject::Types(place),
            Quantity::Attacked => Subject::Attacked,
            Quantity::Safe => Subject::Safe,
        };
        let cells = other.area.iter(&problem.board).take(cells_to_mark);
        cells.map(move |cell| mark(cell, subject, other.factor))
    });
    of_pieces.filter(|mark| mark.factor != 0).chain(of_others)
}
