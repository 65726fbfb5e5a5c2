//! Shares the threads among the engines, so that none starves.
//!
//! This is weighted fair queueing. The next free thread takes the engine that will have been served
//! least, for its share, at the end of its next slice. On one thread service is the work that an
//! engine has counted, so the run repeats exactly. On several it is the time that has passed.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::{Engine, Gives, Ledger, Listing, Task};
use crate::effort::{Effort, Halt, MILLISECOND};
use crate::error::{Diagnostic, Error, Result};
use crate::instance::Instance;
use crate::options::Options;

/// A slice is at least so long, and at least this part of the engine's work so far.
const SHORTEST_SLICE: u64 = MILLISECOND / 5;
const GROWTH: u64 = 4;
/// So much work is done before a second thread starts. That settles most small models.
const OPENING: u64 = 8 * MILLISECOND;
/// A local search never ends. Once only such engines are left, each may work so long with no gain.
const PATIENCE_PER_SLOT: u64 = MILLISECOND;
const MOST_PATIENCE: u64 = 1_000 * MILLISECOND;
/// How long an engine waits for a table that another is making.
const PAUSE: Duration = Duration::from_micros(200);

/// The engines that have declined, each with its reason.
pub type Refusals = Vec<(&'static Listing, Box<Diagnostic>)>;

/// Runs `engines` until the gap is closed, the control stops, all have finished or declined,
/// or they have done `most_work` together.
pub fn schedule(
    engines: impl IntoIterator<Item = &'static Listing>,
    instance: &Instance,
    ledger: &Ledger,
    options: &Options,
    most_work: u64,
) -> Result<Refusals> {
    let member = |listing: &'static Listing| Member {
        listing,
        task: Task { instance, ledger, options, title: listing.title },
        engine: None,
        needs: 0,
        spent: 0,
        spent_at_gain: 0,
        served: 0,
        time: Duration::ZERO,
        fate: Fate::Waiting,
    };
    let queue = Queue { waiting: Vec::new(), running: Vec::new(), ended: Vec::new(), spent: 0 };
    let scheduler = Scheduler { queue: Mutex::new(queue), ledger, threads: options.thread_count() };
    for mut member in engines.into_iter().map(member) {
        member.work(0, 1, false);
        scheduler.queue().file(member);
    }
    scheduler.serve(most_work.min(if scheduler.threads > 1 { OPENING } else { u64::MAX }), false);
    let helpers = scheduler.threads.min(scheduler.queue().waiting.len()).saturating_sub(1);
    match helpers > 0 && !ledger.control.stopped() {
        true => thread::scope(|scope| {
            for _ in 0..helpers {
                // Fewer threads still do all the work.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, || scheduler.serve(most_work, true));
            }
            scheduler.serve(most_work, true);
        }),
        false => scheduler.serve(most_work, false),
    }

    let Queue { waiting, ended, .. } =
        scheduler.queue.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut refusals = Vec::new();
    for member in ended.into_iter().chain(waiting) {
        ledger.original().control.remark(|| member.report());
        match member.fate {
            Fate::Declined(reason) => refusals.push((member.listing, reason)),
            Fate::Failed(error) => return Err(error),
            Fate::Waiting | Fate::Finished => {}
        }
    }
    Ok(refusals)
}

struct Scheduler<'a> {
    queue: Mutex<Queue<'a>>,
    ledger: &'a Ledger<'a>,
    threads: usize,
}

struct Queue<'a> {
    waiting: Vec<Member<'a>>,
    running: Vec<&'static Listing>,
    ended: Vec<Member<'a>>,
    spent: u64,
}

struct Member<'a> {
    listing: &'static Listing,
    task: Task<'a>,
    engine: Option<Box<dyn Engine + 'a>>,
    /// The least that its next slice must have.
    needs: u64,
    /// Its work so far, and up to its last better board.
    spent: u64,
    spent_at_gain: u64,
    served: u64,
    time: Duration,
    fate: Fate,
}

enum Fate {
    Waiting,
    Finished,
    Declined(Box<Diagnostic>),
    Failed(Error),
}

impl<'a> Scheduler<'a> {
    fn queue(&self) -> MutexGuard<'_, Queue<'a>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives out slices on this thread, until none is wanted or the next would pass `most_work`.
    fn serve(&self, most_work: u64, is_timed: bool) {
        let _guard = StopOnPanic(self.ledger);
        while !self.ledger.control.stopped() {
            let mut queue = self.queue();
            let Some(mut member) = queue.take(most_work) else { return };
            let idle_threads =
                self.threads.saturating_sub(queue.waiting.len() + queue.running.len());
            drop(queue);
            let spent = member.work(member.slice(), 1 + idle_threads, is_timed);
            let mut queue = self.queue();
            queue.spent += spent;
            queue.file(member);
        }
    }
}

impl<'a> Queue<'a> {
    fn take(&mut self, most_work: u64) -> Option<Member<'a>> {
        let mut live = self.waiting.iter().map(|member| member.listing).chain(self.running.clone());
        if live.all(|listing| listing.gives == Gives::Boards) {
            self.ended.extend(self.waiting.extract_if(.., |member| member.is_fruitless()));
        }
        let finishes = self.waiting.iter().map(Member::finish).enumerate();
        let (next, _) = finishes.min_by(|one, other| one.1.total_cmp(&other.1))?;
        (self.spent.saturating_add(self.waiting[next].slice()) <= most_work).then_some(())?;
        self.running.push(self.waiting[next].listing);
        Some(self.waiting.remove(next))
    }

    fn file(&mut self, mut member: Member<'a>) {
        self.running.retain(|listing| listing.name != member.listing.name);
        if let Fate::Waiting = member.fate {
            return self.waiting.push(member);
        }
        member.engine = None;
        self.ended.push(member);
    }
}

impl Member<'_> {
    fn slice(&self) -> u64 {
        self.needs.max(self.spent / GROWTH).max(SHORTEST_SLICE)
    }

    fn finish(&self) -> f64 {
        (self.served as f64 + self.slice() as f64) / (self.listing.share)(&self.task)
    }

    fn is_fruitless(&self) -> bool {
        let slots = self.task.instance.geometry.slot_count() as u64;
        self.spent > 2 * self.spent_at_gain + (PATIENCE_PER_SLOT * slots).min(MOST_PATIENCE)
    }

    /// Works for one slice, and gives the work done.
    fn work(&mut self, slice: u64, threads: usize, is_timed: bool) -> u64 {
        let (ledger, control) = (self.task.ledger, &self.task.ledger.control);
        let (start, best, effort) =
            (control.now(), ledger.best_score(), &mut Effort::new(slice, control));
        effort.threads = threads;
        let ending = match &mut self.engine {
            Some(engine) => engine.work(effort),
            None => (self.listing.start)(self.task, effort).and_then(|engine| {
                self.engine = Some(engine);
                Err(Halt::OutOfWork { needs: 0 })
            }),
        };
        match ending {
            Ok(()) => self.fate = Fate::Finished,
            Err(Halt::OutOfWork { needs }) => self.needs = needs,
            Err(Halt::Busy) => thread::sleep(PAUSE),
            Err(Halt::Declined(reason)) => self.fate = Fate::Declined(reason),
            Err(Halt::Failed(Error::Stopped)) => control.cancel(),
            Err(Halt::Failed(error)) => {
                control.cancel();
                self.fate = Fate::Failed(error);
            }
        }
        let time = control.since(start);
        self.time += time;
        self.served += if is_timed { time.as_nanos() as u64 } else { effort.spent() };
        self.spent += effort.spent();
        if ledger.best_score() > best {
            self.spent_at_gain = self.spent;
        }
        effort.spent()
    }

    fn report(&self) -> String {
        let (name, ran) = (self.listing.name, format!("ran for {:.3} s", self.time.as_secs_f64()));
        let entries = self.task.ledger.original().entries();
        match &self.fate {
            _ if entries.is_closed && entries.bound_by == Some(self.listing.title) => {
                format!("{name} {ran}, and proved the bound")
            }
            Fate::Declined(reason) if self.spent == 0 => {
                format!("{name} declined: {}", reason.cause())
            }
            Fate::Declined(reason) => format!("{name} {ran}, and declined: {}", reason.cause()),
            Fate::Waiting if self.spent == 0 => format!("{name} had not yet had its turn"),
            Fate::Finished => format!("{name} {ran}, and had no more to give"),
            Fate::Waiting | Fate::Failed(_) => format!("{name} {ran}"),
        }
    }
}

/// The other threads would otherwise work on for ever.
struct StopOnPanic<'a>(&'a Ledger<'a>);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        thread::panicking().then(|| self.0.control.cancel());
    }
}
