//! Pieces on cells, with no claim that they obey any rule.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};

use super::{Cell, Model, PieceId, PieceSet};

/// One piece on one cell. [`Model::piece_name`](crate::Model::piece_name) names its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placed {
    pub(crate) cell: Cell,
    pub(crate) piece: PieceId,
    name: NameTag,
}

/// A hash of a type's name, by which another model knows a piece that has left the library.
/// It plays no part in comparisons.
#[derive(Clone, Copy, Debug, Eq)]
struct NameTag(u32);

impl NameTag {
    const NONE: NameTag = NameTag(0);

    fn of(name: &str) -> NameTag {
        NameTag(rustc_hash::FxBuildHasher.hash_one(name) as u32 | 1)
    }
}

impl Ord for NameTag {
    fn cmp(&self, _: &NameTag) -> Ordering {
        Ordering::Equal
    }
}

impl PartialOrd for NameTag {
    fn partial_cmp(&self, other: &NameTag) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for NameTag {
    fn eq(&self, _: &NameTag) -> bool {
        true
    }
}

impl Hash for NameTag {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Model {
    /// This model's type of the same name as that of `placed`, if it has one.
    pub(crate) fn type_of(&self, placed: Placed) -> Option<PieceId> {
        let is_named = |id: &PieceId| NameTag::of(&self.piece(*id).name).0 == placed.name.0;
        let same_place = (placed.piece.index() < self.pieces.len()).then_some(placed.piece);
        if placed.name.0 == NameTag::NONE.0 {
            return same_place;
        }
        same_place.into_iter().chain(self.piece_ids()).find(is_named)
    }

    /// `placement` in this model's types, and apart from it the pieces whose type this model lacks.
    pub(crate) fn adopt(&self, placement: &Placement) -> (Placement, Vec<Placed>) {
        let names: Vec<NameTag> =
            self.pieces.iter().map(|piece| NameTag::of(&piece.name)).collect();
        let mut own = Vec::with_capacity(placement.pieces.len());
        let mut foreign = Vec::new();
        for &placed in &placement.pieces {
            match self.type_of(placed) {
                Some(piece) => {
                    own.push(Placed { cell: placed.cell, piece, name: names[piece.index()] })
                }
                None => foreign.push(placed),
            }
        }
        (Placement::from_iter(own), foreign)
    }
}

impl Placed {
    pub(crate) fn new(cell: Cell, piece: PieceId) -> Placed {
        Placed { cell, piece, name: NameTag::NONE }
    }

    /// Where the piece stands.
    pub fn cell(self) -> Cell {
        self.cell
    }
}

/// An unchecked board, which [`Placement::new`] builds and [`read_board`](crate::read_board) reads.
///
/// It may be given to another model than its own. Types then go by their names.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    /// Sorted. A board from a user may leave the grid or repeat a cell; the checker says so.
    pieces: Vec<Placed>,
}

impl Placement {
    /// The pieces, in the order of their cells.
    pub fn pieces(&self) -> &[Placed] {
        &self.pieces
    }

    /// The type on `cell`, if any.
    pub(crate) fn at(&self, cell: Cell) -> Option<PieceId> {
        let found = self.pieces.binary_search_by_key(&cell, |placed| placed.cell);
        found.ok().map(|index| self.pieces[index].piece)
    }

    /// How many of its pieces are of these `types`.
    pub(crate) fn count_of(&self, types: PieceSet) -> i64 {
        self.pieces.iter().filter(|placed| types.contains(placed.piece)).count() as i64
    }

    pub(crate) fn types(&self) -> PieceSet {
        self.pieces.iter().map(|placed| placed.piece).collect()
    }
}

impl FromIterator<Placed> for Placement {
    fn from_iter<I: IntoIterator<Item = Placed>>(pieces: I) -> Placement {
        let mut pieces: Vec<Placed> = pieces.into_iter().collect();
        pieces.sort_unstable();
        Placement { pieces }
    }
}
