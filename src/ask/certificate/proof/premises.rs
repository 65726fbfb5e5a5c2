//! The rows that the LP works on: the formula's, and stronger ones that can be derived.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::claim::{Lemma, Reason};
use super::{cliques, crossings, lines, rides, swaps};
use crate::engines::leads;
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::kernel::formula::{Formula, Terms, Variable};
use crate::problem::geometry::{Geometry, Slot};
use crate::problem::ilp::{self, Comparison, Family, Ilp};
use crate::problem::ilp::{Domains, Matrix};
use crate::problem::lower;

#[derive(Clone)]
pub struct Premises {
    pub lemmas: Vec<Arc<Lemma>>,
    /// Those of them that only some best board obeys.
    pub swaps: Vec<Arc<Lemma>>,
    /// For each variable, the value that propagation gives it.
    pub fixed: Vec<Option<bool>>,
    /// For each variable of a piece, whether the search branches on it first.
    leads: Vec<bool>,
}

/// Some of the premises as an ILP on some of the variables. Its score is a negated cost.
pub struct View {
    pub ilp: Ilp,
    /// One for each row.
    pub lemmas: Vec<Arc<Lemma>>,
    /// The formula's variable for each of the ILP's, in rising order.
    pub variables: Vec<Variable>,
    pub leads: Vec<bool>,
}

/// The formula's variable for a slot.
pub fn variable_of(formula: &Formula, geometry: &Geometry, slot: Slot) -> Variable {
    formula.holds(geometry.piece_of(slot), geometry.cell_of(slot)).variable
}

impl Premises {
    pub fn new(formula: &Formula, control: &Control) -> Result<Premises> {
        let geometry = &Geometry::new(lower(formula.model)?);
        let swaps = swaps::find(formula, &geometry.problem);
        let bans = swaps.iter().filter(|lemma| lemma.row.least == 0);
        let banned: FxHashSet<Variable> =
            bans.flat_map(|lemma| &lemma.row.terms).map(|term| term.0).collect();
        let variable = |slot| variable_of(formula, geometry, slot);
        let wanted = |slot| Some(variable(slot)).filter(|variable| !banned.contains(variable));
        let (mut lemmas, is_implied) = cliques::find(formula, geometry, wanted, control)?;
        let given =
            (1..).zip(&formula.circuit.rows).zip(is_implied).filter(|(_, is_implied)| !is_implied);
        lemmas.extend(given.map(|((id, row), _)| Lemma::new(row.clone(), Reason::Given(id))));
        lemmas.extend(swaps.iter().cloned());

        let mut leading = vec![false; formula.piece_variables() as usize];
        for (slot, leads) in (0..).zip(leads(geometry)) {
            leading[variable(slot) as usize] = leads;
        }
        let count = formula.circuit.variables as usize;
        let mut premises = Premises { lemmas, swaps, fixed: vec![None; count], leads: leading };
        // Cliques propagate no more than their pairs, so VeriPB finds these values by itself.
        if let Some(domains) = Domains::new(&Matrix::new(&premises.view(&[], |_| true).ilp)) {
            premises.fixed = (0..count).map(|variable| domains.value(variable)).collect();
        }
        premises.lemmas.extend(lines::find(formula, geometry));
        premises.lemmas.extend(rides::find(formula, geometry, control)?);
        premises.lemmas.extend(crossings::find(formula, &geometry.problem));
        control.proceed()?;
        Ok(premises)
    }

    /// What the premises say of the open variables that are `inside`, whatever the others are.
    /// `cost` has none of those others.
    pub fn view(&self, cost: &[(Variable, i64)], inside: impl Fn(Variable) -> bool) -> View {
        let is_kept =
            |&variable: &Variable| self.fixed[variable as usize].is_none() && inside(variable);
        let variables: Vec<Variable> = (0..self.fixed.len() as Variable).filter(is_kept).collect();
        let mut places = vec![None; self.fixed.len()];
        for (place, &variable) in (0..).zip(&variables) {
            places[variable as usize] = Some(place);
        }
        // The negated terms that are kept, and the most that the others add up to.
        let split = |terms: &[(Variable, i64)]| {
            let mut kept = Terms::new();
            let mut others = 0;
            for &(variable, by) in terms {
                match places[variable as usize] {
                    Some(place) => kept.push((place, -by)),
                    None => {
                        others += by * i64::from(self.fixed[variable as usize].unwrap_or(by > 0))
                    }
                }
            }
            (kept, others)
        };

        let mut family = Family::new("premises");
        let mut lemmas = Vec::new();
        let mut known = FxHashSet::default();
        for lemma in &self.lemmas {
            let (terms, others) = split(&lemma.row.terms);
            let limit = others - lemma.row.least;
            if crate::kernel::formula::extremes(&terms).1 > limit
                && known.insert((terms.clone(), limit))
            {
                family.push(ilp::Row::new(&terms, Comparison::AtMost, limit));
                lemmas.push(lemma.clone());
            }
        }
        let (terms, fixed) = split(cost);
        let objective = ilp::Sum { terms, constant: -fixed };
        let leads = variables
            .iter()
            .map_while(|&variable| self.leads.get(variable as usize).copied())
            .collect();
        View {
            ilp: Ilp { variables: variables.len(), objective, families: vec![family] },
            lemmas,
            variables,
            leads,
        }
    }
}

impl View {
    /// The ILP's variable for one of the formula's.
    pub fn place(&self, variable: Variable) -> Option<Variable> {
        self.variables.binary_search(&variable).ok().map(|place| place as Variable)
    }
}
