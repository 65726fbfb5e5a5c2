//! The plainest formulation, which every other is tested against.

use std::collections::BTreeSet;

use super::{Builder, RowKind};
use crate::problem::effort::Attempt;
use crate::problem::geometry::Slot;
use crate::problem::ilp::Sum;

/// For each piece `u`, each victim `v` and each way from `u` to `v`:
/// `x[u] + x[v] - the shields on that way <= 1`.
pub fn rows(builder: &mut Builder) -> Attempt<()> {
    let geometry = builder.geometry;
    // Each conflict between two cells is a nonzero. Counting them is far quicker than the rest.
    let mut conflicts = 0;
    for slot in 0..geometry.slot_count() as Slot {
        let on_own_cell = geometry.types(geometry.cell_of(slot)).len() - 1;
        conflicts += geometry.conflicts_of(slot, usize::MAX).len() - on_own_cell;
        builder.make_room(conflicts)?;
    }

    let mut pairs: Vec<[Slot; 2]> = Vec::new();
    let mut shielded: BTreeSet<([Slot; 2], Vec<Slot>)> = BTreeSet::new();
    let mut shield_terms = 0;
    for slot in 0..geometry.slot_count() as Slot {
        // Most pairs are met from both ends, and then give two nonzeros in all.
        builder.make_room(pairs.len() + shield_terms)?;
        let piece = geometry.piece_of(slot);
        if geometry.victims(piece).is_empty() {
            continue;
        }
        for reach in geometry.reaches(piece, geometry.cell_of(slot)) {
            builder.make_room(pairs.len() + shield_terms)?;
            for way in reach.ways.iter().filter(|way| !way.is_screened) {
                let on_way = way.clear.iter().flat_map(|&cell| geometry.slots(way.stoppers, cell));
                let mut shields: Vec<Slot> = on_way.collect();
                shields.sort_unstable();
                for victim in geometry.slots(geometry.victims(piece), reach.target) {
                    let pair = [slot.min(victim), slot.max(victim)];
                    if shields.is_empty() {
                        pairs.push(pair);
                    } else if shielded.insert((pair, shields.clone())) {
                        shield_terms += shields.len() + 2;
                    }
                }
            }
        }
    }

    pairs.sort_unstable();
    pairs.dedup();
    for pair in pairs {
        builder.proceed()?;
        builder.at_most(RowKind::Pair, Sum::of(pair), 1);
    }
    for (pair, shields) in shielded {
        builder.proceed()?;
        builder.at_most(RowKind::ShieldedPair, Sum::of(pair) - Sum::of(shields), 1);
    }
    Ok(())
}
