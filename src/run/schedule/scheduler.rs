//! Shares the threads among engines, so that none starves and the most promising gets the most.
//!
//! This is weighted fair queueing. The next free thread takes the engine that will have had the least
//! service, for its weight, at the end of its next slice. An engine's weight is its own for the problem,
//! times a *pace* that goes by how it is doing.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Map, Value};

use super::account::Account;
use super::{Engine, Started};
use crate::kernel::control::Control;
use crate::kernel::error::{Diagnostic, Error};
use crate::problem::effort::{Attempt, Effort, Halt};
use crate::run::parallel::lock;
use crate::run::shard::Shard;

/// An engine that cannot foresee its end has a pace of 1, and is taken to need so many times all the
/// service so far. The *leader*, which foresees the soonest end, is as much faster as it beats that.
const UNKNOWN_END: f64 = 3.0;
const FASTEST_PACE: f64 = 64.0;
/// Forecasts can be far off, so another engine that has one gets at least this part of the leader's pace.
const LEAST_PART_OF_LEAD: f64 = 1.0 / 12.0;
/// How long a thread waits for an engine that is busy.
const PAUSE: Duration = Duration::from_micros(100);
/// The work of choosing an engine.
const WORK_PER_TURN: usize = 1_000;

/// The engines that have declined, each with its reason.
pub type Refusals = Vec<(&'static str, Box<Diagnostic>)>;

/// An engine that has yet to start.
pub struct Entrant<'a> {
    pub name: &'static str,
    /// The first call has no work to spend, so that an engine that does not suit declines at once,
    /// and any other says what its tables will cost.
    pub start: Box<dyn Fn(&mut Effort) -> Started<'a> + Send + Sync + 'a>,
    /// How much service it gets beside an engine whose weight is 1.
    pub weight: Box<dyn Fn() -> f64 + Send + Sync + 'a>,
    /// A local search never ends. Once only such are left, it may work so long with no gain.
    pub patience: Option<u64>,
}

pub struct Scheduler<'a> {
    entrants: Vec<Entrant<'a>>,
    /// One for each entrant.
    members: Mutex<Vec<Member<'a>>>,
    /// The score of the best board so far.
    best: Box<dyn Fn() -> i64 + Send + Sync + 'a>,
    control: &'a Control,
}

/// How one entrant stands.
#[derive(Default)]
struct Member<'a> {
    /// It is there from the entrant's start to its end.
    engine: Option<Arc<dyn Engine + 'a>>,
    /// What it is to go on from, once it has started.
    saved: Option<Value>,
    /// Whether it has finished or declined.
    end: Option<Attempt<()>>,
    /// Whether its work is a shard's, so that all ends with it.
    is_dealt: bool,
    /// The threads that are at work on it.
    threads: usize,
    account: Account,
}

impl Member<'_> {
    fn finish(&mut self, end: Attempt<()>) {
        self.engine = None;
        self.saved = None;
        self.end = Some(end);
    }

    fn has_room_for_a_thread(&self) -> bool {
        self.threads == 0 || self.engine.as_ref().is_some_and(|engine| engine.is_parallel())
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
        for index in 0..scheduler.entrants.len() {
            match scheduler.serve(index, &mut Effort::new(0, control)) {
                Ok(()) | Err(Halt::Failed(Error::Stopped)) => {}
                Err(halt) => return Err(halt),
            }
        }
        Ok(scheduler)
    }

    /// The member whose turn it is; `None` if no engine has room for another thread.
    fn due(&self, members: &[Member]) -> Option<usize> {
        let total_service: f64 = members.iter().map(|member| member.account.service as f64).sum();
        let live = members.iter().filter(|member| member.end.is_none());
        let forecasts = live.filter_map(|member| member.account.forecast());
        let soonest_end = forecasts.fold(f64::MAX, f64::min).max(1.0);
        let lead = (UNKNOWN_END * total_service / soonest_end).clamp(1.0, FASTEST_PACE);

        let mut due: Option<(usize, f64)> = None;
        for (index, (entrant, member)) in self.entrants.iter().zip(members).enumerate() {
            if member.end.is_some() || !member.has_room_for_a_thread() {
                continue;
            }
            let account = &member.account;
            let pace = if entrant.patience.is_some() {
                account.freshness()
            } else if let Some(own_end) = account.forecast() {
                lead * (soonest_end / own_end).sqrt().clamp(LEAST_PART_OF_LEAD, 1.0)
            } else {
                1.0
            };
            let weighted = account.service_after(member.threads + 1) / ((entrant.weight)() * pace);
            if due.is_none_or(|(_, least)| weighted < least) {
                due = Some((index, weighted));
            }
        }
        due.map(|(index, _)| index)
    }

    /// Whether no engine has anything more to give.
    fn is_over(&self, members: &[Member]) -> bool {
        if members.iter().any(|member| member.is_dealt && member.end.is_some()) {
            return true;
        }
        self.entrants.iter().zip(members).all(|(entrant, member)| {
            member.end.is_some()
                || entrant.patience.is_some_and(|patience| member.account.has_tired(patience))
        })
    }

    /// Gives a slice to a member whose `threads` already count this one. Only a failure is passed on.
    fn serve(&self, index: usize, slice: &mut Effort) -> Attempt<()> {
        let start = self.control.now();
        let best_before = (self.best)();
        let running = lock(&self.members)[index].engine.clone();
        let mut started = None;
        let ending = match &running {
            Some(engine) => engine.work(slice),
            None => self.start(index, slice).and_then(|engine| {
                started = Some(engine);
                Err(Halt::PAUSED)
            }),
        };
        if matches!(ending, Err(Halt::Busy)) {
            std::thread::sleep(PAUSE);
        }
        let time = self.control.since(start);
        let done = running.as_ref().or(started.as_ref()).map_or(0.0, |engine| engine.done());

        let member = &mut lock(&self.members)[index];
        member.threads -= 1;
        member.account.charge(slice, time, done);
        if (self.best)() > best_before {
            member.account.note_gain();
        }
        if member.engine.is_none() && member.end.is_none() {
            member.engine = started;
            member.account.start_afresh(done);
        }
        match ending {
            Ok(()) | Err(Halt::Declined(_)) => member.finish(ending),
            Err(Halt::OutOfWork { needs }) => member.account.needs = needs,
            Err(Halt::Busy) => {}
            Err(Halt::Failed(_)) => {
                self.control.cancel();
                return ending;
            }
        }
        Ok(())
    }

    fn start(&self, index: usize, slice: &mut Effort) -> Started<'a> {
        let engine = (self.entrants[index].start)(slice)?;
        let saved = lock(&self.members)[index].saved.clone();
        if let Some(saved) = &saved {
            engine.restore(saved);
        }
        Ok(engine)
    }

    /// The engines that have declined.
    pub fn refusals(&self) -> Refusals {
        let mut refusals = Refusals::new();
        for (entrant, member) in self.entrants.iter().zip(lock(&self.members).iter()) {
            if let Some(Err(Halt::Declined(reason))) = &member.end {
                refusals.push((entrant.name, reason.clone()));
            }
        }
        refusals
    }

    /// Whether the work that [`Engine::deal`] has left is all done.
    pub fn has_done_its_part(&self) -> bool {
        lock(&self.members).iter().any(|one| one.is_dealt && matches!(one.end, Some(Ok(()))))
    }

    /// The places of the engines that are at work, the one that is foreseen to end soonest first.
    pub fn ranking(&self) -> Vec<usize> {
        let members = lock(&self.members);
        let end = |index: usize| members[index].account.forecast().unwrap_or(f64::INFINITY);
        let mut ranking = Vec::from_iter(0..members.len());
        ranking.retain(|&index| members[index].engine.is_some());
        ranking.sort_by(|&one, &other| end(one).total_cmp(&end(other)));
        ranking
    }

    /// A line for each engine. `winner` is the one that gave the answer, and what it did.
    pub fn report(&self, winner: Option<(&str, &str)>) -> Vec<String> {
        let mut lines = Vec::new();
        for (Entrant { name, .. }, member) in self.entrants.iter().zip(lock(&self.members).iter()) {
            let Account { time, spent, done, .. } = member.account;
            let ran = format!("{name} ran for {:.3} s", time.as_secs_f64());
            if let Some((_, deed)) = winner.filter(|(winner, _)| winner == name) {
                lines.push(format!("{ran}, and {deed}"));
                continue;
            }
            lines.push(match &member.end {
                Some(Err(Halt::Declined(why))) if spent == 0 => {
                    format!("{name} declined: {}", why.cause())
                }
                Some(Err(Halt::Declined(why))) => format!("{ran}, and declined: {}", why.cause()),
                Some(_) => format!("{ran}, and had no more to give"),
                None if spent == 0 => format!("{name} had not yet had its turn"),
                None if done > 0.0 => format!("{ran}, and did {:.2}%", 100.0 * done),
                None => ran,
            });
        }
        lines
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
        if member.account.needs > effort.left() {
            return Err(Halt::OutOfWork { needs: member.account.needs });
        }
        let mut slice = Effort::new(member.account.slice().min(effort.left()), self.control);
        // Where threads outnumber engines, an engine may start the spare ones as its own.
        slice.threads = 1 + effort.threads.saturating_sub(live);
        slice.is_timed = effort.is_timed;
        member.threads += 1;
        drop(members);

        self.serve(index, &mut slice)?;
        effort.charge(WORK_PER_TURN + slice.spent() as usize)?;
        Err(Halt::PAUSED)
    }

    fn is_parallel(&self) -> bool {
        true
    }

    /// That of the search which has had the most service, since an early forecast can be far off.
    fn done(&self) -> f64 {
        let members = lock(&self.members);
        let at_work = members.iter().filter(|member| member.engine.is_some());
        let searches = at_work.map(|member| &member.account).filter(|account| account.done > 0.0);
        searches.max_by_key(|account| account.service).map_or(0.0, |account| account.done)
    }

    /// Leaves out the engines that have got next to nowhere.
    fn save(&self) -> Option<Value> {
        let least_done = self.done() / 100.0;
        let mut all = Map::new();
        for (entrant, member) in self.entrants.iter().zip(lock(&self.members).iter()) {
            let saved = match &member.engine {
                Some(engine) if member.account.done >= least_done => engine.save(),
                Some(_) => None,
                None => member.saved.clone(),
            };
            if let Some(saved) = saved {
                all.insert(entrant.name.to_owned(), saved);
            }
        }
        Some(Value::Object(all))
    }

    fn restore(&self, saved: &Value) {
        for (entrant, member) in self.entrants.iter().zip(lock(&self.members).iter_mut()) {
            member.saved = saved.get(entrant.name).cloned();
            if let (Some(engine), Some(saved)) = (&member.engine, &member.saved) {
                engine.restore(saved);
                member.account.start_afresh(engine.done());
            }
        }
    }

    /// Splits the work of the most promising engine that can, and keeps only local searches beside it.
    fn deal(&self, shard: Shard, effort: &mut Effort) -> Attempt<String> {
        let ranking = self.ranking();
        let mut members = lock(&self.members);
        for leader in ranking {
            let Some(engine) = members[leader].engine.clone() else { continue };
            let plan = match engine.deal(shard, effort) {
                Err(Halt::Declined(_)) => continue,
                plan => plan?,
            };
            for (index, member) in members.iter_mut().enumerate() {
                let is_local_search = self.entrants[index].patience.is_some();
                if index != leader && !is_local_search && member.end.is_none() {
                    member.finish(Ok(()));
                }
            }
            members[leader].is_dealt = true;
            members[leader].account.start_afresh(0.0);
            return Ok(format!("{} {plan}", self.entrants[leader].name));
        }
        Err(Halt::declined("no engine at work can split its search"))
    }
}
