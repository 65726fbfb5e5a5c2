//! Looks among the boards that one symmetry of the model leaves unchanged. They are far fewer, and often as good.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engines::team::choice::inner_team;
use crate::engines::team::{Gives, Listing, Scale, Solving, Task};
use crate::problem::Problem;
use crate::problem::constraint::{CellOrbits, Kind};
use crate::problem::effort::{Effort, Halt, MILLISECOND, require};
use crate::problem::geometry::symmetries;
use crate::run::schedule::{Engine, Started, resuming};

pub const LISTING: Listing = Listing {
    name: "symmetric",
    title: "symmetric boards",
    suits: "every model of some size that has a symmetry",
    gives: Gives::Boards,
    start,
    weight: |task| if task.counts_open_rides() { 4.0 } else { 0.4 },
    smallest: Scale::Whole,
    ..Listing::PLAIN
};

/// Most models are solved before an engine of its weight gets a slice this long.
const FIRST_SLICE: u64 = if cfg!(test) { 0 } else { 30 * MILLISECOND };
/// The most symmetries that are tried.
const MAX_KINDS: usize = 6;

/// The search under one symmetry, which leaves `size` orbits of cells.
struct Search {
    solving: Solving,
    size: f64,
    spent: u64,
}

impl Search {
    /// The search with the least is next. A smaller one is far likelier to succeed.
    fn delay(&self) -> f64 {
        (1 + self.spent) as f64 * self.size.powi(3)
    }
}

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let geometry = &task.instance.geometry;
    let problem = &*geometry.problem;
    require(
        !problem.kinds().any(|kind| matches!(kind, Kind::Orbits(_))),
        "its boards are symmetric already",
    )?;
    effort.afford(FIRST_SLICE)?;

    // Of the symmetries with as many orbits, one stands for all. Those with the longest orbits come first.
    let board = &problem.board;
    let mut kinds = BTreeMap::new();
    for symmetry in
        symmetries(&geometry.with_every_slot(), effort.control)?.unwrap_or_default().iter().skip(1)
    {
        effort.charge(50 * board.positions())?;
        let orbits = CellOrbits::of_maps(board, &[|cell| symmetry.cell(board, cell)]);
        kinds.entry((orbits.firsts().count(), symmetry.is_reflection())).or_insert(orbits);
    }
    let (mut team, options) = inner_team(task.options, Scale::Case);
    // The outside solvers take too long to start, and bounds are of no use here.
    team.retain(|one| one.gives != Gives::Bounds && (!one.reads_ilp || one.family.is_some()));
    let solving = |orbits: CellOrbits| {
        let size = orbits.firsts().count() as f64;
        let mut narrowed: Problem = problem.clone();
        narrowed.require(Kind::Orbits(orbits));
        let solving =
            Solving::as_written(Arc::new(task.ledger.case(narrowed)), team.clone(), &options);
        Search { solving, size, spent: 0 }
    };
    let mut searches: Vec<Search> = kinds.into_values().take(MAX_KINDS).map(solving).collect();
    require(!searches.is_empty(), "the model has no symmetry")?;

    resuming(move |effort| {
        loop {
            searches.sort_by(|one, other| other.delay().total_cmp(&one.delay()));
            let Some(Search { solving, spent, .. }) = searches.last_mut() else { return Ok(()) };
            let before = effort.spent();
            let ending = solving.work(effort);
            *spent += effort.spent() - before;
            match ending {
                Ok(()) | Err(Halt::Declined(_)) => drop(searches.pop()),
                Err(Halt::OutOfWork { needs: 0 }) => {}
                Err(halt) => return Err(halt),
            }
            effort.spend(0)?;
        }
    })
}
