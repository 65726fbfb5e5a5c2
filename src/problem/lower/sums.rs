//! A model's sums, scaled to whole numbers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{blockers, notation, unnamed};
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Area, Linear, Model, Number, Objective, PieceSet, Sense, Term};
use crate::kernel::rules::Requirement;
use crate::problem::constraint::LinearRow;
use crate::problem::{Extra, Other, Quantity, Scoring, Span, Tally};

/// The largest factor after scaling.
pub const MAX_FACTOR: u64 = 1_000_000_000_000;
/// The most that the sizes of the factors add up to, over all types and cells. Engines may then add
/// a few sums of factors within 64 bits.
pub const MAX_TOTAL: i128 = 1_000_000_000_000_000_000;

/// `objective`, such that a higher score is better.
pub fn scoring(model: &Model, objective: &Objective) -> Result<Scoring> {
    let is_negated = objective.sense == Sense::Minimize;
    let mut scoring =
        scaled(model, &objective.sum, &Area::Everywhere, is_negated, &objective.text)?;
    scoring.tally = on_whole_board(model, scoring.tally);
    require_small_total(model, &scoring.tally, &objective.text)?;
    Ok(scoring)
}

/// The same sum, with the whole board as its area. A piece outside the old area scores 0.
fn on_whole_board(model: &Model, tally: Tally) -> Tally {
    if tally.area == Area::Everywhere {
        return tally;
    }
    let mut extras = Vec::new();
    for cell in tally.area.iter(&model.board) {
        for piece in model.piece_ids() {
            extras.push(Extra { cell: cell as u32, piece, factor: tally.factor(piece, cell) });
        }
    }
    let per_type = vec![0; model.pieces.len()].into();
    Tally { area: Area::Everywhere, per_type, extras: merged(extras), others: tally.others }
}

/// One row for each area of `requirement`.
pub fn rows(model: &Model, requirement: &Requirement) -> Result<Vec<LinearRow>> {
    let Requirement { sum, relation, areas, origin, text } = requirement;
    let is_negated = sum.all_terms().all(|(_, factor, _)| factor.is_negative());
    let counts_only_pieces = sum.plain_terms().is_some_and(|terms| {
        terms.iter().all(|term| matches!(term.0, Term::Count(_) | Term::Pieces))
    });
    let mut rows: Vec<LinearRow> = Vec::new();
    for area in areas {
        let row = match rows.first() {
            // Such a sum is scaled alike in every area, and there may be very many of those.
            Some(first) if counts_only_pieces => {
                LinearRow { tally: Tally { area: unnamed(area), ..first.tally.clone() }, ..*first }
            }
            _ => {
                let Scoring { tally, unit, constant } = scaled(model, sum, area, is_negated, text)?;
                LinearRow {
                    tally,
                    span: Span::solving(&unit, &constant, *relation),
                    origin: *origin,
                }
            }
        };
        require_small_total(model, &row.tally, text)?;
        rows.push(row);
    }
    Ok(rows)
}

/// `sum` within `area`, in the largest unit that makes all its factors whole.
fn scaled(
    model: &Model,
    sum: &Linear,
    area: &Area,
    is_negated: bool,
    text: &str,
) -> Result<Scoring> {
    if !sum.written.is_empty() || sum.mentions(Term::Empty) {
        return notation::scaled(model, sum, area, is_negated, text);
    }
    let area = unnamed(area);
    let per_type = Vec::from_iter(model.piece_ids().map(|id| sum.worth_of(model, id)));
    let weights = weights(model, sum, &area);
    let mut factors = Vec::new();
    for (term, factor, own_area) in sum.all_terms() {
        if quantity(term).is_some() || (term != Term::Weight && *own_area != Area::Everywhere) {
            factors.push(factor);
        }
    }
    let unit = common_unit(per_type.iter().chain(weights.iter().map(|one| &one.1)).chain(factors));
    let unit = if is_negated { -unit } else { unit };
    // Each value is a whole multiple of the unit, so no fraction has to be reduced.
    let in_units = |value: &Number| {
        let multiple = value.numer() * unit.denom() / (value.denom() * unit.numer());
        match multiple.to_i64() {
            Some(factor) if factor.unsigned_abs() <= MAX_FACTOR => Ok(factor),
            _ => Err(refusal(text, &format!("pass {MAX_FACTOR}"))),
        }
    };

    let mut extras = Vec::new();
    let mut add_extras = |types: PieceSet, cell: usize, factor: i64| {
        extras.extend(types.iter().map(|piece| Extra { cell: cell as u32, piece, factor }));
    };
    let counted = PieceSet::from_iter(model.piece_ids()) - blockers(model);
    for (cell, weight) in &weights {
        add_extras(counted, *cell, in_units(weight)?);
    }
    let mut others = Vec::new();
    for (term, factor, own_area) in sum.all_terms() {
        if let Some(quantity) = quantity(term) {
            let area = unnamed(&area.intersection(own_area));
            others.push(Other { quantity, factor: in_units(factor)?, area });
        } else if term != Term::Weight && *own_area != Area::Everywhere {
            let types = if let Term::Count(piece) = term { PieceSet::of(piece) } else { counted };
            let factor = in_units(factor)?;
            for cell in area.intersection(own_area).iter(&model.board) {
                add_extras(types, cell, factor);
            }
        }
    }
    let per_type = per_type.iter().map(in_units).collect::<Result<_>>()?;
    let tally = Tally { area, per_type, extras: merged(extras), others };
    Ok(Scoring { tally, unit, constant: sum.constant.clone() })
}

pub fn quantity(term: Term) -> Option<Quantity> {
    match term {
        Term::Types => Some(Quantity::Types),
        Term::Attacked => Some(Quantity::Attacked),
        Term::Safe => Some(Quantity::Safe),
        Term::Attackers => Some(Quantity::Attackers),
        Term::Moves => Some(Quantity::Moves),
        Term::Count(_) | Term::Pieces | Term::Weight | Term::Empty => None,
    }
}

/// Each cell of `area`, with what a piece on it adds by its weight. None if `sum` has no weights.
fn weights(model: &Model, sum: &Linear, area: &Area) -> Vec<(usize, Number)> {
    let terms = Vec::from_iter(sum.all_terms().filter(|&(term, ..)| term == Term::Weight));
    let Some(weights) = model.board.weights.as_ref().filter(|_| !terms.is_empty()) else {
        return Vec::new();
    };
    let mut by_cell = Vec::new();
    for cell in area.iter(&model.board) {
        let own = terms.iter().filter(|(_, _, own_area)| own_area.contains(cell));
        by_cell.push((cell, own.map(|(_, factor, _)| &weights[cell] * *factor).sum()));
    }
    by_cell
}

/// In rising order, with each piece once and no factor of 0.
fn merged(mut extras: Vec<Extra>) -> Vec<Extra> {
    extras.sort_unstable();
    let mut merged = Vec::new();
    for alike in extras.chunk_by(|one, other| (one.cell, one.piece) == (other.cell, other.piece)) {
        let factor = alike.iter().map(|extra| extra.factor).sum();
        if factor != 0 {
            merged.push(Extra { factor, ..alike[0] });
        }
    }
    merged
}

/// The largest number of which all `values` are whole multiples; 1 if they are all 0.
pub fn common_unit<'a>(values: impl Iterator<Item = &'a Number>) -> Number {
    let mut numerator = BigInt::zero();
    let mut denominator = BigInt::one();
    for value in values {
        numerator = numerator.gcd(value.numer());
        denominator = denominator.lcm(value.denom());
    }
    // A prime that divides every numerator divides no denominator.
    if numerator.is_zero() { Number::one() } else { Number::new_raw(numerator, denominator) }
}

fn require_small_total(model: &Model, tally: &Tally, text: &str) -> Result<()> {
    let size = |factor: i64| i128::from(factor.abs());
    let cells = |area: &Area| area.size(&model.board) as i128;
    let mut total = tally.per_type.iter().copied().map(size).sum::<i128>() * cells(&tally.area);
    total += tally.extras.iter().map(|extra| size(extra.factor)).sum::<i128>();
    for other in &tally.others {
        total += size(other.factor) * i128::from(other.most(model.setting()));
    }
    if total > MAX_TOTAL {
        return Err(refusal(text, &format!("add up to more than {MAX_TOTAL} over the board")));
    }
    Ok(())
}

pub fn refusal(text: &str, fault: &str) -> Error {
    let cause = format!("the factors of `{text}` {fault} when scaled to whole numbers");
    Error::input(cause, "round the factors and weights to fewer digits")
}

#[cfg(test)]
mod tests {
    use crate::problem::lower;
    use crate::testing::model;

    #[test]
    fn factors_whose_sum_could_overflow_are_refused() {
        let lowered = |side: u32| {
            let rules = "pieces: [king, pawn]\nmaximize: 999999999999 * king + pawn";
            lower(&model(&format!("board: [1000, {side}]\n{rules}")))
        };
        // The two factors add up to 10^12 on each of a million cells.
        assert!(lowered(1000).is_ok());
        assert!(lowered(1001).is_err_and(|error| error.to_string().contains("add up to more")));
    }
}
