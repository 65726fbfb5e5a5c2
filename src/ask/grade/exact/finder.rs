//! Finds a solution of some rows, or proves that there is none.
//!
//! Branch and bound on the LP is good at counting, and clause learning at logic, so they take turns.
//! Both are exact.

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::logic::Logic;
use crate::kernel::control::Control;
use crate::kernel::error::{Error, Result};
use crate::kernel::formula::{Row, Variable};
use crate::problem::effort::{Attempt, Effort, Halt, MILLISECOND};
use crate::problem::ilp::{self, Comparison, Family, Ilp, Sum};
#[cfg(feature = "sat")]
use crate::search::clauses::Clauses;
use crate::search::cube::{Cube, Walker};
use crate::search::linear::{BranchAndBound, Dense, Incumbent, Matrix, Simplex};

/// The variables that are 1, if there is a solution.
type Outcome = Option<Vec<Variable>>;
type Method<'a> = Box<dyn FnMut(&mut Effort) -> Attempt<Outcome> + 'a>;

pub struct Finder<'a> {
    /// Only gates may be added to it.
    pub logic: Logic,
    control: &'a Control,
    /// What has been learnt of the logic while it had so many variables.
    #[cfg(feature = "sat")]
    clauses: Option<(Clauses, Variable)>,
    /// The method that answered last, which goes first.
    leader: usize,
}

/// The variables that are 1 in a solution of `rows`, if there is one.
pub fn solution(rows: impl IntoIterator<Item = Row>, control: &Control) -> Result<Outcome> {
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
        for term in row.terms.iter_mut() {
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
            leader: 0,
        }
    }

    /// The values of a solution of the logic, `extra` and `goal`. The search steers towards a large
    /// sum in `goal`. Gates that none of these rows needs may have any value.
    pub fn find(&mut self, extra: &[Row], goal: &Row) -> Result<Option<Vec<bool>>> {
        self.control.proceed()?;
        let logic = &self.logic;
        let extra = &[std::slice::from_ref(goal), extra].concat();
        let mut methods = [
            branching(logic, extra),
            #[cfg(feature = "sat")]
            learning(logic, extra, &mut self.clauses),
        ];
        let mut slice = MILLISECOND;
        let mut refusals = vec![false; methods.len()];
        while refusals.contains(&false) {
            for turn in (0..methods.len())
                .map(|turn| (turn + self.leader) % refusals.len())
                .collect::<Vec<_>>()
            {
                match (!refusals[turn])
                    .then(|| methods[turn](&mut Effort::new(slice, self.control)))
                {
                    Some(Ok(outcome)) => {
                        self.leader = turn;
                        return Ok(outcome.map(|ones| values(logic, &ones)));
                    }
                    Some(Err(Halt::Failed(error))) => return Err(error),
                    Some(Err(Halt::Declined(_))) => refusals[turn] = true,
                    Some(Err(Halt::OutOfWork { .. } | Halt::Busy)) | None => {}
                }
            }
            slice = slice.saturating_mul(2);
        }
        Err(Error::input("the program is too large to grade", "use a smaller board"))
    }
}

fn values(logic: &Logic, ones: &[Variable]) -> Vec<bool> {
    let mut values = vec![false; logic.variables as usize];
    for &variable in ones.iter() {
        values[variable as usize] = true;
    }
    values
}

/// Ends the search at its first solution.
struct First {
    ilp: Ilp,
    least: i64,
    found: Arc<OnceLock<Vec<Variable>>>,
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
fn branching<'a>(logic: &'a Logic, extra: &'a [Row]) -> Method<'a> {
    let found = Arc::new(OnceLock::new());
    let mut search = None;
    let mut old_numbers = IndexSet::default();
    Box::new(move |effort| {
        if search.is_none() {
            let (rows, variables) = renumbered(logic.rows_for(extra));
            let goal = &rows[logic.rows.len()];
            let mut family = Family::new("rows");
            for Row { terms, least } in &rows {
                family.push(ilp::Row { terms, comparison: Comparison::AtLeast, limit: *least });
            }
            let objective = Sum { terms: goal.terms.clone(), constant: 0 };
            let ilp = Ilp { variables: variables.len().max(1), objective, families: vec![family] };
            search = Some(start(First { ilp, least: goal.least, found: found.clone() }, effort)?);
            old_numbers = variables;
        }
        for search in search.iter_mut() {
            search(effort)?;
        }
        let old = |&variable: &Variable| old_numbers.get_index(variable as usize).copied();
        Ok(found.get().map(|ones| ones.iter().filter_map(old).collect()))
    })
}

type Search = Box<dyn FnMut(&mut Effort) -> Attempt<()>>;

fn start(first: First, effort: &mut Effort) -> Attempt<Search> {
    let variables = first.ilp.variables as u64;
    let matrix = Matrix::new(&first.ilp);
    #[cfg(feature = "highs")]
    if !Dense::suits(&first.ilp) {
        use crate::search::highs::{Sparse, on_a_new_thread};
        effort.admit(5_000 * first.ilp.nonzeros() as u64)?;
        let simplex = Sparse::new(&matrix, effort.control)?;
        let mut search = on_a_new_thread(|| rooted((matrix, simplex), first, effort))?;
        return Ok(Box::new(move |effort| on_a_new_thread(|| search.explore(effort))));
    }
    crate::problem::effort::require(
        variables <= Dense::MAX_VARIABLES as u64,
        "the tableau is too large",
    )?;
    effort.admit(variables.pow(3) / 8)?;
    let mut search = rooted((matrix, Dense::default()), first, effort)?;
    Ok(Box::new(move |effort| search.explore(effort)))
}

fn rooted<S: Simplex<Basis: Send> + Send>(
    lp: (Matrix, S),
    first: First,
    effort: &mut Effort,
) -> Result<BranchAndBound<'static, S, First>> {
    let mut search = BranchAndBound::new(lp, vec![false; first.ilp.variables], &[], first, effort)?;
    search.enter(&Cube::root(&[]), effort)?;
    Ok(search)
}

/// The rows of `extra` hold under an assumption, so that the clauses serve the next question too.
#[cfg(feature = "sat")]
fn learning<'a>(
    logic: &'a Logic,
    extra: &'a [Row],
    kept: &'a mut Option<(Clauses, Variable)>,
) -> Method<'a> {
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
            for row in extra.iter() {
                require(clauses, &row.unless(&[off]), control)?;
            }
        }
        let outcome = clauses.solve(assumption.as_slice(), effort)?;
        assumption.iter().try_for_each(|&switch| clauses.add(&[!switch])).map(|()| outcome)
    })
}
