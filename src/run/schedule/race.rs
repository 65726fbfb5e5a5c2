//! Methods for one question share the threads, until the first of them has an answer.

use std::sync::Mutex;

use super::{Entrant, Refusals, Scheduler, resuming, run};
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort, Halt};
use crate::run::parallel::lock;

/// It goes on where its last slice ended.
pub type Work<'a, T> = Box<dyn FnMut(&mut Effort) -> Attempt<T> + Send + 'a>;

pub struct Runner<'a, T> {
    pub name: &'static str,
    pub weight: f64,
    pub work: Work<'a, T>,
}

pub enum Finish<T> {
    /// The name of the winner, and its answer.
    Won(&'static str, T),
    /// The work was stopped, or all have declined.
    Lost(
        #[cfg_attr(not(feature = "system"), expect(dead_code, reason = "only proofs ask why"))]
        Refusals,
    ),
}

pub fn race<T: Send>(
    runners: Vec<Runner<T>>,
    threads: usize,
    control: &Control,
) -> Result<Finish<T>> {
    let control = &control.split_observed();
    let winner = &Mutex::new(None);
    let mut entrants = Vec::new();
    for Runner { name, weight, work } in runners {
        let waiting = Mutex::new(Some(work));
        let start = move |effort: &mut Effort| {
            effort.admit(1)?;
            let mut work = lock(&waiting).take().ok_or(Halt::Busy)?;
            resuming(move |effort| {
                let answer = work(effort)?;
                lock(winner).get_or_insert((name, answer));
                control.cancel();
                Ok(())
            })
        };
        entrants.push(Entrant {
            name,
            start: Box::new(start),
            weight: Box::new(move || weight),
            patience: None,
        });
    }
    let scheduler = Scheduler::new(entrants, || 0, control)?;
    run(&scheduler, threads, u64::MAX, control, None)?;
    let winner = lock(winner).take();
    Ok(match winner {
        Some((name, answer)) => Finish::Won(name, answer),
        None => Finish::Lost(scheduler.refusals()),
    })
}

/// Work that must first be made by `start`, which may take several slices too.
pub fn once_started<'a, T: 'a>(
    mut start: impl FnMut(&mut Effort) -> Attempt<Work<'a, T>> + Send + 'a,
) -> Work<'a, T> {
    let mut started = None;
    Box::new(move |effort| match &mut started {
        Some(work) => Work::as_mut(work)(effort),
        None => started.insert(start(effort)?)(effort),
    })
}
