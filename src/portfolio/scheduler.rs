//! Shares the threads among the engines, so that none starves.
//!
//! This is weighted fair queueing. The next free thread takes the engine that will have been served
//! least, for its share, at the end of its next slice. On one thread service is the work that an
//! engine has counted, so the run repeats exactly. On several it is the time that has passed.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use super::{Engine, Gives, Ledger, Listing, Task};
use crate::effort::{Attempt, Effort, Halt, MILLISECOND};
use crate::error::{Diagnostic, Error, Result};
use crate::instance::Instance;
use crate::options::Options;
use crate::parallel::lock;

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
    let (mut queue, threads) = (Queue::default(), options.thread_count());
    for listing in engines {
        let task = Task { instance, ledger, options, title: listing.title };
        let mut member =
            Member { listing, task, engine: None, service: Service::default(), end: None };
        member.work(0, 1, false);
        queue.file(member);
    }
    let queue = &Mutex::new(queue);
    let serve = |most_work, is_timed| serve(queue, ledger, threads, most_work, is_timed);
    serve(if threads > 1 { OPENING.min(most_work) } else { most_work }, false);
    let busy = if ledger.control.stopped() { 0 } else { threads.min(lock(queue).waiting.len()) };
    thread::scope(|scope| {
        // Fewer threads still do all the work.
        let help = |_| thread::Builder::new().spawn_scoped(scope, || serve(most_work, true));
        (1..busy).map(help).for_each(drop);
        serve(most_work, busy > 1);
    });

    let Queue { waiting, ended, .. } = std::mem::take(&mut *lock(queue));
    let mut refusals = Vec::new();
    for member in ended.into_iter().chain(waiting) {
        ledger.original().control.remark(|| member.report());
        match member.end {
            Some(Err(Halt::Declined(reason))) => refusals.push((member.listing, reason)),
            Some(Err(halt)) => return Err(halt.into()),
            _ => {}
        }
    }
    Ok(refusals)
}

#[derive(Default)]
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
    service: Service,
    /// Whether it has finished, declined or failed.
    end: Option<Attempt<()>>,
}

#[derive(Default)]
struct Service {
    /// The least that the next slice must have.
    needs: u64,
    /// The work so far, and up to the last better board.
    spent: u64,
    spent_at_gain: u64,
    served: u64,
    time: Duration,
}

/// Gives out slices on this thread, until none is wanted or the next would pass `most_work`.
fn serve(shared: &Mutex<Queue>, ledger: &Ledger, threads: usize, most_work: u64, is_timed: bool) {
    let (_guard, mut queue) = (StopOnPanic(ledger), lock(shared));
    while let Some(mut member) =
        (!ledger.control.stopped()).then(|| queue.take(most_work)).flatten()
    {
        let idle_threads = threads.saturating_sub(queue.waiting.len() + queue.running.len());
        drop(queue);
        let spent = member.work(member.slice(), 1 + idle_threads, is_timed);
        queue = lock(shared);
        queue.spent += spent;
        queue.file(member);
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
        member.engine = member.engine.filter(|_| member.end.is_none());
        if member.end.is_none() { &mut self.waiting } else { &mut self.ended }.push(member);
    }
}

impl Member<'_> {
    fn slice(&self) -> u64 {
        self.service.needs.max(self.service.spent / GROWTH).max(SHORTEST_SLICE)
    }

    fn finish(&self) -> f64 {
        (self.service.served as f64 + self.slice() as f64) / (self.listing.share)(&self.task)
    }

    fn is_fruitless(&self) -> bool {
        let slots = self.task.instance.geometry.slot_count() as u64;
        let patience = (PATIENCE_PER_SLOT * slots).min(MOST_PATIENCE);
        self.service.spent > 2 * self.service.spent_at_gain + patience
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
        let (service, time) = (&mut self.service, control.since(start));
        match ending {
            Err(Halt::OutOfWork { needs }) => service.needs = needs,
            Err(Halt::Busy) => thread::sleep(PAUSE),
            Err(Halt::Failed(Error::Stopped)) => control.cancel(),
            end => self.end = Some(end),
        }
        matches!(self.end, Some(Err(Halt::Failed(_)))).then(|| control.cancel());
        service.time += time;
        service.served += if is_timed { time.as_nanos() as u64 } else { effort.spent() };
        service.spent += effort.spent();
        if ledger.best_score() > best {
            service.spent_at_gain = service.spent;
        }
        effort.spent()
    }

    fn report(&self) -> String {
        let (name, Service { spent, time, .. }) = (self.listing.name, &self.service);
        let ran = format!("{name} ran for {:.3} s", time.as_secs_f64());
        let entries = self.task.ledger.original().entries();
        let has_proved = entries.is_closed && entries.bound_by == Some(self.listing.title);
        match (&self.end, spent) {
            _ if has_proved => format!("{ran}, and proved the bound"),
            (Some(Err(Halt::Declined(why))), 0) => format!("{name} declined: {}", why.cause()),
            (Some(Err(Halt::Declined(why))), _) => format!("{ran}, and declined: {}", why.cause()),
            (None, 0) => format!("{name} had not yet had its turn"),
            (Some(Ok(())), _) => format!("{ran}, and had no more to give"),
            _ => ran,
        }
    }
}

/// The other threads would otherwise work on for ever.
struct StopOnPanic<'a>(&'a Ledger);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        thread::panicking().then(|| self.0.control.cancel());
    }
}
