//! Lets the engines count side by side, until one of them has finished.

use std::sync::{Mutex, OnceLock};

use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::{Value, json};

use super::case::Case;
use super::pool::by_cases;
use super::split::shard_of;
use super::weights::weighted_cases;
use super::{Check, Counter, Counting, Job, Method, Request, Total};
use crate::control::Control;
use crate::effort::{Attempt, Effort, Halt, MILLISECOND};
use crate::error::{Error, Result};
use crate::parallel::lock;
use crate::schedule::{Engine, Entrant, Scheduler, Started, run};
use crate::shard::Shard;

/// All shards first do so much of the whole count, on one thread, and so agree on an engine.
const OPENING: u64 = 400 * MILLISECOND;
/// The probes that a split by symmetry is expected to take.
const PROBES: u64 = 64;

struct Standings {
    /// For each engine, the boards that it has met.
    met: Mutex<Vec<BigUint>>,
    winner: OnceLock<(usize, BigUint)>,
    /// Stops the others once there is a winner.
    control: Control,
}

/// Where one engine posts its count.
#[derive(Clone, Copy)]
pub struct Tally<'a>(&'a Standings, usize);

impl Tally<'_> {
    pub fn at_least(&self, boards: BigUint) {
        let met = &mut lock(&self.0.met)[self.1];
        *met = boards.max(std::mem::take(met));
    }

    pub fn finish(&self, boards: BigUint) {
        self.0.winner.get_or_init(|| (self.1, boards));
        self.0.control.cancel();
    }

    /// Whether another engine has met far more boards.
    fn is_outrun(&self) -> bool {
        let met = lock(&self.0.met);
        met.iter().any(|other| *other > (&met[self.1] + 8_u8) * 8_u8)
    }
}

struct Race<'a> {
    scheduler: Scheduler<'a>,
    standings: &'a Standings,
    names: Vec<&'static str>,
}

impl Engine for Race<'_> {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        match self.scheduler.work(effort) {
            Err(Halt::Failed(error)) if !matches!(error, Error::Stopped) => Err(error.into()),
            _ if self.standings.winner.get().is_some() => Ok(()),
            ending => ending,
        }
    }

    fn done(&self) -> f64 {
        self.scheduler.done()
    }

    fn save(&self) -> Option<Value> {
        match self.standings.winner.get() {
            Some((winner, boards)) => Some(json!((self.names[*winner], boards.to_string()))),
            None => self.scheduler.save(),
        }
    }

    fn restore(&self, saved: &Value) {
        let Ok((name, boards)) = <(String, String)>::deserialize(saved) else {
            return self.scheduler.restore(saved);
        };
        if let Some((winner, boards)) =
            self.names.iter().position(|own| *own == name).zip(boards.parse().ok())
        {
            Tally(self.standings, winner).finish(boards);
        }
    }
}

/// How a race has ended.
struct Outcome<'m> {
    /// The engine that has finished, or else the most promising one.
    leader: Option<&'m Method>,
    boards: BigUint,
    is_complete: bool,
}

impl Counter<'_> {
    /// Counts the boards of `job`, with no regard to its independent parts.
    pub(super) fn race(&self, job: &Job, check: Check, total: &mut Total) -> Result<()> {
        let (mut methods, mut roots) = (Vec::from_iter(&self.methods), None);
        let whole = Job { shard: Shard::WHOLE, ..job.clone() };
        let mut job = job;
        if job.shard != Shard::WHOLE {
            let opening = self.run_race(&whole, &methods, None, OPENING, check)?;
            job.control.proceed()?;
            let (leader, effort) =
                (opening.leader.unwrap_or(methods[0]), &mut Effort::unlimited(&job.control));
            total.engine = leader.name;
            let enumerator = self.enumerator(leader, effort).transpose()?;
            match enumerator.filter(|enumerator| !(enumerator.learns() && opening.is_complete)) {
                Some(enumerator) => {
                    let cases = weighted_cases(enumerator, &job.whole, job.maps.clone(), effort)?;
                    let (cases, plan) = shard_of(enumerator, &job.whole, cases, job.shard, effort)?;
                    (methods, roots, total.plan) = (vec![leader], Some(cases), plan);
                }
                None if matches!(leader.counting, Counting::AtOnce { splits: true, .. }) => {
                    (methods, total.plan) = (vec![leader], Shard::plan(&leader.name))
                }
                // Such a count does not split, so it falls to the first shard.
                None if job.shard.index > 1 => return Ok(()),
                None => job = &whole,
            }
        }
        let Outcome { leader, boards, is_complete } =
            self.run_race(job, &methods, roots.as_deref(), u64::MAX, check)?;
        (total.engine, total.boards) =
            (leader.map_or(methods[0].name, |leader| leader.name), boards);
        if is_complete { Ok(()) } else { Err(Error::Stopped) }
    }

    /// With a limit on the work it takes one thread, and so always ends alike.
    fn run_race<'m>(
        &self,
        job: &Job,
        methods: &[&'m Method],
        roots: Option<&[Case]>,
        most_work: u64,
        check: Check,
    ) -> Result<Outcome<'m>> {
        let met = Mutex::new(vec![BigUint::ZERO; methods.len()]);
        let standings = &Standings { met, winner: OnceLock::new(), control: job.control.split() };
        let entrant = |(place, &method): (usize, &&'m Method)| {
            let (tally, share) = (Tally(standings, place), (method.share)(self.instance));
            let learns = move || method.made.peek().is_some_and(|made| made.learns());
            Entrant {
                name: method.name,
                start: Box::new(move |effort| self.start(method, job, roots, check, tally, effort)),
                // Clause learning pays for every board, so it soon falls behind where there are many.
                share: Box::new(move || if learns() && tally.is_outrun() { 0.01 } else { share }),
                patience: None,
            }
        };
        let scheduler = Scheduler::new(
            methods.iter().enumerate().map(entrant).collect(),
            || 0,
            &standings.control,
        )?;
        let race = Race {
            scheduler,
            standings,
            names: methods.iter().map(|method| method.name).collect(),
        };

        let is_whole = most_work == u64::MAX;
        let threads = if is_whole { self.options.thread_count() } else { 1 };
        let journal = self.options.journal.as_ref().filter(|_| is_whole);
        let place = journal.map(|journal| journal.checkpoint(self.key(job, roots)));
        run(&race, threads, most_work, &job.control, place.as_ref())?;

        let winner = standings.winner.get().cloned();
        let lines = race
            .scheduler
            .report(winner.as_ref().map(|(place, _)| (methods[*place].name, "counted")));
        lines.into_iter().for_each(|line| job.control.remark(|| line));
        let refusals = race.scheduler.refusals();
        if refusals.len() == methods.len() {
            return Err((self.refuse)(&refusals));
        }
        let leader =
            winner.as_ref().map(|winner| winner.0).or(race.scheduler.ranking().first().copied());
        let met = lock(&standings.met).iter().max().cloned().unwrap_or_default();
        let (is_complete, boards) = (winner.is_some(), winner.map_or(met, |winner| winner.1));
        Ok(Outcome { leader: leader.map(|place| methods[place]), boards, is_complete })
    }

    fn start<'a>(
        &'a self,
        method: &'a Method,
        job: &'a Job,
        roots: Option<&[Case<'a>]>,
        check: Check<'a>,
        tally: Tally<'a>,
        effort: &mut Effort,
    ) -> Started<'a> {
        if let Counting::AtOnce { start, .. } = method.counting {
            let (instance, target, Job { whole, maps, shard, .. }) =
                (self.instance, self.target(), job);
            return start(
                Request { instance, target, case: whole, maps, shard: *shard, check, tally },
                effort,
            );
        }
        let enumerator = self.enumerator(method, effort).expect("it counts by cases")?;
        let roots = match roots {
            Some(roots) => roots.to_vec(),
            None if enumerator.learns() || job.maps.len() <= 1 => vec![job.whole.clone()],
            None => {
                effort.admit(PROBES * enumerator.work_per_probe() as u64)?;
                weighted_cases(enumerator, &job.whole, job.maps.clone(), effort)?
            }
        };
        by_cases(enumerator, roots, check, tally)
    }

    /// All that the cases of a count depend on.
    fn key(&self, Job { whole, maps, shard, .. }: &Job, roots: Option<&[Case]>) -> String {
        let listed = |case: &Case| json!((&case.filled, &case.banned, case.weight));
        let roots: Vec<Value> = roots.into_iter().flatten().chain([whole]).map(listed).collect();
        let (model, orbits) =
            (self.instance.model().fingerprint(), whole.orbits.map(|own| &own.members));
        let asked = (
            self.target(),
            self.options.formulation.name(),
            self.options.without.len(),
            maps.len(),
        );
        Shard::plan(&("count", shard.to_string(), model, asked, roots, orbits))
    }
}
