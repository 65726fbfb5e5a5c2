//! A model as engines see it.
//!
//! [`lower()`] turns a model's rules into a [`Problem`], whose constraints are of a few kinds. Whatever
//! makes one problem of another is written once, over those kinds: a `cut`, a `restriction`, a
//! `relaxation`, and the loss of `dominated` types. `geometry`, `instance` and `compile` are the views
//! that engines work on.

pub mod compile;
pub mod constraint;
pub mod cut;
pub mod dominated;
pub mod effort;
pub mod geometry;
pub mod ilp;
pub mod instance;
mod lower;
pub mod partition;
pub mod relaxation;
mod restriction;
mod span;
mod tally;
#[cfg(test)]
mod tests;

pub use lower::growing::{Sample, at_every_size};
pub use lower::{lower, lower_for_search};
pub use span::Span;
pub use tally::{Extra, Other, Quantity, Scoring, Tally};

use crate::kernel::check::Position;
use crate::kernel::model::{Area, Board, Piece, PieceId, PieceSet, Placement, Setting, Terrain};
use constraint::{Constraint, Cover, Kind, LinearRow, Peace};
use effort::{Attempt, Halt};

/// Where pieces may stand, what must hold of them, and what they score.
///
/// It is whole in itself. A relaxation or a part of a model is a problem like any other, so whatever
/// an engine concludes from one is true of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub board: Board,
    pub pieces: Vec<Piece>,
    /// Whether every piece stops a rider. If not, only walls and blockers do.
    pub blocking: bool,
    /// Where each type may stand.
    pub areas: Vec<Area>,
    pub placed: Placement,
    /// There are any number of linear rows, of logic and of connected sets, and at most one of each other kind.
    pub constraints: Vec<Constraint>,
    pub objective: Scoring,
    /// The later objectives. Engines do not optimise them, but symmetries and swaps must keep them.
    pub tie_breakers: Vec<Tally>,
    /// Whether moves have taken the place of rows that say the same.
    pub has_found_moves: bool,
}

impl Problem {
    pub fn setting(&self) -> Setting<'_> {
        Setting { board: &self.board, pieces: &self.pieces, blocking: self.blocking }
    }

    pub fn piece(&self, id: PieceId) -> &Piece {
        &self.pieces[id.index()]
    }

    pub fn piece_ids(&self) -> impl Iterator<Item = PieceId> + Clone + use<> {
        self.setting().piece_ids()
    }

    pub fn types_where(&self, wanted: impl Fn(&Piece) -> bool) -> PieceSet {
        self.setting().types_where(wanted)
    }

    pub fn area_of(&self, id: PieceId) -> &Area {
        &self.areas[id.index()]
    }

    pub fn kinds(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.constraints.iter().map(|constraint| &constraint.kind)
    }

    /// Adds a constraint that comes from no rule of the model.
    pub fn require(&mut self, kind: Kind) {
        self.constraints.push(Constraint { kind, source: None });
    }

    /// Puts what `change` gives in the place of each constraint, or drops it.
    pub fn replace_constraints(&mut self, change: impl Fn(&Kind, &Problem) -> Option<Kind>) {
        let kinds = self.kinds().filter_map(|kind| change(kind, self));
        self.constraints = kinds.map(|kind| Constraint { kind, source: None }).collect();
    }

    pub fn peace(&self) -> Option<&Peace> {
        self.kinds().find_map(|kind| if let Kind::Peace(peace) = kind { Some(peace) } else { None })
    }

    pub fn cover(&self) -> Option<&Cover> {
        self.kinds().find_map(|kind| if let Kind::Cover(cover) = kind { Some(cover) } else { None })
    }

    pub fn rows(&self) -> impl Iterator<Item = &LinearRow> + Clone {
        self.kinds().filter_map(|kind| if let Kind::Row(row) = kind { Some(row) } else { None })
    }

    pub fn counts_attacks(&self) -> bool {
        self.kinds().any(|kind| matches!(kind, Kind::AttackCounts(_)))
    }

    pub fn has_logic(&self) -> bool {
        self.kinds().any(|kind| matches!(kind, Kind::Logic(_)))
    }

    /// For a view that knows forbidden attacks and linear rows, and nothing else.
    pub fn require_only_peace_and_rows(&self) -> Attempt<()> {
        for kind in self.kinds() {
            let reason = match kind {
                Kind::Peace(_) | Kind::Row(_) => continue,
                Kind::Cover(_) | Kind::AttackCounts(_) => "a rule asks for attacks",
                Kind::Orbits(_) => "the board must be symmetric",
                Kind::Logic(logic) => logic.0.demand(),
                Kind::Connected(_) => "some cells must be connected",
            };
            return Err(Halt::declined(reason));
        }
        Ok(())
    }

    /// The tallies of all objectives, in order of priority.
    pub fn objectives(&self) -> impl Iterator<Item = &Tally> + Clone {
        std::iter::once(&self.objective.tally).chain(&self.tie_breakers)
    }

    /// The scores of `tally` that the rows on just that tally allow.
    pub fn span_of(&self, tally: &Tally) -> Span {
        let mut span = Span::default();
        for row in self.rows().filter(|row| row.tally == *tally) {
            span = span.intersection(row.span);
        }
        span
    }

    /// How many pieces of this type a board may have, going by the rows that count them alone.
    pub fn count_span(&self, piece: PieceId) -> Span {
        self.span_of(&Tally::pieces(self, PieceSet::of(piece), Area::Everywhere))
    }

    /// The same for the number of types that are present.
    pub fn types_span(&self) -> Span {
        self.span_of(&Tally::of(self, Quantity::Types))
    }

    /// The score of `placement`, if it is a valid board.
    pub fn score(&self, placement: &Placement) -> Option<i64> {
        let position = Position::new(self.setting(), placement);
        let is_valid = self.has_room_for(placement)
            && self.kinds().all(|kind| kind.behaviour().holds(self, &position));
        if is_valid { Some(self.objective.tally.score(&position)) } else { None }
    }

    /// Whether each piece is alone on a cell where it may stand, and the placed ones are among them.
    fn has_room_for(&self, placement: &Placement) -> bool {
        for &one in placement.pieces() {
            let may_stand = self.board.terrain_at(one.cell) == Terrain::Free
                && self.area_of(one.piece).contains(self.board.index(one.cell))
                && (self.piece(one.piece).addable || self.placed.at(one.cell) == Some(one.piece));
            if !may_stand {
                return false;
            }
        }
        placement.pieces().windows(2).all(|pair| pair[0].cell != pair[1].cell)
            && self.placed.pieces().iter().all(|one| placement.at(one.cell) == Some(one.piece))
    }
}
