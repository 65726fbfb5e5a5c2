//! Finds a solution of some rows, or proves that there is none.
//!
//! Branch and bound on the LP is good at counting, and clause learning at logic, so they take turns.
//! Both are exact.

use std::sync::OnceLock;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::logic::Logic;
use crate::kernel::control::Control;
use crate::kernel::error::{Error, Result};
use crate::kernel::formula::{Row, Variable};
use crate::problem::effort::{Attempt, Effort};
use crate::problem::ilp::Matrix;
use crate::problem::ilp::{self, Comparison, Family, Ilp, Sum};
use crate::run::schedule::{Finish, Runner, Work, once_started, race};
#[cfg(feature = "sat")]
use crate::search::clauses::Clauses;
use crate::search::cube::{Cube, Walker};
use crate::search::linear::Method;
use crate::search::linear::{BranchAndBound, Incumbent};

/// The variables that are 1, if there is a solution.
type Ones = Option<Vec<Variable>>;

/// How much more time the method gets that answered last.
const LEAD: f64 = 2.0;

pub struct Finder<'a> {
    /// Only gates may be added to it.
    pub logic: Logic,
    control: &'a Control,
    /// What has been learnt of the logic while it had so many variables.
    #[cfg(feature = "sat")]
    clauses: Option<(Clauses, Variable)>,
    /// The method that answered last, which goes first.
    leader: &'static str,
}

/// The variables that are 1 in a solution of `rows`, if there is one.
pub fn solution(rows: impl IntoIterator<Item = Row>, control: &Control) -> Result<Ones> {
    let (rows, variables) = renumbered(rows);
    let mut logic = Logic::with_variables(variables.len() as Variable);
    logic.rows = rows;
    let values = Finder::new(logic, control).find(&[], &Row::at_least(0, []))?;
    let ones = |values: Vec<bool>| {
        variables.iter().zip(values).filter(|one| one.1).map(|one| *one.0).collect()
    };
    Ok(values.map(ones))
}

/// `rows` with their variables numbered from 0, and the old number of each.
fn renumbered(
    rows: impl IntoIterator<Item = Row>,
) -> (Vec<Row>, IndexSet<Variable, FxBuildHasher>) {
    let mut variables = IndexSet::default();
    let renumber = |mut row: Row| {
        for term in &mut row.terms {
            term.0 = variables.insert_full(term.0).0 as Variable;
        }
        row.terms.sort_unstable();
        row
    };
    (rows.into_iter().map(renumber).collect(), variables)
}

impl<'a> Finder<'a> {
    pub fn new(logic: Logic, control: &'a Control) -> Finder<'a> {
        Finder {
            logic,
            control,
            #[cfg(feature = "sat")]
            clauses: None,
            leader: "branching",
        }
    }

    /// The values of a solution of the logic, `extra` and `goal`. The search steers towards a large
    /// sum in `goal`. Gates that none of these rows needs may have any value.
    pub fn find(&mut self, extra: &[Row], goal: &Row) -> Result<Option<Vec<bool>>> {
        self.control.proceed()?;
        let logic = &self.logic;
        let extra = &[std::slice::from_ref(goal), extra].concat();
        let runner = |name, work| Runner {
            name,
            weight: if name == self.leader { LEAD } else { 1.0 },
            work,
        };
        let runners = vec![
            runner("branching", once_started(move |effort| branching(logic, extra, effort))),
            #[cfg(feature = "sat")]
            runner("learning", learning(logic, extra, &mut self.clauses)),
        ];
        let Finish::Won(winner, ones) = race(runners, 1, self.control)? else {
            self.control.proceed()?;
            return Err(Error::input("the program is too large to grade", "use a smaller board"));
        };
        self.leader = winner;
        Ok(ones.map(|ones| values(logic, &ones)))
    }
}

fn values(logic: &Logic, ones: &[Variable]) -> Vec<bool> {
    let mut values = vec![false; logic.variables as usize];
    for &variable in ones {
        values[variable as usize] = true;
    }
    values
}

/// Ends the search at its first solution.
struct First {
    ilp: Ilp,
    least: i64,
    found: OnceLock<Vec<Variable>>,
}

impl Incumbent for First {
    fn to_beat(&self) -> i64 {
        if self.found.get().is_some() { i64::MAX } else { self.least - 1 }
    }

    fn candidate(&self, ones: &[Variable], _: bool) -> Result<()> {
        if self.ilp.score(ones) >= Some(self.least) {
            self.found.get_or_init(|| ones.to_vec());
        }
        Ok(())
    }
}

/// The first of `extra` is the objective.
fn branching<'a>(logic: &Logic, extra: &[Row], effort: &mut Effort) -> Attempt<Work<'a, Ones>> {
    let (rows, old_numbers) = renumbered(logic.rows_for(extra));
    let goal = &rows[logic.rows.len()];
    let mut family = Family::new("rows");
    for Row { terms, least } in &rows {
        family.push(ilp::Row::new(terms, Comparison::AtLeast, *least));
    }
    let objective = Sum { terms: goal.terms.clone(), constant: 0 };
    let ilp = Ilp { variables: old_numbers.len().max(1), objective, families: vec![family] };
    let method = Method::for_ilp(&ilp, usize::MAX)?;
    let root_work = if method == Method::Dense {
        (ilp.variables as u64).pow(3) / 8
    } else {
        5_000 * ilp.nonzeros() as u64
    };
    effort.admit(root_work)?;

    let matrix = Matrix::new(&ilp);
    let leads = vec![false; ilp.variables];
    let first = First { ilp, least: goal.least, found: OnceLock::new() };
    let mut search = method.run(|| -> Result<_> {
        let simplex = method.simplex(&matrix, effort.control)?;
        let mut search = BranchAndBound::new((matrix, simplex), leads, &[], first, effort)?;
        search.enter(&Cube::root(&[]), effort)?;
        Ok(search)
    })?;
    Ok(Box::new(move |effort| {
        method.run(|| search.explore(effort))?;
        let old = |&variable: &Variable| old_numbers.get_index(variable as usize).copied();
        Ok(search.incumbent.found.get().map(|ones| ones.iter().filter_map(old).collect()))
    }))
}

/// The rows of `extra` hold under an assumption, so that the clauses serve the next question too.
#[cfg(feature = "sat")]
fn learning<'a>(
    logic: &'a Logic,
    extra: &'a [Row],
    kept: &'a mut Option<(Clauses, Variable)>,
) -> Work<'a, Ones> {
    fn require(clauses: &mut Clauses, row: &Row, control: &Control) -> Attempt<()> {
        let negated: Vec<_> = row.terms.iter().map(|&(variable, by)| (variable, -by)).collect();
        clauses.require(&negated, -row.least, &mut Effort::unlimited(control))
    }
    let mut assumption = None;
    Box::new(move |effort| {
        let control = effort.control;
        let count = logic.variables;
        let (clauses, _) = match kept.take().filter(|kept| kept.1 == count) {
            Some(known) => kept.insert(known),
            None => {
                let mut clauses = Clauses::empty(count as usize, count as usize)?;
                for row in logic.all_rows() {
                    require(&mut clauses, &row, control)?;
                }
                kept.insert((clauses, count))
            }
        };
        if assumption.is_none() {
            let switch = *assumption.insert(clauses.new_literal());
            let off = !crate::kernel::formula::Literal::of(switch.vidx32());
            for row in extra {
                require(clauses, &row.unless(&[off]), control)?;
            }
        }
        let outcome = clauses.solve(assumption.as_slice(), effort)?;
        if let Some(switch) = assumption {
            clauses.add(&[!switch])?;
        }
        Ok(outcome)
    })
}
