//! Rows as clauses. Each takes the smallest encoding that still lets unit propagation see what it forces.

use rustc_hash::FxHashMap;
use rustsat::OutOfMemory;
use rustsat::encodings::CollectClauses;
use rustsat::encodings::am1::{Encode, Ladder};
use rustsat::encodings::card::{
    BoundLower, BoundLowerIncremental, BoundUpper, BoundUpperIncremental, Totalizer,
};
use rustsat::encodings::pb::{self, GeneralizedTotalizer};
use rustsat::instances::ManageVars;
use rustsat::types::{Clause, Lit};

use super::adder::Adder;
use super::literal;
use crate::problem::ilp::Variable;

/// A limit on a few literals is spelled out, if that takes at most so many clauses.
const MAX_SPELLED_OUT: usize = 36;
/// So many literals with other weights are taken case by case, as the switches of a row are.
const MAX_SWITCHES: usize = 3;
/// A totalizer has about a clause for each literal and each value, and a weighted one for each two values.
const MAX_TOTALIZER: usize = 1 << 20;

pub type Encoded = Result<(), OutOfMemory>;

/// The encodings of the sums so far. A row with the same terms goes on with the same one.
#[derive(Default)]
pub struct Sums {
    counts: FxHashMap<Vec<Lit>, Totalizer>,
    totalizers: FxHashMap<Vec<(Lit, usize)>, GeneralizedTotalizer>,
    adders: FxHashMap<Vec<(Lit, usize)>, Adder>,
}

impl Sums {
    pub fn at_most(
        &mut self,
        terms: &[(Variable, i64)],
        limit: i64,
        to: &mut impl CollectClauses,
        variables: &mut dyn ManageVars,
    ) -> Encoded {
        let limit = limit - terms.iter().map(|term| term.1.min(0)).sum::<i64>();
        let weighted = terms.iter().filter(|term| term.1 != 0);
        let mut weighted: Vec<_> =
            weighted.map(|&(v, by)| (literal(v, by > 0), by.unsigned_abs() as usize)).collect();
        weighted.sort_unstable_by_key(|&(lit, weight)| (weight, lit));
        self.weighted(&weighted, limit, &[], to, variables)
    }

    /// Unless one of `excuses` holds, the weights of the true literals add up to at most `limit`.
    /// The lightest come first.
    fn weighted(
        &mut self,
        terms: &[(Lit, usize)],
        limit: i64,
        excuses: &[Lit],
        to: &mut impl CollectClauses,
        variables: &mut dyn ManageVars,
    ) -> Encoded {
        let Ok(most) = usize::try_from(limit) else { return to.add_clause(Clause::from(excuses)) };
        let total: usize = terms.iter().map(|term| term.1).sum();
        let Some((&(last, heaviest), rest)) = terms.split_last().filter(|_| total > most) else {
            return Ok(());
        };
        let lightest = terms[0].1;
        let lits = || terms.iter().map(|term| term.0).collect::<Vec<_>>();
        let switches = terms.iter().rev().take_while(|term| term.1 > lightest).count();
        let size = terms.len().saturating_mul((most / lightest).min((total - most) / lightest + 1));
        if total - lightest <= most {
            return to.add_clause(
                lits().into_iter().map(|lit| !lit).chain(excuses.iter().copied()).collect(),
            );
        } else if (1..=MAX_SWITCHES).contains(&switches) {
            self.weighted(rest, limit, excuses, to, variables)?;
            return self.weighted(
                rest,
                limit - heaviest as i64,
                &[excuses, &[!last]].concat(),
                to,
                variables,
            );
        } else if switches == 0 && size <= MAX_TOTALIZER {
            return self.count(lits(), most / lightest, excuses, to, variables);
        }
        if terms.len().saturating_mul(most).saturating_mul(most.isqrt().max(1)) > MAX_TOTALIZER {
            if !self.adders.contains_key(terms) {
                self.adders.insert(terms.to_vec(), Adder::new(terms, to, variables)?);
            }
            return self.adders[terms].at_most(most, excuses, to);
        }
        let totalizer = self
            .totalizers
            .entry(terms.to_vec())
            .or_insert_with(|| terms.iter().copied().collect());
        pb::BoundUpperIncremental::encode_ub_change(totalizer, most..=most, to, variables)?;
        let units = pb::BoundUpper::enforce_ub(totalizer, most).expect("the bound is encoded");
        to.extend_clauses(
            units.into_iter().map(|unit| excuses.iter().copied().chain([unit]).collect()),
        )
    }

    /// Unless one of `excuses` holds, at most so many of `lits` do.
    fn count(
        &mut self,
        lits: Vec<Lit>,
        most: usize,
        excuses: &[Lit],
        to: &mut impl CollectClauses,
        variables: &mut dyn ManageVars,
    ) -> Encoded {
        let chosen = (most + 1).min(lits.len() - most - 1);
        let subsets = (0..chosen).try_fold(1, |ways, at| {
            Some(ways * (lits.len() - at) / (at + 1)).filter(|&w| w <= MAX_SPELLED_OUT)
        });
        if most == 0 || subsets.is_some() {
            return each_subset(&lits, most + 1, &mut excuses.to_vec(), to);
        } else if most == 1 && excuses.is_empty() {
            return Ladder::from(lits).encode(to, variables);
        }
        // A row and its opposite share one totalizer.
        let is_opposite = lits[0].is_neg();
        let least = lits.len() - most;
        let key: Vec<Lit> =
            lits.into_iter().map(|lit| if is_opposite { !lit } else { lit }).collect();
        let totalizer =
            self.counts.entry(key).or_insert_with_key(|key| Totalizer::from(key.clone()));
        let units = if is_opposite {
            totalizer.encode_lb_change(least..=least, to, variables)?;
            totalizer.enforce_lb(least).expect("the bound is encoded")
        } else {
            totalizer.encode_ub_change(most..=most, to, variables)?;
            totalizer.enforce_ub(most).expect("the bound is encoded")
        };
        to.extend_clauses(
            units.into_iter().map(|unit| excuses.iter().copied().chain([unit]).collect()),
        )
    }
}

/// For each `size` of `lits`, the clause of `start` and their negations.
fn each_subset(
    lits: &[Lit],
    size: usize,
    start: &mut Vec<Lit>,
    to: &mut impl CollectClauses,
) -> Encoded {
    if size == 0 {
        return to.add_clause(Clause::from(&start[..]));
    }
    for first in 0..=lits.len() - size {
        start.push(!lits[first]);
        each_subset(&lits[first + 1..], size - 1, start, to)?;
        start.pop();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::Clauses;
    use super::*;
    use crate::kernel::control::Control;
    use crate::problem::effort::Effort;
    use crate::problem::ilp::Ilp;
    use crate::problem::ilp::Matrix;
    use crate::testing::random;

    /// Each row is tightened twice, as the objective's is, and then tried on some assignments.
    #[test]
    fn every_encoding_allows_just_what_its_row_does() {
        let control = Control::new();
        for seed in random::seeds(300) {
            let mut dice = fastrand::Rng::with_seed(seed);
            let effort = &mut Effort::unlimited(&control);
            let variables = dice.usize(1..16);
            let heaviest = [1, 1, 3, 40, 1_000_000_000][dice.usize(..5)];
            let mut factor =
                || [-1, 1][dice.usize(..2)] * if dice.bool() { 1 } else { dice.i64(1..=heaviest) };
            let terms: Vec<_> =
                (0..variables as Variable).map(|variable| (variable, factor())).collect();
            let matrix = Matrix::new(&Ilp { variables, ..Ilp::default() });
            let mut clauses = Clauses::new(&matrix, &[], variables, effort).unwrap();
            let total =
                |set: u32| terms.iter().map(|&(v, by)| by * i64::from(set >> v & 1)).sum::<i64>();
            let mut limit = i64::MAX;
            for _ in 0..3 {
                limit = limit.min(total(dice.u32(..)) - dice.i64(0..2));
                clauses.require(&terms, limit, effort).unwrap();
                for set in (0..30).map(|_| dice.u32(..)) {
                    let assumed: Vec<_> =
                        terms.iter().map(|&(v, _)| literal(v, set >> v & 1 == 1)).collect();
                    let is_allowed = clauses.solve(&assumed, effort).unwrap().is_some();
                    assert_eq!(is_allowed, total(set) <= limit, "{terms:?} <= {limit} at {set:b}");
                }
            }
        }
    }
}
