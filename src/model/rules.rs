//! The rules that a placement must obey, and its objective.

use std::fmt;

use super::{Area, Number, PieceId};

/// Which attacks are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NonAttacking {
    /// No piece may attack another, blockers aside.
    All,
    /// Any piece may attack any other.
    None,
    /// No piece may attack one of another army.
    Enemies,
    /// No piece may attack one of its own type.
    SameType,
}

/// A range of counts that includes both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    /// The least.
    pub min: u32,
    /// The most, if there is one.
    pub max: Option<u32>,
}

impl Limits {
    pub(crate) fn allows(self, count: usize) -> bool {
        count >= self.min as usize && self.max.is_none_or(|max| count <= max as usize)
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.min, self.max) {
            (min, None) => write!(f, "at least {min}"),
            (min, Some(max)) if min == max => write!(f, "exactly {min}"),
            (0, Some(max)) => write!(f, "at most {max}"),
            (min, Some(max)) => write!(f, "{min} to {max}"),
        }
    }
}

/// Which cells must be attacked, and by how many pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cover {
    /// The cells that need cover.
    pub cells: CoverCells,
    /// How many pieces must attack each.
    pub limits: Limits,
}

/// The cells that need cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CoverCells {
    /// The cells that hold nothing.
    Empty,
    /// The cells that hold no blocker.
    All,
}

/// A quantity of a placement, counted within an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    /// The pieces of one type.
    Count(PieceId),
    /// All pieces but blockers.
    Pieces,
    /// The types present, blockers aside.
    Types,
    /// The cells that some piece attacks, occupied or not.
    Attacked,
    /// The empty cells that no piece attacks.
    Safe,
    /// The weights of the cells that hold a piece, blockers aside. The board has weights.
    Weight,
}

/// A constant plus multiples of terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Linear {
    /// Sorted by term, each term once, with no factor of zero.
    pub terms: Vec<(Term, Number)>,
    pub constant: Number,
}

impl Linear {
    pub fn mentions(&self, term: Term) -> bool {
        self.terms.iter().any(|(other, _)| *other == term)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

/// The key of the model file that a constraint comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A type's `count`, `min` or `max`.
    Count,
    Mixed,
    Require,
}

/// `sum relation 0`, with every term counted within `area`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    pub sum: Linear,
    pub relation: Relation,
    pub area: Area,
    pub origin: Origin,
    /// The comparison as a reader should see it, without its area: `queen = 9`, `types >= 2`.
    pub text: String,
}

/// Which way an objective goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sense {
    /// More is better.
    Maximize,
    /// Less is better.
    Minimize,
}

impl Sense {
    /// Whether `value` is strictly better than `other`.
    pub(crate) fn prefers<T: PartialOrd>(self, value: &T, other: &T) -> bool {
        match self {
            Sense::Maximize => value > other,
            Sense::Minimize => value < other,
        }
    }
}

/// What to make largest or smallest, counted over the whole board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Objective {
    pub sense: Sense,
    pub sum: Linear,
    /// As the file writes it.
    pub text: String,
    /// Whether the file gives none, so that `maximize: pieces` applies.
    pub is_default: bool,
}
