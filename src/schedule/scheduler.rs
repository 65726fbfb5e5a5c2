//! Shares the threads among engines, so that none starves and the most promising gets the most.
//!
//! This is weighted fair queueing. The next free thread takes the engine that will have been served
//! least, for its weight, at the end of its next slice. On one thread service is the work that an
//! engine has counted, so the run repeats exactly. On several it is the time that has passed.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;

use super::{Engine, Started};
use crate::control::Control;
use crate::effort::{Attempt, Effort, Halt, MILLISECOND};
use crate::error::{Diagnostic, Error};
use crate::parallel::lock;
use crate::shard::Shard;

/// A slice is a quarter of the engine's work so far, within these limits, unless it needs more.
const SHORTEST_SLICE: u64 = MILLISECOND / 5;
const LONGEST_SLICE: u64 = 40 * MILLISECOND;
/// An engine that cannot foresee its end is taken to need so many times all the work so far, and has a
/// pace of 1. That of the leader, which foresees the soonest end, is within these limits.
const UNKNOWN_END: f64 = 3.0;
const LEADER_PACE: (f64, f64) = (1.0, 16.0);
/// Forecasts can be far off, so another engine has at least this part of the leader's pace.
const LEAST_PACE: f64 = 1.0 / 12.0;
/// A search that has done no more than this, and seems to stand still, is just very long.
const HOPELESS: f64 = 1e-6;
/// A local search slows down once it has long found nothing, to this part of its share.
const STALE_PACE: f64 = 0.125;
const FRESH: u64 = 20 * MILLISECOND;
/// How long a thread waits for an engine that is busy.
const PAUSE: Duration = Duration::from_micros(100);

/// The engines that have declined, each with its reason.
pub type Refusals = Vec<(&'static str, Box<Diagnostic>)>;

/// An engine that has yet to start.
pub struct Entrant<'a> {
    pub name: &'static str,
    /// The first call has no work to spend, so that an engine that does not suit declines at once,
    /// and any other says what its tables will cost.
    pub start: Box<dyn Fn(&mut Effort) -> Started<'a> + Send + Sync + 'a>,
    /// How much time it gets beside an engine whose share is 1.
    pub share: Box<dyn Fn() -> f64 + Send + Sync + 'a>,
    /// A local search never ends. Once only such are left, it may work so long with no gain.
    pub patience: Option<u64>,
}

pub struct Scheduler<'a> {
    entrants: Vec<Entrant<'a>>,
    members: Mutex<Vec<Member<'a>>>,
    /// The score of the best board so far.
    best: Box<dyn Fn() -> i64 + Send + Sync + 'a>,
    control: &'a Control,
}

/// How one entrant stands.
#[derive(Default)]
struct Member<'a> {
    engine: Option<Arc<dyn Engine + 'a>>,
    /// What it is to go on from, once it has started.
    saved: Option<Value>,
    /// Whether it has finished, declined or failed.
    end: Option<Attempt<()>>,
    /// Whether its work is a shard's, so that all ends with it.
    is_dealt: bool,
    threads: usize,
    /// The least that its next slice must have.
    needs: u64,
    /// Its work so far, and up to its last better board.
    spent: u64,
    spent_at_gain: u64,
    served: u64,
    time: Duration,
    /// The share of its work that is done.
    done: f64,
    /// Its service and that share at two earlier times, each with about half the service of the next.
    marks: [(u64, f64); 2],
}

impl Member<'_> {
    fn slice(&self) -> u64 {
        self.needs.max((self.spent / 4).clamp(SHORTEST_SLICE, LONGEST_SLICE))
    }

    /// The service that it is foreseen to need until it ends, at its recent rate.
    fn forecast(&self) -> Option<f64> {
        let (served, gained) = (self.served - self.marks[0].0, self.done - self.marks[0].1);
        let is_known = gained > 0.0 || (self.done > 0.0 && self.done < HOPELESS);
        is_known.then(|| served as f64 * (1.0 - self.done).max(0.05) / gained.max(f64::EPSILON))
    }

    fn start_afresh(&mut self, done: f64) {
        (self.done, self.marks) = (done, [(self.served, done); 2]);
    }
}

impl<'a> Scheduler<'a> {
    /// `control` is cancelled if an engine fails.
    pub fn new(
        entrants: Vec<Entrant<'a>>,
        best: impl Fn() -> i64 + Send + Sync + 'a,
        control: &'a Control,
    ) -> Attempt<Scheduler<'a>> {
        let members = entrants.iter().map(|_| Member { threads: 1, ..Member::default() }).collect();
        let scheduler =
            Scheduler { entrants, members: Mutex::new(members), best: Box::new(best), control };
        let ask = |index| match scheduler.serve(index, &mut Effort::new(0, control)) {
            Err(Halt::Failed(Error::Stopped)) => Ok(()),
            ending => ending,
        };
        (0..scheduler.entrants.len()).try_for_each(ask).map(|()| scheduler)
    }

    /// The member whose turn it is.
    fn due(&self, members: &[Member]) -> Option<usize> {
        let served: f64 = members.iter().map(|member| member.served as f64).sum();
        let live = || (0..members.len()).filter(|&index| members[index].end.is_none());
        let soonest =
            live().filter_map(|index| members[index].forecast()).fold(f64::MAX, f64::min).max(1.0);
        let lead = (UNKNOWN_END * served / soonest).clamp(LEADER_PACE.0, LEADER_PACE.1);
        let pace = |index: usize| match (self.entrants[index].patience, &members[index]) {
            (Some(_), Member { spent, spent_at_gain, .. }) => {
                ((FRESH + 2 * spent_at_gain) as f64 / (1 + spent) as f64).clamp(STALE_PACE, 1.0)
            }
            (None, member) => member
                .forecast()
                .map_or(1.0, |rest| lead * (soonest / rest).sqrt().clamp(LEAST_PACE, 1.0)),
        };
        let is_free = |&index: &usize| {
            let Member { threads, engine, .. } = &members[index];
            *threads == 0 || engine.as_ref().is_some_and(|engine| engine.is_parallel())
        };
        let finish = |index: usize| {
            let member = &members[index];
            // Where service is time, a slice of counted work may take more or less of it.
            let rate =
                (SHORTEST_SLICE + member.served) as f64 / (SHORTEST_SLICE + member.spent) as f64;
            let service =
                member.served as f64 + rate * ((1 + member.threads) as f64 * member.slice() as f64);
            (service / ((self.entrants[index].share)() * pace(index)), index)
        };
        let first = live().filter(is_free).map(finish).min_by(|a, b| a.0.total_cmp(&b.0));
        first.map(|(_, index)| index)
    }

    /// Whether no engine has anything more to give.
    fn is_over(&self, members: &[Member]) -> bool {
        let is_idle = |(entrant, member): (&Entrant, &Member)| {
            member.end.is_some()
                || entrant
                    .patience
                    .is_some_and(|more| member.spent > 2 * member.spent_at_gain + more)
        };
        self.entrants.iter().zip(members).all(is_idle)
            || members.iter().any(|member| member.is_dealt && member.end.is_some())
    }

    /// Gives a slice to a member that has been marked as running. Only a failure is passed on.
    fn serve(&self, index: usize, effort: &mut Effort) -> Attempt<()> {
        let (start, best) = (self.control.now(), (self.best)());
        let mut engine = lock(&self.members)[index].engine.clone();
        let ending = match &engine {
            Some(engine) => engine.work(effort),
            None => (self.entrants[index].start)(effort).and_then(|started| {
                let saved = lock(&self.members)[index].saved.clone();
                saved.iter().for_each(|saved| started.restore(saved));
                engine = Some(started);
                Err(Halt::PAUSED)
            }),
        };
        matches!(ending, Err(Halt::Busy)).then(|| std::thread::sleep(PAUSE));
        let (time, done) = (self.control.since(start), engine.as_ref().map(|engine| engine.done()));

        let member = &mut lock(&self.members)[index];
        member.threads -= 1;
        member.time += time;
        member.served += if effort.is_timed { time.as_nanos() as u64 } else { effort.spent() };
        member.spent += effort.spent();
        member.done = done.unwrap_or(0.0);
        if (self.best)() > best {
            member.spent_at_gain = member.spent;
        }
        if member.engine.is_none() && member.end.is_none() {
            member.engine = engine;
            member.start_afresh(member.done);
        } else if member.served >= 2 * member.marks[1].0 {
            member.marks = [member.marks[1], (member.served, member.done)];
        }
        match ending {
            Err(Halt::OutOfWork { needs }) => member.needs = needs,
            Err(Halt::Busy) => {}
            Err(Halt::Failed(_)) => {
                self.control.cancel();
                return ending;
            }
            end => (member.engine, member.saved, member.end) = (None, None, Some(end)),
        }
        Ok(())
    }

    /// The engines that have declined.
    pub fn refusals(&self) -> Refusals {
        let refusal = |(entrant, member): (&Entrant, &Member)| match &member.end {
            Some(Err(Halt::Declined(reason))) => Some((entrant.name, reason.clone())),
            _ => None,
        };
        self.entrants.iter().zip(lock(&self.members).iter()).filter_map(refusal).collect()
    }

    /// Whether the work that [`Engine::deal`] has left is all done.
    pub fn has_done_its_part(&self) -> bool {
        lock(&self.members).iter().any(|one| one.is_dealt && matches!(one.end, Some(Ok(()))))
    }

    /// The places of the engines that are at work, the one that is foreseen to end soonest first.
    pub fn ranking(&self) -> Vec<usize> {
        let members = lock(&self.members);
        let rest = |index: usize| members[index].forecast().unwrap_or(f64::INFINITY);
        let mut live: Vec<_> =
            (0..members.len()).filter(|&i| members[i].engine.is_some()).collect();
        live.sort_by(|&one, &other| rest(one).total_cmp(&rest(other)));
        live
    }

    /// A line for each engine. `winner` is the one that gave the answer, and what it did.
    pub fn report(&self, winner: Option<(&str, &str)>) -> Vec<String> {
        let line = |(Entrant { name, .. }, member): (&Entrant, &Member)| {
            let ran = format!("{name} ran for {:.3} s", member.time.as_secs_f64());
            match (winner.filter(|winner| winner.0 == *name), &member.end, member.spent) {
                (Some((_, deed)), ..) => format!("{ran}, and {deed}"),
                (_, Some(Err(Halt::Declined(why))), 0) => {
                    format!("{name} declined: {}", why.cause())
                }
                (_, Some(Err(Halt::Declined(why))), _) => {
                    format!("{ran}, and declined: {}", why.cause())
                }
                (_, Some(_), _) => format!("{ran}, and had no more to give"),
                (_, None, 0) => format!("{name} had not yet had its turn"),
                _ if member.done > 0.0 => format!("{ran}, and did {:.2}%", 100.0 * member.done),
                _ => ran,
            }
        };
        self.entrants.iter().zip(lock(&self.members).iter()).map(line).collect()
    }
}

/// Each call of `work` gives out one slice, and it has finished when all its engines have ended.
impl Engine for Scheduler<'_> {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        self.control.proceed()?;
        let mut members = lock(&self.members);
        if self.is_over(&members) {
            return Ok(());
        }
        let index = self.due(&members).ok_or(Halt::Busy)?;
        let live = members.iter().filter(|member| member.end.is_none()).count();
        let member = &mut members[index];
        if member.needs > effort.left() {
            return Err(Halt::OutOfWork { needs: member.needs });
        }
        let slice = &mut Effort::new(member.slice().min(effort.left()), self.control);
        (slice.threads, slice.is_timed) =
            (1 + effort.threads.saturating_sub(live), effort.is_timed);
        member.threads += 1;
        drop(members);
        self.serve(index, slice)?;
        effort.charge(1_000 + slice.spent() as usize)?;
        Err(Halt::PAUSED)
    }

    fn is_parallel(&self) -> bool {
        true
    }

    /// That of the search which has had the most time, since an early forecast can be far off.
    fn done(&self) -> f64 {
        let members = lock(&self.members);
        let searches = members.iter().filter(|member| member.engine.is_some() && member.done > 0.0);
        searches.max_by_key(|member| member.served).map_or(0.0, |member| member.done)
    }

    /// Leaves out the engines that have got next to nowhere.
    fn save(&self) -> Option<Value> {
        let (least, members) = (self.done() / 100.0, lock(&self.members));
        let saved = self.entrants.iter().zip(members.iter()).filter_map(|(entrant, member)| {
            let saved = match &member.engine {
                Some(engine) => (member.done >= least).then(|| engine.save())?,
                None => member.saved.clone(),
            };
            Some((entrant.name, saved?))
        });
        Some(saved.collect())
    }

    fn restore(&self, saved: &Value) {
        for (entrant, member) in self.entrants.iter().zip(lock(&self.members).iter_mut()) {
            member.saved = saved.get(entrant.name).cloned();
            if let Some((engine, saved)) = member.engine.as_ref().zip(member.saved.as_ref()) {
                engine.restore(saved);
                member.start_afresh(engine.done());
            }
        }
    }

    /// Splits the work of the most promising engine that can, and keeps only local searches beside it.
    fn deal(&self, shard: Shard, effort: &mut Effort) -> Attempt<String> {
        let (ranking, mut members) = (self.ranking(), lock(&self.members));
        for leader in ranking {
            let Some(engine) = members[leader].engine.clone() else { continue };
            let plan = match engine.deal(shard, effort) {
                Err(Halt::Declined(_)) => continue,
                plan => plan?,
            };
            for (index, member) in members.iter_mut().enumerate() {
                if index != leader && self.entrants[index].patience.is_none() {
                    (member.engine, member.end) = (None, member.end.take().or(Some(Ok(()))));
                }
            }
            members[leader].is_dealt = true;
            members[leader].start_afresh(0.0);
            return Ok(format!("{} {plan}", self.entrants[leader].name));
        }
        Err(Halt::declined("no engine at work can split its search"))
    }
}
