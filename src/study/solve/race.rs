//! The default engine: quick searches first, and then HiGHS and the longer searches side by side.

use std::cell::OnceCell;
use std::sync::mpsc;

use super::unless_stopped;
use crate::check::check;
use crate::control::Progress;
use crate::error::{Error, Result};
use crate::geometry::{Geometry, span_of};
use crate::highs::Highs;
use crate::model::{NonAttacking, Term};
use crate::search::contest::{Contest, NOTHING, cached};
use crate::search::optimise::{BOUNDS, PROOFS, REMAINDERS, SWEEPS, Search, Task, WALKS};
use crate::search::problem::Problem;
use crate::study::by_linear_search::LinearSearch;
use crate::study::ledger::Ledger;
use crate::study::tiling::{self, Tiling};
use crate::study::{Options, by_highs, pattern};

/// Budgets are in units of work, of which this many take about a millisecond.
const MILLISECOND: u64 = 1_000_000;
/// The states of a tile that are visited in that time.
const VISITS_PER_MILLISECOND: u64 = 10_000;
const NO_LIMIT: u64 = u64::MAX / MILLISECOND;

/// One step of a schedule. Most have a budget, in milliseconds of work.
#[derive(Clone, Copy)]
enum Stage {
    Try(&'static [Search], u64),
    Walks(u64),
    Patterns,
    Tilings(u64),
    Linear(u64),
}
use Stage::{Linear, Patterns, Tilings, Try, Walks};

/// This settles most small models before HiGHS could have started.
const OPENING: &[Stage] = &[Try(BOUNDS, 0), Walks(1), Try(PROOFS, 3), Patterns];
/// Bitset searches do best on boards of few pieces, and the LP's bound on the others.
/// With one thread HiGHS comes after the first part of a schedule, and the second is left out.
const FOR_FEW_PIECES: [&[Stage]; 2] = [
    &[
        Walks(10),
        Try(PROOFS, 100),
        Try(SWEEPS, 20),
        Linear(100),
        Tilings(100),
        Walks(100),
        Try(PROOFS, 3_000),
    ],
    &[Walks(1_000), Linear(10_000), Tilings(NO_LIMIT), Try(PROOFS, NO_LIMIT), Linear(NO_LIMIT)],
];
const FOR_MANY_PIECES: [&[Stage]; 2] = [
    &[
        Walks(10),
        Try(REMAINDERS, 200),
        Tilings(100),
        Try(SWEEPS, 20),
        Linear(600),
        Walks(100),
        Tilings(NO_LIMIT),
        Linear(3_000),
    ],
    &[
        Walks(1_000),
        Try(SWEEPS, 1_000),
        Try(PROOFS, 1_000),
        Linear(NO_LIMIT),
        Try(PROOFS, NO_LIMIT),
    ],
];
/// The most pieces that are few, in a cover and in a packing.
const FEW_COVERING: usize = 10;
const FEW_PACKED: usize = 24;

pub fn run(ledger: &Ledger, options: &Options) -> Result<()> {
    let geometry = Geometry::new(ledger.model);
    let contest = Contest::new(&geometry, &ledger.objective, ledger);
    contest.tighten_by_counts()?;
    let problem = Problem::new(&geometry)?;
    let task = problem.as_ref().map_or(Ok(None), |p| Task::new(p, &contest, options.seed))?;
    let searches = Searches { ledger, options, contest: &contest, task, linear: OnceCell::new() };
    searches.follow(OPENING)?;

    let [early, late] = if has_few_pieces(ledger) { FOR_FEW_PIECES } else { FOR_MANY_PIECES };
    let highs = |threads| {
        by_highs::solve(ledger, options.formulation, &Highs { threads, ..options.highs() })
    };
    let threads = options.thread_count();
    if threads == 1 {
        return searches.follow(early).and_then(|()| highs(1));
    }
    let (early_part, early_part_ended) = mpsc::channel::<()>();
    let result = std::thread::scope(|scope| {
        let rival = scope.spawn(move || {
            unless_stopped(highs(threads - 1)).inspect_err(|_| {
                // A model that is too much for HiGHS may still suit a search.
                let _ = early_part_ended.recv();
                ledger.control.cancel();
            })
        });
        let searched = searches.follow(early);
        drop(early_part);
        let searched = unless_stopped(searched.and_then(|()| searches.follow(late)));
        let searched = searched.inspect_err(|_| ledger.control.cancel());
        searched.and(rival.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    match result {
        Err(Error::Input(_)) if ledger.is_closed() || ledger.original().is_closed() => Ok(()),
        other => other,
    }
}

/// Whether few pieces are added, going by the best board so far and by the counts.
/// Armies are searched by lines, so their pieces do not count.
fn has_few_pieces(ledger: &Ledger) -> bool {
    let model = ledger.model;
    let least = |piece| span_of(model, Term::Count(piece)).min?.try_into().ok();
    let required = model.piece_ids().filter_map(least).fold(0, usize::saturating_add);
    let found = ledger.entries().best.map_or(0, |best| best.placement().pieces().len());
    let few = if model.cover.is_some() { FEW_COVERING } else { FEW_PACKED };
    model.non_attacking == NonAttacking::Enemies
        || found.max(required) <= few + model.placed.pieces().len()
}

struct Searches<'a> {
    ledger: &'a Ledger<'a>,
    options: &'a Options,
    contest: &'a Contest<'a>,
    /// `None` if the rules do not come down to fixed relations between slots.
    task: Option<Task<'a>>,
    /// Made when it is first needed; `None` if it does not suit.
    linear: OnceCell<Option<LinearSearch<'a>>>,
}

impl Searches<'_> {
    /// Gives `Error::Stopped` as soon as the gap is closed.
    fn follow(&self, schedule: &[Stage]) -> Result<()> {
        for &stage in schedule {
            self.ledger.control.proceed()?;
            unless_stopped(self.take(stage))?;
        }
        self.ledger.control.proceed()
    }

    fn take(&self, stage: Stage) -> Result<()> {
        let attempt = |searches, milliseconds: u64| match &self.task {
            Some(task) => task.attempt(searches, milliseconds * MILLISECOND),
            None => Ok(()),
        };
        match stage {
            Try(searches, milliseconds) => attempt(searches, milliseconds),
            // A large board needs longer for its first walk to come to anything.
            Walks(milliseconds) => {
                attempt(WALKS, milliseconds.max(self.contest.geometry.slot_count() as u64 / 10_000))
            }
            Linear(milliseconds) => {
                let search = cached(&self.linear, || LinearSearch::new(self.contest))?;
                search.iter().try_for_each(|search| search.run(milliseconds * MILLISECOND))
            }
            Tilings(milliseconds) => self.tile(milliseconds),
            Patterns => self.construct(),
        }
    }

    /// Boards that take no search: the placed pieces alone, and the best bundled pattern.
    fn construct(&self) -> Result<()> {
        let ledger = self.ledger.original();
        let bare = check(ledger.model, &ledger.model.placed).ok();
        let constructed =
            pattern::best(ledger.model, &self.ledger.control)?.map(|found| found.board);
        bare.into_iter().chain(constructed).try_for_each(|board| ledger.record(board))?;
        self.ledger.adopt_best()
    }

    fn tile(&self, milliseconds: u64) -> Result<()> {
        let visits = usize::try_from(milliseconds * VISITS_PER_MILLISECOND).unwrap_or(usize::MAX);
        if let Some(Tiling { bound, description }) =
            tiling::tighten(self.ledger, self.options, visits)?
        {
            let proven = match bound {
                NOTHING => "no board is valid".into(),
                bound => format!("the bound is {}", self.ledger.objective.value(bound)),
            };
            self.ledger
                .original()
                .control
                .report(Progress::Remark(format!("tiling by {description}: {proven}")));
        }
        Ok(())
    }
}
