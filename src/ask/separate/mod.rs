//! How fixed blockers move a model's optimum.

mod layouts;
#[cfg(feature = "system")]
pub mod question;
mod report;
mod upper;

pub use upper::{MostBlockers, most_blockers};

use crate::engines::options::Options;
use crate::kernel::Status;
use crate::kernel::check::Verified;
use crate::kernel::error::Result;
use crate::kernel::model::{Cell, Model, Number};
use crate::run::record::Stamp;
use layouts::Layouts;

/// With no stated maximum, a target is sought while the blockers have no more ways than this.
const DEFAULT_WAYS: u64 = 100_000;

/// One optimum that some ways of fixing the blockers give.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BlockerEffect {
    /// How many ways give it.
    pub ways: u64,
    /// The first of those ways.
    pub blockers: Vec<Cell>,
    /// An optimal board for that way; `None` if there is no valid one.
    pub board: Option<Verified>,
}

impl BlockerEffect {
    /// The optimum; `None` if there is no valid board.
    pub fn value(&self) -> Option<&Number> {
        self.board.as_ref().map(Verified::value)
    }
}

/// The answer of [`separate`]. It displays as the program's text, and serialises to its JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Separation {
    /// With no blockers, unless work stopped before that was solved.
    pub baseline: Option<BlockerEffect>,
    /// In the rising order of their optima, after the infeasible ways.
    pub outcomes: Vec<BlockerEffect>,
    /// If not, some ways were not solved.
    pub complete: bool,
    /// The model with a blocker type, which names the pieces of the boards.
    pub model: Model,
    pub(crate) stamp: Stamp,
}

/// The answer of [`fewest_blockers`]. It displays as the program's text, and serialises to its JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FewestBlockers {
    /// `Infeasible` if every number of blockers is excluded.
    pub status: Status,
    /// The optimum that was sought.
    pub target: Number,
    /// A way to give it with the fewest blockers.
    pub found: Option<BlockerEffect>,
    /// Every number of blockers below this is excluded.
    pub excluded_below: usize,
    /// Whether the work was cut short.
    pub stopped: bool,
    /// The model with a blocker type, which names the pieces of the board.
    pub model: Model,
    pub(crate) stamp: Stamp,
}

/// Every optimum that occurs over all ways to fix so many `blockers` on the board of `model`.
pub fn separate(model: &Model, blockers: usize, options: &Options) -> Result<Separation> {
    let layouts = Layouts::new(model, &options.control)?;
    layouts.check_fit(blockers)?;
    let baseline = layouts.survey(0, options, None)?;
    let survey = layouts.survey(blockers, options, None)?;
    Ok(Separation {
        complete: baseline.complete && survey.complete,
        baseline: baseline.outcomes.into_values().next(),
        outcomes: survey.outcomes.into_values().collect(),
        model: layouts.model,
        stamp: Stamp::of(model),
    })
}

/// The fewest fixed blockers that make the optimum exactly `target`. It tries up to `most` of them,
/// or else goes on while they have at most 100,000 ways.
pub fn fewest_blockers(
    model: &Model,
    target: &Number,
    most: Option<usize>,
    options: &Options,
) -> Result<FewestBlockers> {
    let layouts = Layouts::new(model, &options.control)?;
    let is_tried =
        |&count: &usize| most.map_or(layouts.ways(count) <= DEFAULT_WAYS, |most| count <= most);
    let mut answer = FewestBlockers {
        status: Status::Unknown,
        target: target.clone(),
        found: None,
        excluded_below: 0,
        stopped: false,
        model: layouts.model.clone(),
        stamp: Stamp::of(model),
    };
    // The optimum is not monotone in their number, so each number is tried in turn.
    for count in (0..=layouts.cells.len()).take_while(is_tried) {
        let mut survey = layouts.survey(count, options, Some(target))?;
        if let Some(found) = survey.outcomes.remove(&Some(target.clone())) {
            return Ok(FewestBlockers { status: Status::Optimal, found: Some(found), ..answer });
        }
        if !survey.complete {
            return Ok(FewestBlockers { stopped: true, ..answer });
        }
        answer.excluded_below = count + 1;
    }
    if answer.excluded_below > layouts.cells.len() {
        answer.status = Status::Infeasible;
    }
    Ok(answer)
}
