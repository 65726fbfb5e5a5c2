//! Piece types, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

use super::Step;

/// A type's place in `Model::pieces`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PieceId {
    /// The canonical form has the type's name under this key.
    #[serde(rename = "type")]
    index: u8,
}

impl PieceId {
    pub fn new(index: usize) -> PieceId {
        assert!(index < PieceSet::CAPACITY, "too many piece types");
        PieceId { index: index as u8 }
    }

    pub fn index(self) -> usize {
        usize::from(self.index)
    }
}

/// A set of a model's types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceSet(u64);

impl PieceSet {
    /// The most types that a model may have.
    pub const CAPACITY: usize = 64;
    pub const EMPTY: PieceSet = PieceSet(0);

    pub fn of(piece: PieceId) -> PieceSet {
        PieceSet(1 << piece.index)
    }

    pub fn contains(self, piece: PieceId) -> bool {
        self.0 >> piece.index & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn is_subset(self, other: PieceSet) -> bool {
        (self - other).is_empty()
    }

    pub fn meets(self, other: PieceSet) -> bool {
        !(self & other).is_empty()
    }

    /// Its one type, if it has just one.
    pub fn only(self) -> Option<PieceId> {
        if self.len() == 1 { self.iter().next() } else { None }
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// How many members come before `piece`.
    pub fn rank(self, piece: PieceId) -> usize {
        (self.0 & ((1 << piece.index) - 1)).count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = PieceId> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            if rest == 0 {
                return None;
            }
            let lowest = PieceId { index: rest.trailing_zeros() as u8 };
            rest &= rest - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<PieceId> for PieceSet {
    fn from_iter<I: IntoIterator<Item = PieceId>>(pieces: I) -> PieceSet {
        pieces.into_iter().fold(PieceSet::EMPTY, |set, piece| set | PieceSet::of(piece))
    }
}

impl BitOr for PieceSet {
    type Output = PieceSet;

    fn bitor(self, other: PieceSet) -> PieceSet {
        PieceSet(self.0 | other.0)
    }
}

impl BitAnd for PieceSet {
    type Output = PieceSet;

    fn bitand(self, other: PieceSet) -> PieceSet {
        PieceSet(self.0 & other.0)
    }
}

impl Sub for PieceSet {
    type Output = PieceSet;

    fn sub(self, other: PieceSet) -> PieceSet {
        PieceSet(self.0 & !other.0)
    }
}

/// One type of piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Piece {
    /// As the file lists it.
    pub name: String,
    /// Its character in pictures; no two types share one.
    #[serde(skip)]
    pub letter: char,
    /// The chessman that pictures draw; without one they draw the letter on a disc.
    #[serde(skip)]
    pub figure: Option<Figure>,
    /// `white` unless the file says otherwise.
    pub army: String,
    /// A blocker has no moves, stops every rider, and may always be attacked.
    pub blocker: bool,
    /// Every leap, with its rotations and reflections spelled out; sorted, distinct and not zero.
    pub leaps: Vec<Step>,
    /// Every ride's step, likewise.
    pub rides: Vec<Step>,
    /// Every lame leap, hop and shot, likewise.
    pub screened: Vec<Screened>,
    /// The most steps that a ride, a hop or a shot takes; at least 1.
    pub range: Option<u32>,
    /// Whether a placement may hold more of the type than the model places.
    pub addable: bool,
}

impl Piece {
    /// Its steps of all kinds.
    pub fn step_count(&self) -> usize {
        self.leaps.len() + self.rides.len() + self.screened.len()
    }
}

/// A move that depends on what stands in its way. Every piece counts there, whatever `blocking` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Screened {
    /// A leap that a piece or a wall stops if it is one `leg` from the start.
    Lame { leap: Step, leg: Step },
    /// Along a line to the cell behind the first piece.
    Hop(Step),
    /// Along a line to the cells behind the first piece, up to and including the next.
    Shoot(Step),
}

impl Screened {
    /// The leap, or one step along the line.
    pub fn step(self) -> Step {
        let (Screened::Lame { leap: step, .. } | Screened::Hop(step) | Screened::Shoot(step)) =
            self;
        step
    }

    pub fn is_lame(self) -> bool {
        matches!(self, Screened::Lame { .. })
    }

    pub fn turned(self, turn: impl Fn(Step) -> Step) -> Screened {
        match self {
            Screened::Lame { leap, leg } => Screened::Lame { leap: turn(leap), leg: turn(leg) },
            Screened::Hop(step) => Screened::Hop(turn(step)),
            Screened::Shoot(step) => Screened::Shoot(turn(step)),
        }
    }
}

/// The six chessmen that have a glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
}
