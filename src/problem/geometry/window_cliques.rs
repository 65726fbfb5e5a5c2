//! Cliques of slots that are near each other.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashSet;

use super::{Geometry, Move, Slot};
use crate::kernel::control::{Control, TABLE_BUDGET};
use crate::kernel::error::{Error, Result};
use crate::kernel::model::PieceSet;
use crate::problem::dominated::attacks_within;

/// How many steps of a ride count as near, when cliques are grown.
const WINDOW: usize = 3;
/// The most cliques grown from one conflict.
const CLIQUES_PER_CONFLICT: usize = 6;
/// The bytes that a list takes beyond its members.
const LIST_OVERHEAD: usize = 48;

/// Gives `take` cliques, maximal among near slots, that cover the conflicts which no line clique
/// does: those of leaps, and of neighbours on a line that may be cut.
pub fn window_cliques<E: From<Error>>(
    geometry: &Geometry,
    control: &Control,
    mut take: impl FnMut(Vec<Slot>) -> std::result::Result<(), E>,
) -> std::result::Result<(), E> {
    let problem = &geometry.problem;
    let is_seed = |piece, by: Move| match by {
        Move::Leap(_) => true,
        Move::Ride(step) => {
            geometry.victims(piece).contains(piece)
                && geometry.cuts(piece, step).meets(geometry.addable)
        }
    };
    let seeding = problem.piece_ids().filter(|&id| {
        let rides = problem.piece(id).rides.iter().map(|&by| Move::Ride(by));
        let mut moves = problem.piece(id).leaps.iter().map(|&by| Move::Leap(by)).chain(rides);
        !geometry.victims(id).is_empty() && moves.any(|by| is_seed(id, by))
    });
    let seeding: PieceSet = seeding.collect();
    if seeding.is_empty() {
        return Ok(());
    }

    let mut cover = CliqueCover::new(geometry, near_conflicts(geometry, control)?);
    // The cliques of the weakest types decide the LP bound, so these get several for each conflict.
    let weakest = cover.weakest;
    for (types, several) in [(weakest, true), (geometry.all_types(), false)] {
        for from in problem.board.cell_indices() {
            for slot in geometry.slots(types & seeding, from) {
                control.proceed()?;
                let piece = geometry.piece_of(slot);
                let denied = geometry.denied(piece, from, 1).into_iter();
                for (cell, _) in denied.filter(|&(_, by)| is_seed(piece, by)) {
                    for other in geometry.slots(geometry.victims(piece) & types, cell) {
                        cover.grow_from([slot, other], several);
                        for clique in cover.new_cliques.drain(..) {
                            take(clique)?;
                        }
                    }
                }
            }
        }
    }
    Ok(())
}

/// For each slot, the near ones that it conflicts with.
fn near_conflicts(geometry: &Geometry, control: &Control) -> Result<Vec<Vec<Slot>>> {
    let mut bytes = LIST_OVERHEAD * geometry.slot_count();
    let of = |slot| {
        control.proceed()?;
        if bytes > TABLE_BUDGET {
            let cause =
                format!("the ILP's conflicts would pass the limit of {} MiB", TABLE_BUDGET >> 20);
            return Err(Error::input(cause, "use a smaller board, or fewer types"));
        }
        let mut near = geometry.conflicts_of(slot, WINDOW);
        near.shrink_to_fit();
        bytes += size_of_val(&near[..]);
        Ok(near)
    };
    (0..geometry.slot_count() as Slot).map(of).collect()
}

struct CliqueCover<'g> {
    geometry: &'g Geometry,
    near: Vec<Vec<Slot>>,
    /// The types whose attacks include no other type's.
    weakest: PieceSet,
    /// Those that have not been passed on.
    new_cliques: Vec<Vec<Slot>>,
    /// How many there have been.
    count: u32,
    /// For each slot, the numbers of the cliques that hold it, in rising order.
    holding: Vec<Vec<u32>>,
    /// Hashes of the cliques of weakest types that have been widened already. Should two collide,
    /// the pass over all types still covers each conflict.
    seen: FxHashSet<u64>,
}

impl<'g> CliqueCover<'g> {
    fn new(geometry: &'g Geometry, near: Vec<Vec<Slot>>) -> CliqueCover<'g> {
        let problem = &geometry.problem;
        let within = |a, b| attacks_within(problem.piece(a), problem.piece(b));
        let rivals = (geometry.addable - geometry.blockers).iter();
        let is_total_peace = problem.peace().is_some_and(|peace| peace.is_total(problem));
        let is_weakest = |&piece: &_| {
            !is_total_peace
                || !rivals.clone().any(|rival| within(rival, piece) && !within(piece, rival))
        };
        CliqueCover {
            geometry,
            near,
            weakest: problem.piece_ids().filter(is_weakest).collect(),
            new_cliques: Vec::new(),
            count: 0,
            holding: vec![Vec::new(); geometry.slot_count()],
            seen: FxHashSet::default(),
        }
    }

    /// Adds cliques that hold `pair`: `several`, or one unless there is one already.
    fn grow_from(&mut self, pair: [Slot; 2], several: bool) {
        let [first, second] = pair.map(|slot| slot as usize);
        if several {
            let mut candidates = common(&self.near[first], &self.near[second]);
            candidates.retain(|&slot| self.weakest.contains(self.geometry.piece_of(slot)));
            let mut found = Vec::new();
            self.enumerate(&mut pair.to_vec(), candidates, Vec::new(), &mut found);
            for mut clique in found {
                clique.sort_unstable();
                if self.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&clique)) {
                    self.add_widened(clique);
                }
            }
        } else if common(&self.holding[first], &self.holding[second]).is_empty() {
            self.add_widened(pair.to_vec());
        }
    }

    /// Bron and Kerbosch's enumeration of the maximal cliques that extend `clique`, cut short.
    fn enumerate(
        &self,
        clique: &mut Vec<Slot>,
        mut candidates: Vec<Slot>,
        mut excluded: Vec<Slot>,
        found: &mut Vec<Vec<Slot>>,
    ) {
        let Some(&pivot) = excluded.first().or(candidates.first()) else {
            return found.push(clique.clone());
        };
        let mut branches = candidates.clone();
        branches.retain(|slot| self.near[pivot as usize].binary_search(slot).is_err());
        for slot in branches {
            if found.len() == CLIQUES_PER_CONFLICT {
                return;
            }
            let near = &self.near[slot as usize];
            clique.push(slot);
            self.enumerate(clique, common(&candidates, near), common(&excluded, near), found);
            clique.pop();
            candidates.retain(|&other| other != slot);
            excluded.insert(excluded.partition_point(|&other| other < slot), slot);
        }
    }

    /// Makes `clique` maximal, with slots on its own cells first, and keeps it.
    fn add_widened(&mut self, mut clique: Vec<Slot>) {
        let near = |slot: Slot| &self.near[slot as usize];
        let mut candidates = near(clique[0]).clone();
        for &slot in &clique[1..] {
            candidates = common(&candidates, near(slot));
        }
        while let Some(&first) = candidates.first() {
            let cell = |slot| self.geometry.cell_of(slot);
            let on_own_cell = |&slot: &Slot| clique.iter().any(|&held| cell(held) == cell(slot));
            let next = candidates.iter().copied().find(on_own_cell).unwrap_or(first);
            candidates = common(&candidates, near(next));
            clique.push(next);
        }
        clique.sort_unstable();
        for &slot in &clique {
            self.holding[slot as usize].push(self.count);
        }
        self.count += 1;
        self.new_cliques.push(clique);
    }
}

/// The members of both of two rising lists.
fn common(few: &[u32], many: &[u32]) -> Vec<u32> {
    let mut rest = many.iter().peekable();
    let is_shared = |&item: &u32| {
        while rest.next_if(|&&other| other < item).is_some() {}
        rest.peek() == Some(&&item)
    };
    few.iter().copied().filter(is_shared).collect()
}
