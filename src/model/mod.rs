//! A placement problem as plain data. Nothing here walks a ray or wraps a coordinate,
//! because the checker and the engines must each do that for themselves.

mod board;
mod cell;
mod describe;
mod fingerprint;
mod lattice;
mod piece;
mod placement;
mod rules;

pub use board::{Area, Board, Lattice, Regions, Shape, Terrain, Topology};
pub use cell::{Cell, FileName, Step};
pub use describe::PieceType;
pub use lattice::{Isometry, Motion};
pub use piece::{Among, AttackCount, Figure, Piece, PieceId, PieceSet, Screened};
pub use placement::{Placed, Placement};
pub use rules::{
    Constraint, Cover, CoverCells, Limits, Linear, NonAttacking, Objective, Origin, Relation,
    Scoped, Sense, Term,
};

/// An exact rational number: an objective value, a bound or a weight.
pub type Number = num_rational::BigRational;

/// `value` as an exact number.
pub fn whole(value: impl Into<num_bigint::BigInt>) -> Number {
    Number::from_integer(value.into())
}

/// One placement problem, with its params worked out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    /// In the order of the file.
    pub(crate) params: Vec<(String, i64)>,
    pub(crate) board: Board,
    /// The listed types in the order of the file, then those that are only placed.
    pub(crate) pieces: Vec<Piece>,
    /// The pieces that every placement must hold, each on a free cell of its own.
    pub(crate) placed: Placement,
    pub(crate) non_attacking: NonAttacking,
    /// Whether every piece stops a rider. If not, only walls and blockers do.
    pub(crate) blocking: bool,
    pub(crate) cover: Option<Cover>,
    /// Each must map a placement to itself.
    pub(crate) symmetric: Vec<Motion>,
    /// Sets of types that classes may swap. No two share a type.
    pub(crate) interchangeable: Vec<PieceSet>,
    /// Piece counts, `mixed`, `require` and clues, with each `in each` spelled out.
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) objective: Objective,
    /// Each decides among the boards that are best by all before it. Engines go by the first alone.
    pub(crate) later_objectives: Vec<Objective>,
}

impl Model {
    /// The model's title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Each param with its value, in the order of the file.
    pub fn params(&self) -> impl Iterator<Item = (&str, i64)> {
        self.params.iter().map(|(name, value)| (name.as_str(), *value))
    }

    /// The name of the type that stands on `placed`'s cell; `?` if this model has no such type.
    pub fn piece_name(&self, placed: Placed) -> &str {
        self.type_of(placed).map_or("?", |id| &self.piece(id).name)
    }

    pub(crate) fn piece(&self, id: PieceId) -> &Piece {
        &self.pieces[id.index()]
    }

    /// What the names of the type's variables start with in an exported ILP: `x_queen`, or `x3`
    /// where solvers would refuse the type's name.
    pub(crate) fn variable_stem(&self, id: PieceId) -> String {
        let name = &self.piece(id).name;
        let is_plain =
            name.len() <= 40 && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if is_plain { format!("x_{name}") } else { format!("x{}", id.index() + 1) }
    }

    /// The name of the variable that says that this type stands on `cell`: `x_queen_c2`.
    pub(crate) fn variable_name(&self, id: PieceId, cell: usize) -> String {
        format!("{}_{}", self.variable_stem(id), self.variable_suffix(cell))
    }

    /// What a cell is called within the name of a variable.
    pub(crate) fn variable_suffix(&self, cell: usize) -> String {
        match self.board.cell(cell) {
            Cell { row, column, layer } if self.board.lattice == Lattice::Cube => {
                format!("{row}_{column}_{layer}")
            }
            cell => self.board.name(cell),
        }
    }

    pub(crate) fn piece_ids(&self) -> impl Iterator<Item = PieceId> + Clone + use<> {
        (0..self.pieces.len()).map(PieceId::new)
    }

    /// The types for which `wanted` holds.
    pub(crate) fn types_where(&self, wanted: impl Fn(&Piece) -> bool) -> PieceSet {
        self.piece_ids().filter(|&id| wanted(self.piece(id))).collect()
    }

    /// In order of priority.
    pub(crate) fn all_objectives(&self) -> impl Iterator<Item = &Objective> + Clone {
        std::iter::once(&self.objective).chain(&self.later_objectives)
    }

    /// Whether `values` beat `others`, by the first objective on which they differ.
    pub(crate) fn prefers(&self, values: &[Number], others: &[Number]) -> bool {
        let mut pairs = self.all_objectives().zip(values.iter().zip(others));
        let first = pairs.find(|(_, (value, other))| value != other);
        first.is_some_and(|(objective, (value, other))| objective.sense.prefers(value, other))
    }

    /// The objectives' expressions, then each constraint's.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Linear> {
        let constraints = self.constraints.iter().map(|constraint| &constraint.sum);
        self.all_objectives().map(|objective| &objective.sum).chain(constraints)
    }

    pub(crate) fn has_minimal_cover(&self) -> bool {
        self.cover.is_some_and(|cover| cover.minimal)
    }
}
