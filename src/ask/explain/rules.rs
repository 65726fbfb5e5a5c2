//! A smallest set of a model's rules that no board obeys together.

use crate::ask::solve::solve;
use crate::engines::options::Options;
use crate::kernel::Status;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Linear, Model};
use crate::kernel::rules::Rule;
use crate::search::conflict::smallest_conflict;

/// The board and the placed pieces are no rules.
pub struct Clash {
    /// Each is one key of the model file.
    pub rules: Vec<Rule>,
    pub is_smallest: bool,
}

impl Clash {
    /// `model` must be infeasible.
    pub fn find(model: &Model, options: &Options) -> Result<Clash> {
        let all = Vec::from_iter(model.rules.iter().flat_map(Rule::key_by_key));
        let options = &options.silent().with_every_engine();
        let rules_at =
            |places: &[usize]| Vec::from_iter(places.iter().map(|&place| all[place].clone()));
        let found = smallest_conflict(all.len(), |kept| {
            match solve(&with_only(model, rules_at(kept)), options)?.status {
                Status::Unknown => Err(Error::Stopped),
                status => Ok(status == Status::Infeasible),
            }
        })?;
        Ok(Clash { rules: rules_at(&found.members), is_smallest: found.is_smallest })
    }
}

/// `model` with no objective, and with just those of these `rules` that make sense together.
pub(super) fn with_only(model: &Model, rules: Vec<Rule>) -> Model {
    let mut smaller =
        Model { rules, later_objectives: Vec::new(), interchangeable: Vec::new(), ..model.clone() };
    smaller.objective.sum = Linear::default();
    smaller.rules =
        smaller.rules.iter().filter(|rule| rule.meaning().fits(&smaller)).cloned().collect();
    smaller
}
