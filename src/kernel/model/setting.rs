//! A board with its types of pieces, apart from any rule.

use super::{Board, Cell, Lattice, Piece, PieceId, PieceSet};

/// All that decides which cells a piece attacks.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub board: &'a Board,
    pub pieces: &'a [Piece],
    /// Whether every piece stops a rider. If not, only walls and blockers do.
    pub blocking: bool,
}

impl<'a> Setting<'a> {
    pub fn piece(self, id: PieceId) -> &'a Piece {
        &self.pieces[id.index()]
    }

    pub fn piece_ids(self) -> impl Iterator<Item = PieceId> + Clone + use<> {
        (0..self.pieces.len()).map(PieceId::new)
    }

    /// The types for which `wanted` holds.
    pub fn types_where(self, wanted: impl Fn(&Piece) -> bool) -> PieceSet {
        self.piece_ids().filter(|&id| wanted(self.piece(id))).collect()
    }

    /// What the names of the type's variables start with in an exported ILP: `x_queen`, or `x3`
    /// where solvers would refuse the type's name.
    pub fn variable_stem(self, id: PieceId) -> String {
        let name = &self.piece(id).name;
        let is_plain =
            name.len() <= 40 && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if is_plain { format!("x_{name}") } else { format!("x{}", id.index() + 1) }
    }

    /// The name of the variable that says that this type stands on `cell`: `x_queen_c2`.
    pub fn variable_name(self, id: PieceId, cell: usize) -> String {
        format!("{}_{}", self.variable_stem(id), self.variable_suffix(cell))
    }

    /// What a cell is called within the name of a variable.
    pub fn variable_suffix(self, cell: usize) -> String {
        let cell = self.board.cell(cell);
        if self.board.lattice == Lattice::Cube {
            let Cell { row, column, layer } = cell;
            return format!("{row}_{column}_{layer}");
        }
        self.board.name(cell)
    }
}
