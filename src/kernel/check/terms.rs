//! The value of a sum on a board.

use super::Position;
use crate::kernel::model::{Area, Linear, Number, PieceSet, Term, whole};

/// The value of each of `sum`'s terms within `area`, and within its own.
pub fn term_values(position: &Position, sum: &Linear, area: &Area) -> Vec<Number> {
    let mut values = Vec::new();
    for (term, _, own_area) in sum.all_terms() {
        let cells = area.intersection(own_area).cells(position.setting.board);
        values.push(term_value(position, term, &cells));
    }
    values
}

/// The value of `sum` if its terms have these `values`.
pub fn total(sum: &Linear, values: &[Number]) -> Number {
    let mut total = sum.constant.clone();
    for ((_, factor, _), value) in sum.all_terms().zip(values) {
        total += factor * value;
    }
    total
}

fn term_value(position: &Position, term: Term, cells: &[usize]) -> Number {
    let setting = position.setting;
    let count =
        |wanted: &dyn Fn(usize) -> bool| whole(cells.iter().filter(|&&cell| wanted(cell)).count());
    let piece_on = |cell| position.occupant(cell).filter(|&id| !setting.piece(id).blocker);
    match term {
        Term::Count(piece) => count(&|cell| position.occupant(cell) == Some(piece)),
        Term::Pieces => count(&|cell| piece_on(cell).is_some()),
        Term::Types => whole(PieceSet::from_iter(cells.iter().filter_map(|&c| piece_on(c))).len()),
        Term::Attacked => count(&|cell| position.attackers(cell) > 0),
        Term::Safe => {
            count(&|cell| position.occupant(cell).is_none() && position.attackers(cell) == 0)
        }
        Term::Weight => {
            let weights = setting.board.weights.as_ref().expect("the term fits the model");
            let held = cells.iter().filter(|&&cell| piece_on(cell).is_some());
            held.map(|&cell| &weights[cell]).sum()
        }
    }
}
