//! Cutting planes: the LP of the pairs, to which each round adds cliques that its optimum violates.

use crate::ask::relaxation::Lp;
use crate::ask::relaxation::cliques::{Clique, violated_cliques};
use crate::ask::solve::unless_stopped;
use crate::engines::options::Options;
use crate::kernel::error::Result;
use crate::kernel::model::{Model, Number, Placed, Placement};
use crate::problem::compile::{Compiled, Formulation, compile};
use crate::problem::ilp::{Comparison, Family, Row, Sum};
use crate::problem::lower;

pub const MOST_ROUNDS: usize = 60;

pub struct Cuts {
    pub rounds: Vec<Round>,
    pub end: End,
}

pub struct Round {
    /// With the cliques of all earlier rounds.
    pub lp: Lp,
    /// How much of each piece its optimum has.
    pub shares: Vec<(Placed, f64)>,
    /// Those that this violates, and that the next round has, each with what it holds. The fullest come first.
    pub cliques: Vec<(Placement, f64)>,
}

/// Why there is no further round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    NoClique,
    /// The bound has come down to the optimum.
    Tight,
    Infeasible,
    TooMany,
    Stopped,
}

impl Cuts {
    pub fn add(model: &Model, optimum: Option<&Number>, options: &Options) -> Result<Cuts> {
        let mut rounds = Vec::new();
        let pairs =
            compile(lower(model)?, Formulation::Pairwise, &options.control).map_err(Into::into);
        let end =
            unless_stopped(pairs.and_then(|pairs| cut(&pairs, optimum, &mut rounds, options)))?;
        Ok(Cuts { rounds, end: end.unwrap_or(End::Stopped) })
    }
}

fn cut(
    pairs: &Compiled,
    best: Option<&Number>,
    rounds: &mut Vec<Round>,
    options: &Options,
) -> Result<End> {
    let mut added = Family::new("clique");
    loop {
        let lp = Lp::with(pairs, &added, options)?;
        let (cliques, end) = match &lp {
            Lp::Stopped => return Ok(End::Stopped),
            Lp::Infeasible => (Vec::new(), End::Infeasible),
            Lp::Solved { bound, .. } if Some(bound) == best => (Vec::new(), End::Tight),
            Lp::Solved { .. } if rounds.len() == MOST_ROUNDS => (Vec::new(), End::TooMany),
            Lp::Solved { optimum, .. } => (
                violated_cliques(&pairs.geometry, &optimum.values, &options.control)?,
                End::NoClique,
            ),
        };
        for clique in &cliques {
            let terms = &Sum::of(clique.slots.iter().copied()).terms;
            added.push(Row::new(terms, Comparison::AtMost, 1));
        }
        let is_last = cliques.is_empty();
        let cliques = cliques
            .into_iter()
            .map(|Clique { slots, total }| (pairs.geometry.placement(slots), total));
        rounds.push(Round { shares: pairs.shares(lp.values()), lp, cliques: cliques.collect() });
        if is_last {
            return Ok(end);
        }
    }
}
