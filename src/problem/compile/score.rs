//! A tally as a sum of variables.

use super::{Attacks, Builder, RowKind};
use crate::kernel::model::PieceSet;
use crate::problem::effort::Attempt;
use crate::problem::ilp::Sum;
use crate::problem::{Other, Quantity, Tally};

/// The score of `tally`.
pub fn score(builder: &mut Builder, attacks: &mut Attacks, tally: &Tally) -> Attempt<Sum> {
    builder.proceed()?;
    let geometry = builder.geometry;
    let mut score = Sum { terms: tally.slot_factors(geometry).collect(), constant: 0 };
    for Other { quantity, factor, area } in &tally.others {
        let cells = area.cells(&geometry.problem.board);
        if *quantity == Quantity::Types {
            for piece in (geometry.in_play - geometry.blockers).iter() {
                builder.make_room(3 * cells.len())?;
                let on_cells = cells.iter().map(|&cell| builder.holds(PieceSet::of(piece), cell));
                let on_cells = on_cells.collect();
                score = score + builder.any(RowKind::Present, None, on_cells) * *factor;
            }
            continue;
        }
        for cell in cells {
            builder.proceed()?;
            let ways = attacks.ways(builder, cell)?;
            let mut signal = builder.any(RowKind::Attacked, Some(cell), ways);
            if *quantity == Quantity::Safe {
                let signals = vec![!signal, !builder.holds(geometry.all_types(), cell)];
                signal = builder.all(RowKind::Safe, Some(cell), signals);
            }
            score = score + signal * *factor;
        }
    }
    Ok(score)
}
