//! How many placements there are, and which.

mod classes;
mod list;
mod others;
#[cfg(test)]
mod tests;
mod wanted;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use num_traits::Zero;

pub use classes::{Classes, Symmetric};
pub use list::list;
pub use others::{Others, others};

use super::Options;
use super::punctual::punctually;
use super::solve::unless_stopped;
use crate::check::Verified;
use crate::error::{Error, Result};
use crate::geometry::{Geometry, Slot};
use crate::model::{Model, Number};
pub use crate::search::count::Shard;
use crate::search::count::Total;
use wanted::Wanted;

/// Which placements are meant. Start from [`Selection::default`], the optimal ones, and set fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// All valid placements, whatever the objective.
    pub all: bool,
    /// Up to symmetry: a count also gives the classes, and a list has one placement of each.
    pub classes: bool,
}

/// The answer of [`count`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Count {
    /// If not, work stopped early, and there are at least `placements`.
    pub complete: bool,
    /// The proven optimum, where the optimal placements were asked for and there are some.
    pub value: Option<Number>,
    /// How many placements there are.
    pub placements: BigUint,
    /// Their classes, where those were asked for and the count is complete.
    pub classes: Option<Classes>,
    /// The wall time taken.
    pub elapsed: Duration,
    /// What made the count.
    pub(crate) engine: Option<String>,
    pub(crate) others: Others,
}

/// One shard's part of a count.
#[derive(Default)]
pub struct Share {
    /// It has no classes.
    pub count: Count,
    /// The first shard finds these for all.
    pub symmetric: Option<Symmetric>,
    /// Tells how the work was split. Shares fit together only if they agree on it.
    pub plan: String,
}

/// Counts the placements of `model` exactly. If stopped, it returns how many it has met.
///
/// ```
/// let model = bezzel::ModelFile::bundled("queens")?.model(&[("n", 8)])?;
/// let count = bezzel::count(&model, Default::default(), &Default::default())?;
/// assert_eq!((count.complete, count.placements), (true, 92_u8.into()));
/// # Ok::<(), bezzel::Error>(())
/// ```
pub fn count(model: &Model, selection: Selection, options: &Options) -> Result<Count> {
    let Share { mut count, symmetric, .. } = share(model, selection, Shard::WHOLE, options)?;
    if let Some(symmetric) = symmetric {
        count.classes = Some(symmetric.classes(&count.placements).ok_or_else(|| {
            Error::Fault("the boards without symmetry make no whole classes".into())
        })?);
    }
    Ok(count)
}

/// Counts the placements that fall to `shard`.
pub fn share(
    model: &Model,
    selection: Selection,
    shard: Shard,
    options: &Options,
) -> Result<Share> {
    let start = Instant::now();
    let counted = punctually(model, options, move |model, options| {
        let (mut share, mut best) = (Share::default(), None);
        let ending = fill(&mut share, &mut best, model, selection, shard, options);
        share.count.complete = ending.is_ok();
        unless_stopped(ending).map(|()| (share, best))
    });
    let (mut share, best) = match counted {
        Err(Error::Stopped) => Default::default(),
        counted => counted?,
    };
    if share.count.complete && shard.index == 1 {
        share.count.others = others(model, selection, best.as_ref(), options)?;
    }
    share.count.elapsed = start.elapsed();
    Ok(share)
}

/// `best` gets the board that the solve for the optimum has found, if that was needed.
fn fill(
    share: &mut Share,
    best: &mut Option<Verified>,
    model: &Model,
    selection: Selection,
    shard: Shard,
    options: &Options,
) -> Result<()> {
    let geometry = Geometry::new(model);
    let group = classes::symmetries(&geometry, selection, &options.control)?;
    let finds_classes = selection.classes && shard.index == 1;
    let Some(wanted) = Wanted::new(&geometry, selection, options)? else {
        share.symmetric = finds_classes.then(|| Symmetric::none(&geometry, &group));
        return Ok(());
    };
    share.count.value = wanted.value().cloned();
    best.clone_from(&wanted.best);

    let (counter, pool) = (wanted.counter(options)?, options.thread_pool()?);
    let (mut total, met) = (Total::default(), OnceLock::new());
    let check = &|slots: &[Slot]| wanted.verify(slots).map(|b| _ = met.set(b.value().clone()));
    let ending = pool.install(|| counter.count(&group, shard, check, &mut total));
    let has_none = shard == Shard::WHOLE && total.boards.is_zero();
    (share.count.placements, share.plan) = (total.boards, total.plan);
    share.count.engine = Some(total.engine.into());
    if !selection.all && wanted.best.is_none() {
        share.count.value = met.get().cloned();
    }
    ending?;

    if has_none {
        wanted.confirm_none()?;
        share.symmetric = finds_classes.then(|| Symmetric::none(&geometry, &group));
    } else if finds_classes {
        let find = || Symmetric::find(&geometry, &group, &counter, check, &options.control);
        share.symmetric = Some(pool.install(find)?);
    }
    Ok(())
}
