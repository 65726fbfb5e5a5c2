//! What tells one cell of a model from another.

use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::{MAX_TERMS, Swap, Symmetry};
use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Geometry, Tally};
use crate::model::{Model, PieceId, Term, Terrain, Topology};

/// What a factor multiplies on a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Quantity {
    Piece(PieceId),
    /// A term that is no sum over slots, and its place among those.
    Other(u8, u16),
}

/// What a sum is held to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    AtMost(i64),
    /// The objective at this place in the order.
    Objective(usize),
}

/// `sum of factor * quantity on cell`, in lowest terms.
#[derive(PartialEq, Eq, Hash)]
struct Rule {
    /// Cell, quantity and factor, sorted.
    terms: Vec<(u32, Quantity, i64)>,
    role: Role,
}

pub struct Features<'g> {
    geometry: &'g Geometry,
    /// The constraints and objectives that have areas. The others treat all cells of one weight alike.
    rules: FxHashSet<Rule>,
    /// The first position that is unlike the grid's first. Most translations fail on it.
    odd_one: Option<usize>,
}

impl<'g> Features<'g> {
    /// `None` if the rules have more than [`MAX_TERMS`].
    pub fn new(geometry: &'g Geometry, control: &Control) -> Result<Option<Features<'g>>> {
        let Some(rules) = rules(&geometry.model, control)? else { return Ok(None) };
        let features = Features { geometry, rules, odd_one: None };
        let (mut positions, none) = (0..geometry.model.board.positions(), Swap::default());
        let odd_one = positions.find(|&position| !features.are_alike(0, position, &none));
        Ok(Some(Features { odd_one, ..features }))
    }

    fn are_alike(&self, a: usize, b: usize, swap: &Swap) -> bool {
        let (geometry, model) = (self.geometry, &self.geometry.model);
        let may_stand = |piece, cell| model.piece(piece).only.contains(cell);
        model.board.terrain[a] == model.board.terrain[b]
            && (!model.board.terrain[a].is_cell()
                || geometry.placed(a).map(|piece| swap.of(piece)) == geometry.placed(b)
                    && model.board.weights.as_ref().is_none_or(|weights| weights[a] == weights[b])
                    && model.piece_ids().all(|id| may_stand(id, a) == may_stand(swap.of(id), b)))
    }

    pub fn kept_by(&self, symmetry: &Symmetry) -> bool {
        let (geometry, board, swap) = (self.geometry, &self.geometry.model.board, &symmetry.swap);
        let is_outside = |position: usize| board.terrain[position] == Terrain::Outside;
        let keeps_position = |position: usize| {
            is_outside(position)
                || symmetry
                    .position(board, position)
                    .is_some_and(|to| self.are_alike(position, to, swap))
        };
        let keeps_orbit = |position: usize| {
            let label = |position| geometry.orbit_label(symmetry.cell(board, position));
            is_outside(position) || label(position) == label(geometry.orbit_label(position))
        };
        let keeps_rule = |rule: &Rule| {
            let mut terms = rule.terms.clone();
            for (cell, quantity, _) in &mut terms {
                *cell = symmetry.cell(board, *cell as usize) as u32;
                if let Quantity::Piece(piece) = quantity {
                    *piece = swap.of(*piece);
                }
            }
            terms.sort_unstable();
            self.rules.contains(&Rule { terms, role: rule.role })
        };
        let is_blank_torus = board.topology == Topology::Torus && self.odd_one.is_none();
        let checked = if is_blank_torus { 1 } else { board.positions() };
        self.odd_one.into_iter().chain(0..checked).all(keeps_position)
            && (!geometry.is_symmetric() || (0..board.positions()).all(keeps_orbit))
            && self.rules.iter().all(keeps_rule)
    }
}

/// Both sides of each constraint, and each objective, if it has an area. `None` if they pass [`MAX_TERMS`].
fn rules(model: &Model, control: &Control) -> Result<Option<FxHashSet<Rule>>> {
    let (mut rules, mut room) = (FxHashSet::default(), Some(MAX_TERMS));
    let mut add = |tally: &Tally, sign: i64, role: &dyn Fn(i64) -> Role| {
        room = room?.checked_sub(terms(model, tally).count());
        room?;
        let mut terms: Vec<_> = terms(model, tally).collect();
        let divisor = terms.iter().fold(0, |divisor, term| term.2.gcd(&divisor)).max(1);
        terms.iter_mut().for_each(|term| term.2 = sign * term.2 / divisor);
        terms.sort_unstable();
        Some(rules.insert(Rule { terms, role: role(divisor) }))
    };
    for constraint in model.constraints.iter().filter(|one| !one.is_on_whole_board()) {
        control.proceed()?;
        let (tally, span) = Tally::constraint(model, constraint)?;
        for (sign, limit) in [(1, span.max), (-1, span.min)] {
            let Some(limit) = limit else { continue };
            if add(&tally, sign, &|divisor| Role::AtMost((sign * limit).div_euclid(divisor)))
                .is_none()
            {
                return Ok(None);
            }
        }
    }
    for (place, objective) in model.all_objectives().enumerate() {
        if !objective.sum.scoped.is_empty()
            && add(&Tally::of_objective(model, objective)?, 1, &|_| Role::Objective(place))
                .is_none()
        {
            return Ok(None);
        }
    }
    Ok(Some(rules))
}

fn terms(model: &Model, tally: &Tally) -> impl Iterator<Item = (u32, Quantity, i64)> {
    let of_pieces = tally.cells.iter().enumerate().flat_map(move |(place, &cell)| {
        model.piece_ids().map(move |id| (cell as u32, Quantity::Piece(id), tally.factor(id, place)))
    });
    let of_others = (0..).zip(&tally.others).flat_map(|(place, other)| {
        // Only for `types` does it matter which cells share an area.
        let quantity = match other.term {
            Term::Types => Quantity::Other(0, place),
            Term::Attacked => Quantity::Other(1, 0),
            _ => Quantity::Other(2, 0),
        };
        other.cells.iter().map(move |&cell| (cell as u32, quantity, other.factor))
    });
    of_pieces.filter(|term| term.2 != 0).chain(of_others)
}
