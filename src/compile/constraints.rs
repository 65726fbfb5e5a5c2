//! Placed pieces, symmetry, one piece to a cell, and the model's linear expressions.

use super::{Attacks, Builder, Kind};
use crate::effort::Attempt;
use crate::geometry::{Other, Slot, Tally};
use crate::ilp::{Comparison, Sum};
use crate::model::{Origin, PieceSet, Term};

/// `x[p, c] = 1` for each placed piece. One outside its area has no variable, and gives `0 = 1`.
pub fn placed_pieces(builder: &mut Builder) {
    let geometry = builder.geometry;
    for placed in geometry.model.placed.pieces() {
        builder.subject = geometry.model.board.index(placed.cell);
        let slot = geometry.slot(placed.piece, builder.subject);
        builder.row(Kind::Placed, Sum::of(slot), Comparison::Equal, 1);
    }
}

/// `x[p, c] = x[p, d]` for each cell `d` of an orbit, and its lowest cell `c`.
pub fn symmetric(builder: &mut Builder) -> Attempt<()> {
    let geometry = builder.geometry;
    for slot in (0..geometry.slot_count() as Slot).filter(|_| geometry.is_symmetric()) {
        builder.proceed()?;
        let difference = Sum::of([geometry.slot_label(slot)]) - Sum::of([slot]);
        builder.row(Kind::Symmetric, difference, Comparison::Equal, 0);
    }
    Ok(())
}

/// `sum of x[p, c] over p <= 1`, for each cell that no clique holds whole.
pub fn one_piece_per_cell(builder: &mut Builder) -> Attempt<()> {
    let geometry = builder.geometry;
    for cell in geometry.model.board.cell_indices() {
        if geometry.types(cell).len() > 1 && !builder.cell_is_covered(cell) {
            builder.proceed()?;
            builder.clique(Kind::Cell, geometry.slots(geometry.types(cell), cell).collect());
        }
    }
    Ok(())
}

/// Counts, `mixed`, `require` and clues, scaled to whole numbers.
pub fn linear(builder: &mut Builder, attacks: &mut Attacks) -> Attempt<()> {
    let model = &builder.geometry.model;
    for (place, constraint) in model.constraints.iter().enumerate() {
        builder.subject = place;
        let (tally, span) = Tally::constraint(model, constraint)?;
        let sum = score(builder, attacks, &tally)?;
        let kind = match constraint.origin {
            Origin::Count => Kind::Count,
            Origin::Mixed => Kind::Mixed,
            Origin::Require => Kind::Require,
            Origin::Clue => Kind::Clue,
        };
        // A limit far beyond the sum's reach says no more than one just beyond it.
        let (least, most) = sum.extremes();
        let near = |limit: i64| limit.clamp(least - 1, most + 1);
        match (span.min, span.max) {
            (Some(min), Some(max)) if min == max => {
                builder.row(kind, sum, Comparison::Equal, near(min))
            }
            (min, max) => {
                min.into_iter().for_each(|min| builder.at_least(kind, sum.clone(), near(min)));
                max.into_iter().for_each(|max| builder.at_most(kind, sum.clone(), near(max)));
            }
        }
    }
    Ok(())
}

/// The score of `tally`.
pub fn score(builder: &mut Builder, attacks: &mut Attacks, tally: &Tally) -> Attempt<Sum> {
    builder.proceed()?;
    let geometry = builder.geometry;
    let mut score = Sum { terms: tally.slot_factors(geometry).collect(), constant: 0 };
    for Other { term, factor, cells } in &tally.others {
        if *term == Term::Types {
            for piece in (geometry.in_play - geometry.blockers).iter() {
                builder.make_room(3 * cells.len())?;
                let on_cells = cells.iter().map(|&cell| builder.holds(PieceSet::of(piece), cell));
                let on_cells = on_cells.collect();
                score = score + builder.any(Kind::Present, None, on_cells) * *factor;
            }
            continue;
        }
        for &cell in cells {
            builder.proceed()?;
            let ways = attacks.ways(builder, cell)?;
            let mut signal = builder.any(Kind::Attacked, Some(cell), ways);
            if *term == Term::Safe {
                let signals = vec![!signal, !builder.holds(geometry.all_types(), cell)];
                signal = builder.all(Kind::Safe, Some(cell), signals);
            }
            score = score + signal * *factor;
        }
    }
    Ok(score)
}
