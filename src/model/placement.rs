//! Pieces on cells, with no claim that they obey any rule.

use super::{Cell, PieceId};

/// One piece on one cell. [`Model::piece_name`](crate::Model::piece_name) names its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placed {
    pub(crate) cell: Cell,
    pub(crate) piece: PieceId,
}

impl Placed {
    /// Where the piece stands.
    pub fn cell(self) -> Cell {
        self.cell
    }
}

/// An unchecked board. It belongs to the model that it was read or found for.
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
}

impl FromIterator<Placed> for Placement {
    fn from_iter<I: IntoIterator<Item = Placed>>(pieces: I) -> Placement {
        let mut pieces: Vec<Placed> = pieces.into_iter().collect();
        pieces.sort_unstable();
        Placement { pieces }
    }
}
