//! Lets the engines count side by side, until one of them has finished.

use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::{Value, json};

use super::by_cases::by_cases;
use super::split::shard_of;
use super::weights::weighted_cases;
use super::{Counter, Job, Method, Total};
use crate::kernel::error::{Error, Result};
use crate::problem::effort::{Attempt, Effort, Halt, MILLISECOND};
use crate::run::schedule::{Engine, Entrant, Scheduler, Started, run};
use crate::run::shard::Shard;
use crate::search::count::{Case, Check, Counting, Post, Request, Standings};

/// All shards first do so much of the whole count, on one thread, and so agree on an engine.
const OPENING: u64 = 400 * MILLISECOND;
/// The probes that a split by symmetry is expected to take.
const PROBES: u64 = 64;

struct Race<'a> {
    scheduler: Scheduler<'a>,
    standings: &'a Standings,
    names: Vec<&'static str>,
}

impl Engine for Race<'_> {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        match self.scheduler.work(effort) {
            Err(Halt::Failed(error)) if !matches!(error, Error::Stopped) => Err(error.into()),
            _ if self.standings.winner().is_some() => Ok(()),
            ending => ending,
        }
    }

    fn done(&self) -> f64 {
        self.scheduler.done()
    }

    fn save(&self) -> Option<Value> {
        match self.standings.winner() {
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
            self.standings.post_of(winner).finish(boards);
        }
    }
}

/// How a race has ended.
struct RaceResult<'m> {
    /// The engine that has finished, or else the most promising one.
    leader: Option<&'m Method>,
    boards: BigUint,
    is_complete: bool,
}

impl Counter<'_> {
    /// Counts the boards of `job`, with no regard to its independent parts.
    pub(super) fn race(&self, job: &Job, check: Check, total: &mut Total) -> Result<()> {
        let mut methods = Vec::from_iter(&self.methods);
        let mut roots = None;
        let whole = Job { shard: Shard::WHOLE, ..job.clone() };
        let mut job = job;
        if job.shard != Shard::WHOLE {
            let opening = self.run_race(&whole, &methods, None, OPENING, check)?;
            job.control.proceed()?;
            let leader = opening.leader.unwrap_or(methods[0]);
            let effort = &mut Effort::unlimited(&job.control);
            total.engine = Some(leader.listing);
            let enumerator = self.enumerator(leader, effort).transpose()?;
            match enumerator.filter(|enumerator| !(enumerator.learns() && opening.is_complete)) {
                Some(enumerator) => {
                    let cases = weighted_cases(enumerator, &job.whole, job.maps.clone(), effort)?;
                    let (cases, plan) = shard_of(enumerator, &job.whole, cases, job.shard, effort)?;
                    methods = vec![leader];
                    roots = Some(cases);
                    total.plan = plan;
                }
                None if matches!(leader.counting, Counting::AtOnce { splits: true, .. }) => {
                    methods = vec![leader];
                    total.plan = Shard::plan(&leader.listing.name);
                }
                // Such a count does not split, so it falls to the first shard.
                None if job.shard.index > 1 => return Ok(()),
                None => job = &whole,
            }
        }
        let RaceResult { leader, boards, is_complete } =
            self.run_race(job, &methods, roots.as_deref(), u64::MAX, check)?;
        total.engine = Some(leader.unwrap_or(methods[0]).listing);
        total.boards = boards;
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
    ) -> Result<RaceResult<'m>> {
        let standings = &Standings::new(methods.len(), &job.control);
        let entrant = |(place, &method): (usize, &&'m Method)| {
            let post = standings.post_of(place);
            let weight = (method.listing.count_weight)(self.instance);
            let learns = move || method.made.peek().is_some_and(|made| made.learns());
            Entrant {
                name: method.listing.name,
                start: Box::new(move |effort| self.start(method, job, roots, check, post, effort)),
                // Clause learning pays for every board, so it soon falls behind where there are many.
                weight: Box::new(move || if learns() && post.is_outrun() { 0.01 } else { weight }),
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
            names: methods.iter().map(|method| method.listing.name).collect(),
        };

        let is_whole = most_work == u64::MAX;
        let threads = if is_whole { self.options.thread_count() } else { 1 };
        let journal = if is_whole { self.options.journal.as_ref() } else { None };
        let place = journal.map(|journal| journal.checkpoint(self.key(job, roots)));
        run(&race, threads, most_work, &job.control, place.as_ref())?;

        let winner = standings.winner().cloned();
        let lines = race
            .scheduler
            .report(winner.as_ref().map(|(place, _)| (methods[*place].listing.name, "counted")));
        for line in lines {
            job.control.remark(|| line);
        }
        let refusals = race.scheduler.refusals();
        if refusals.len() == methods.len() {
            return Err(super::refusal(&refusals, self.options));
        }
        let leader =
            winner.as_ref().map(|winner| winner.0).or(race.scheduler.ranking().first().copied());
        let met = standings.most_met();
        let is_complete = winner.is_some();
        let boards = winner.map_or(met, |winner| winner.1);
        Ok(RaceResult { leader: leader.map(|place| methods[place]), boards, is_complete })
    }

    fn start<'a>(
        &'a self,
        method: &'a Method,
        job: &'a Job,
        roots: Option<&[Case<'a>]>,
        check: Check<'a>,
        post: Post<'a>,
        effort: &mut Effort,
    ) -> Started<'a> {
        if let Counting::AtOnce { start, .. } = method.counting {
            let instance = self.instance;
            let target = self.target();
            let Job { whole, maps, shard, .. } = job;
            return start(
                Request { instance, target, case: whole, maps, shard: *shard, check, post },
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
        by_cases(enumerator, roots, check, post)
    }

    /// All that the cases of a count depend on.
    fn key(&self, Job { whole, maps, shard, .. }: &Job, roots: Option<&[Case]>) -> String {
        let listed = |case: &Case| json!((&case.filled, &case.banned, case.weight));
        let roots: Vec<Value> = roots.into_iter().flatten().chain([whole]).map(listed).collect();
        let problem = &self.subject;
        let orbits = whole.orbits.map(|own| &own.members);
        let asked = (
            self.target(),
            self.options.formulation.name(),
            self.methods.len(),
            self.slots(),
            maps.len(),
        );
        Shard::plan(&("count", shard.to_string(), problem, asked, roots, orbits))
    }
}
