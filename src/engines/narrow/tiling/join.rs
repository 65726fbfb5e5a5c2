//! Joins overlapping bands into whole boards, which also obey the rows that no band can see.

use super::overlap::{Overlap, SCALE};
use super::relaxed::Relaxed;
use crate::engines::team::Task;
use crate::problem::effort::{Attempt, Effort};
use crate::problem::instance::{Instance, NOTHING};
use crate::search::frontier::{Guide, PricedBand, guided_best};

/// Looks for a board at the ledger's bound. While there is none, it passes the next lower bound to `offer`.
pub fn join(
    task: Task,
    relaxed: &Relaxed,
    overlap: &Overlap,
    along: usize,
    effort: &mut Effort,
    mut offer: impl FnMut(i64) -> Attempt<()>,
) -> Attempt<()> {
    let ranks = overlap.ranks(along);
    let diagrams = overlap.diagrams_in_order(&ranks, effort)?;
    let mut bands = Vec::new();
    for (diagram, priced) in diagrams.iter().zip(overlap.priced_pieces()) {
        let rests = diagram.rests(|slot| priced[slot as usize].1);
        bands.push(PricedBand { diagram, pieces: priced.iter().map(|one| one.0).collect(), rests });
    }
    let guide = Guide { ranks, stand_ins: &relaxed.stand_ins, scale: SCALE, bands };
    let whole = Instance::with_every_slot(relaxed.joined(task.instance.problem()));
    let relations = whole.relations_with_logic()?;

    while !task.ledger.is_closed() && task.ledger.bound() != NOTHING {
        let target = task.ledger.bound();
        let Some(best) = guided_best(relations, &guide, target, effort)? else {
            offer(target - 1)?;
            continue;
        };
        // It may break a rule that has been dropped.
        for slots in best.samples {
            task.ledger.consider(&whole.geometry.placement(slots))?;
        }
        break;
    }
    Ok(())
}
