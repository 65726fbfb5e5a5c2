//! The engines that a question may use, and what to tell a user whose choice does not serve.

use crate::engines::ENGINES;
use crate::error::{Error, Result};
use crate::options::{EngineChoice, Options};
use crate::portfolio::Listing;
use crate::schedule::Refusals;

/// The engines of a solve.
pub fn solvers(options: &Options) -> Result<Vec<&'static Listing>> {
    let mut named = options.without.iter().chain([&options.engine]);
    named.try_for_each(|engine| engine.name().parse::<EngineChoice>().map(drop))?;
    let team: Vec<_> = ENGINES.iter().filter(|listing| options.uses(listing.name)).collect();
    if team.is_empty()
        || options.without.iter().any(|left| [options.engine.name(), "auto"].contains(&left.name()))
    {
        return Err(Error::input("the chosen engines are all left out", "leave fewer out"));
    }
    Ok(team)
}

/// The engines that may count: the chosen one if it can, and otherwise all that are not left out.
pub fn counters(options: &Options) -> Result<Vec<&'static Listing>> {
    let counts = |listing: &&Listing| listing.counting.is_some();
    let mut team: Vec<_> = solvers(options)?.into_iter().filter(counts).collect();
    if team.is_empty() {
        team.extend(solvers(&options.with_every_engine())?.into_iter().filter(counts));
    }
    Ok(team)
}

/// The options for a second opinion on what the `first` engines have proved. It has none of them or
/// their kin, works on another ILP, and drops no type. Inner teams inherit all that.
pub fn for_cross_check(first: &[&Listing], options: &Options) -> Options {
    let mut second = options.with_every_engine();
    second.cross_check = false;
    second.drops_dominated_types = false;
    for listing in ENGINES {
        if first.iter().any(|prover| prover.is_akin_to(listing)) {
            second.without.push(EngineChoice::Named(listing.name));
        }
    }
    if first.iter().any(|prover| prover.reads_ilp) {
        second.formulation = options.formulation.other();
    }
    second
}

/// The reason why the one chosen engine has declined, unless that is a stated limit.
pub fn unsuited(refusals: &Refusals, options: &Options) -> Option<Error> {
    let (name, reason) = refusals.iter().find(|(name, _)| *name == options.engine.name())?;
    let listing = ENGINES.iter().find(|listing| listing.name == *name)?;
    let cause =
        format!("the engine `{}` does not suit this model: {}", listing.name, reason.cause());
    let remedy = format!("it suits {}; leave out `--engine` to use every engine", listing.suits);
    reason.remedy().is_none().then(|| Error::input(cause, remedy))
}

/// The stated limit that keeps an engine from a model, if there is one. Only such a reason comes with
/// a remedy of its own.
pub fn beyond_limits(refusals: &Refusals) -> Option<Error> {
    let (_, reason) = refusals.iter().find(|(_, reason)| reason.remedy().is_some())?;
    Some(Error::Input(reason.clone()))
}
