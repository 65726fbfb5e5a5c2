//! Greedy boards that start from a lattice: the cells whose coordinates obey one linear equation modulo some number.

use super::greedy::{WORK_PER_SLOT, fill};
use crate::engines::team::{Gives, Listing, Scale, Task};
use crate::kernel::local::offsets;
use crate::problem::effort::{Effort, require};
use crate::run::schedule::{Started, resuming};

pub const LISTING: Listing = Listing {
    name: "lattice",
    title: "lattice boards",
    suits: "pieces that must not attack each other, on boards of any size",
    gives: Gives::Boards,
    start,
    weight: |_| 0.1,
    smallest: Scale::Whole,
    ..Listing::PLAIN
};

/// The moduli up to this one suit short moves, and those near the board's side suit riders.
const SMALL: i32 = 10;

fn start<'a>(task: Task<'a>, _: &mut Effort) -> Started<'a> {
    let geometry = &task.instance.geometry;
    let board = &geometry.problem.board;
    require(
        geometry.problem.peace().is_some() && geometry.problem.cover().is_none(),
        "it is no packing",
    )?;
    let scores = task.instance.objective.tally.slot_scores(geometry);
    let side = board.longest_side() as i32;
    let moduli = (side..side + 3).chain((2..=SMALL).take_while(move |&modulus| modulus < side));
    let factors = move |modulus: i32| {
        offsets([1..2, 0..modulus, 0..if board.layers > 1 { modulus } else { 1 }])
    };
    let mut lattices = moduli
        .flat_map(move |modulus| factors(modulus).into_iter().map(move |by| (modulus, by)))
        .peekable();
    resuming(move |effort| {
        while let Some(&(modulus, factors)) = lattices.peek() {
            effort.afford(WORK_PER_SLOT * geometry.slot_count() as u64)?;
            lattices.next();
            let is_on_lattice = |cell: usize| {
                let terms = board.cell(cell).by_axis().into_iter().zip(factors);
                terms.map(|(at, factor)| i64::from(at) * i64::from(factor)).sum::<i64>()
                    % i64::from(modulus)
                    == 0
            };
            let (first, others): (Vec<usize>, Vec<usize>) =
                board.cell_indices().partition(|&cell| is_on_lattice(cell));
            let filled = fill(geometry, &scores, first.iter().chain(&others).copied(), effort)?;
            if filled.iter().map(|&slot| scores[slot as usize]).sum::<i64>() > task.to_beat() {
                task.propose(filled)?;
            }
        }
        Ok(())
    })
}
