//! The value of a sum on a board.

use super::Position;
use crate::kernel::model::{Area, Linear, Number, PieceSet, Term};
use crate::kernel::notation::{Evaluator, Exact};

/// The value of each of `sum`'s terms within `area`, and within its own.
pub fn term_values(position: &Position, sum: &Linear, area: &Area) -> Vec<Exact> {
    let mut values = Vec::new();
    for (term, _, own_area) in sum.all_terms() {
        values.push(match (area, own_area) {
            (Area::Part { cells, .. }, Area::Everywhere) => term_value(position, term, cells),
            _ => term_value(
                position,
                term,
                &area.intersection(own_area).cells(position.setting.board),
            ),
        });
    }
    values
}

/// The value of `sum` if its terms have these `values`.
pub fn total(position: &Position, sum: &Linear, values: &[Exact]) -> Exact {
    let mut total = Exact::from(&sum.constant);
    for ((_, factor, _), value) in sum.all_terms().zip(values) {
        total = total.plus(&value.times(&factor.into()));
    }
    for part in &sum.written {
        total = total.plus(&Evaluator::on(position).value(part).expect("it has been rehearsed"));
    }
    total
}

#[inline(always)]
pub fn term_value(position: &Position, term: Term, cells: &[usize]) -> Exact {
    let setting = position.setting;
    let piece_on = |cell| position.occupant(cell).filter(|&id| !setting.piece(id).blocker);
    let mut types = PieceSet::EMPTY;
    let mut count = 0;
    for &cell in cells {
        count += match term {
            Term::Count(piece) => usize::from(position.occupant(cell) == Some(piece)),
            Term::Pieces => usize::from(piece_on(cell).is_some()),
            Term::Empty => usize::from(position.occupant(cell).is_none()),
            Term::Attacked => usize::from(position.attackers(cell) > 0),
            Term::Safe => {
                usize::from(position.occupant(cell).is_none() && position.attackers(cell) == 0)
            }
            Term::Attackers => position.attackers(cell),
            Term::Moves => position.moves(cell),
            Term::Types => {
                let known = types;
                types = types | PieceSet::from_iter(piece_on(cell));
                usize::from(types != known)
            }
            Term::Weight => return weight(position, cells),
        };
    }
    Exact::Whole(count as i64)
}

fn weight(position: &Position, cells: &[usize]) -> Exact {
    let setting = position.setting;
    let weights = setting.board.weights.as_ref().expect("the term fits the model");
    let is_held = |cell| position.occupant(cell).is_some_and(|id| !setting.piece(id).blocker);
    let held = cells.iter().filter(|&&cell| is_held(cell));
    held.map(|&cell| &weights[cell]).sum::<Number>().into()
}
