//! One shard's part of a proof.
//!
//! Every shard first does the same opening, on one thread. The engine that is then foreseen to end
//! soonest splits what it has left, and the shard searches its share of that for a better board.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Solution, checkpoint, with_one_objective};
use crate::check::check;
use crate::control::Control;
use crate::effort::{Effort, Halt, MILLISECOND};
use crate::engines::ENGINES;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::options::{EngineChoice, Options};
use crate::portfolio::{Ledger, Solving};
use crate::record::{NamedPiece, Solved};
use crate::schedule::{Engine, run};
use crate::shard::Shard;
use crate::study::team;

const OPENING: u64 = if cfg!(test) { MILLISECOND } else { 1_000 * MILLISECOND };
/// An opening that leaves no engine whose search splits goes on, for twice as long each time.
const MOST_OPENINGS: u32 = 12;

/// What a shard has found. Its status and bound are those of the whole model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    #[serde(flatten)]
    pub solved: Solved,
    /// Whether its share has no board better than its best.
    pub complete: bool,
    /// The engine, and how it has split the work; empty if the opening has settled the model.
    pub plan: String,
}

pub fn refuse_cross_check(options: &Options) -> Result<()> {
    let cause = "each engine splits a proof in its own way, so a shard cannot be cross-checked";
    let remedy = "run all shards again with another `--engine`, and compare the merges";
    if options.cross_check { Err(Error::input(cause, remedy)) } else { Ok(()) }
}

pub fn solve_part(model: &Model, shard: Shard, options: &Options) -> Result<Part> {
    refuse_cross_check(options)?;
    // HiGHS's search neither splits nor is sure to repeat on another machine. The safe search does both.
    let mut options = options.clone();
    options.without.push(EngineChoice::Highs);
    if options.engine == EngineChoice::Highs {
        options.engine = EngineChoice::Named("safe");
    }
    let (control, start) = (&options.control, options.control.now());
    let ledger = Arc::new(Ledger::new(&with_one_objective(model)?, control)?);
    let solving = Solving::new(ledger.clone(), team::solvers(&options)?, &options);
    let plan = open(&solving, shard, control)?;
    if let Some(plan) = &plan {
        solving.take_boards_of_other_versions();
        let place = checkpoint(model, &format!("solve {shard} {plan}"), &options);
        run(&solving, options.thread_count(), u64::MAX, control, place.as_ref())?;
    }
    let (refusals, has_done_its_part) = solving.end();
    let complete = has_done_its_part || ledger.is_closed();
    if !complete && !control.stopped() {
        let refusal =
            team::unsuited(&refusals, &options).or_else(|| team::beyond_limits(&refusals));
        let lacking = || {
            Error::input(
                "none of these engines can split this proof",
                "leave out `--shard`, or fewer engines",
            )
        };
        return Err(refusal.unwrap_or_else(lacking));
    }
    let solved = Solution::of(&ledger, control.since(start)).apart(model)?.record(true);
    Ok(Part { solved, complete, plan: plan.unwrap_or_default() })
}

/// Does the opening and keeps the share of `shard`. `None` if that leaves nothing to share.
fn open(solving: &Solving, shard: Shard, control: &Control) -> Result<Option<String>> {
    for round in 0..MOST_OPENINGS {
        run(solving, 1, OPENING << round, control, None)?;
        if solving.ledger.is_closed() || control.stopped() {
            break;
        } else if solving.skip_relaxation() {
            continue;
        }
        match solving.deal(shard, &mut Effort::unlimited(control)) {
            Err(Halt::Declined(_) | Halt::Failed(Error::Stopped)) => {}
            plan => return Ok(Some(plan?)),
        }
    }
    Ok(None)
}

/// The solution that all the complete `parts` of one plan prove. Their boards are checked again.
/// `None` if they do not fit the model or each other.
pub fn join(model: &Model, parts: &[&Part]) -> Option<Solution> {
    let single = &with_one_objective(model).ok()?;
    let ledger = Ledger::new(single, &Control::new()).ok()?;
    for Part { solved, .. } in parts {
        let placement = NamedPiece::placement(model, solved.placement.as_ref()?).ok()?;
        let board = solved.verified.then(|| check(single, &placement).ok());
        board.into_iter().try_for_each(|board| ledger.record(board?).ok())?;
    }
    let is_prover = |listing: &&crate::portfolio::Listing| match parts[0].plan.split_once(' ') {
        Some((name, _)) => listing.name == name,
        None => parts[0].solved.proved_by.as_deref() == Some(listing.title),
    };
    let title = ENGINES.iter().find(is_prover).map_or("the shards", |listing| listing.title);
    ledger.tighten(ledger.best_score(), title).ok()?;
    let seconds: f64 = parts.iter().map(|part| part.solved.seconds).sum();
    Solution::of(&ledger, Duration::try_from_secs_f64(seconds).ok()?).apart(model).ok()
}
