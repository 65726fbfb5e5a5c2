//! The boards themselves, in an order that is the same in every run.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;

use super::Counter;
use super::split::split;
use crate::engines::team::Listing;
use crate::kernel::control::{Control, Progress, TABLE_BUDGET};
use crate::kernel::error::{Error, Result};
use crate::kernel::model::Placed;
use crate::problem::effort::{Effort, Halt, MILLISECOND};
use crate::problem::geometry::Slot;
use crate::run::parallel::lock;
use crate::run::schedule::Refusals;
use crate::search::count::Sink;
use crate::search::count::{Case, Enumerator};

const CASES_TO_LIST: usize = 64;
/// How many boards a case may find before its turn to be listed has come, if they fit in memory.
const BOARDS_AHEAD: usize = 256;
/// The work that each enumerator first gets, for its share, to find a board. It then doubles.
const FIRST_TRY: u64 = 4 * MILLISECOND;

/// The engine that was first to find a board of a case, or to show that there is none.
pub(super) struct FirstBoard<'e> {
    engine: &'static Listing,
    enumerator: &'e dyn Enumerator,
    pub board: Option<Vec<Slot>>,
}

impl Counter<'_> {
    pub(super) fn first_board(&self, case: &Case) -> Result<FirstBoard<'_>> {
        let mut methods = Vec::from_iter(&self.methods);
        let mut refusals = Refusals::new();
        methods.retain(|method| method.counting.lists());
        if methods.is_empty() {
            return Err(Error::input(
                "this engine counts, but cannot list",
                "choose another engine",
            ));
        }
        let mut work = FIRST_TRY as f64;
        while refusals.len() < methods.len() {
            for method in methods
                .iter()
                .filter(|one| refusals.iter().all(|other| other.0 != one.listing.name))
                .collect::<Vec<_>>()
            {
                let mut first = None;
                let mut keep = |board: &[Slot]| {
                    first = Some(board.to_vec());
                    Err(Halt::PAUSED)
                };
                let effort = Effort::new(
                    (work * (method.listing.count_weight)(self.instance).min(1.0)) as u64,
                    self.control,
                );
                let sink = &mut Sink::listing(effort, &mut keep);
                let enumerator = self.enumerator(method, &mut sink.effort).expect("it lists");
                match (
                    enumerator.clone().and_then(|enumerator| enumerator.search(case, sink)),
                    first,
                ) {
                    (Ok(()), board) | (_, board @ Some(_)) => {
                        return Ok(FirstBoard {
                            engine: method.listing,
                            enumerator: enumerator?,
                            board,
                        });
                    }
                    (Err(Halt::Declined(reason)), _) => {
                        refusals.push((method.listing.name, reason))
                    }
                    (Err(Halt::Failed(error)), _) => return Err(error),
                    (Err(Halt::OutOfWork { .. } | Halt::Busy), _) => self.control.proceed()?,
                }
            }
            work *= 2.0;
        }
        Err(super::refusal(&refusals, self.options))
    }

    /// Finds the boards and passes each through `prepare`, on all threads, and gives `take` what that
    /// returns, until it breaks. Returns the engine.
    pub fn list<T: Send>(
        &self,
        prepare: impl Fn(&[Slot]) -> Result<Option<T>> + Sync,
        take: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<&'static Listing> {
        let first = self.first_board(&self.whole())?;
        if first.board.is_some() {
            let threads = self.options.thread_count();
            in_order(
                first.enumerator,
                self.whole(),
                self.slots(),
                threads,
                self.control,
                prepare,
                take,
            )?;
        }
        Ok(first.engine)
    }
}

fn in_order<T: Send>(
    engine: &dyn Enumerator,
    whole: Case,
    slots: usize,
    threads: usize,
    control: &Control,
    prepare: impl Fn(&[Slot]) -> Result<Option<T>> + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()>,
) -> Result<()> {
    // One that learns gives its boards in the same order only if it gets its cases so.
    let (wanted, threads) = if engine.learns() { (1, 1) } else { (CASES_TO_LIST, threads) };
    let mut cases = split(engine, vec![whole], wanted, &mut Effort::unlimited(control))?;
    cases.sort_by(|one, other| one.filled.cmp(&other.filled));
    if threads == 1 {
        for (index, case) in cases.iter().enumerate() {
            control.report(Progress::Share(index as f64 / cases.len() as f64));
            let mut show = |board: &[Slot]| {
                let flow = control.proceed().and_then(|()| prepare(board))?.map(&mut take);
                if flow == Some(ControlFlow::Break(())) { Err(Halt::PAUSED) } else { Ok(()) }
            };
            let mut sink = Sink::listing(Effort::unlimited(control), &mut show);
            match engine.search(case, &mut sink) {
                Err(Halt::OutOfWork { .. }) => break,
                ending => ending?,
            }
        }
        return Ok(());
    }
    let ahead = BOARDS_AHEAD.min(TABLE_BUDGET / (cases.len() * slots * size_of::<Placed>()).max(1));
    let (senders, receivers): (Vec<_>, Vec<_>) = cases.iter().map(|_| sync_channel(ahead)).unzip();
    let pending = Mutex::new(cases.iter().zip(senders));
    let searches = control.split();
    let next = || lock(&pending).next();
    let work = || {
        while let Some((case, sender)) = next() {
            let mut send = |board: &[Slot]| match prepare(board)? {
                Some(item) => sender.send(Ok(item)).map_err(|_| Error::Stopped.into()),
                None => Ok(()),
            };
            let mut sink = Sink::listing(Effort::unlimited(&searches), &mut send);
            if let Err(error) =
                searches.proceed().and_then(|()| Ok(engine.search(case, &mut sink)?))
            {
                // If no one is listening, the list has ended already.
                let _ = sender.send(Err(error));
            }
        }
    };
    let take_all = || {
        for (index, receiver) in receivers.into_iter().enumerate() {
            control.report(Progress::Share(index as f64 / cases.len() as f64));
            for item in receiver {
                control.proceed()?;
                if take(item?).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        for _ in 0..threads.min(cases.len()) {
            scope.spawn(work);
        }
        let ending = take_all();
        searches.cancel();
        ending
    })
}
