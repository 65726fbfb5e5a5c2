//! The engines' LP search on a view, with a record of each step that a proof needs.

use std::sync::{Arc, Mutex};

use super::premises::View;
use super::simplex::{Rounded, is_dense, scale, with_method_for};
use crate::kernel::error::Result;
use crate::kernel::formula::{Literal, Terms, Variable};
use crate::problem::effort::{Attempt, Effort};
use crate::problem::instance::Map;
use crate::run::parallel::lock;
use crate::search::cube::{Cube, Walker};
use crate::search::linear::{
    Bound, BranchAndBound, Decision, Dense, Domains, Incumbent, Matrix, Multipliers, Simplex,
};

pub enum Step {
    /// The assumption times `scale`, and these rows with their limits and prices, add up to a row that
    /// ends the node or fixes variables.
    Sum { scale: i128, rows: Vec<(usize, i64, i128)> },
    /// The search takes the first of two cases.
    Branch(Decision),
    /// After these decisions, the second case also skips the image of `variable` under this map.
    Orbit { decisions: Vec<Decision>, variable: Variable, map: u32 },
    /// That first case has no solution of use.
    Backtrack,
    /// The search starts on the cube with this number.
    Enter(usize),
    /// That cube has none either.
    Leave,
}

/// What the search has done since it was last asked.
pub struct Record {
    pub steps: Vec<Step>,
    /// A solution is of use if it costs less than this.
    pub least: i64,
    /// The last one of use, as the formula's variables.
    pub better: Option<Vec<Variable>>,
}

struct Recorder(Arc<View>, Arc<Mutex<Record>>);

impl Incumbent for Recorder {
    fn to_beat(&self) -> i64 {
        -lock(&self.1).least
    }

    fn candidate(&self, ones: &[Variable], _: bool) -> Result<()> {
        if let Some(score) = self.0.ilp.score(ones).filter(|&score| score > self.to_beat()) {
            let record = &mut lock(&self.1);
            record.least = -score;
            record.better = Some(ones.iter().map(|&one| self.0.variables[one as usize]).collect());
        }
        Ok(())
    }

    fn note_bound(&self, bound: &Bound, multipliers: &Multipliers, domains: &Domains) {
        if bound.is_of_use(self.to_beat()) {
            let (scale, rows) = bound.factors(multipliers);
            let rows = rows.into_iter().map(|(row, by)| (row, domains.limit(row), by)).collect();
            lock(&self.1).steps.push(Step::Sum { scale, rows });
        }
    }

    fn note_branch(&self, first: Decision, decisions: &[Decision], group: &[&Map]) {
        let steps = &mut lock(&self.1).steps;
        if let Decision::Fix(variable, _) = first {
            let mut images = vec![variable as Variable];
            let variable = variable as Variable;
            for map in group {
                if !images.contains(&map.of(variable)) {
                    images.push(map.of(variable));
                    steps.push(Step::Orbit {
                        decisions: decisions.to_vec(),
                        variable,
                        map: map.place,
                    });
                }
            }
        }
        steps.push(Step::Branch(first));
    }

    fn note_backtrack(&self) {
        lock(&self.1).steps.push(Step::Backtrack);
    }
}

pub struct Walk<'a> {
    pub view: Arc<View>,
    walker: Box<dyn Walker + 'a>,
    pub record: Arc<Mutex<Record>>,
    /// The sums that it may branch on, which are the rows after the view's.
    pub splits: Vec<Terms>,
    /// The cubes that are left with their numbers, the next one last, and whether it is within one.
    cubes: Vec<(usize, Cube)>,
    is_inside: bool,
}

impl<'a> Walk<'a> {
    /// Looks for solutions that cost less than `least`, within these `cubes` of open variables.
    pub fn new(
        view: &Arc<View>,
        least: i64,
        maps: &'a [Map],
        cubes: &[Vec<Literal>],
        effort: &mut Effort,
    ) -> Attempt<Walk<'a>> {
        let record = Arc::new(Mutex::new(Record { steps: Vec::new(), least, better: None }));
        let mut matrix = Matrix::new(&view.ilp);
        let recorder = Recorder(view.clone(), record.clone());
        if !is_dense(&view.ilp) {
            crate::search::linear::add_splits(&mut matrix, &view.ilp);
        }
        let splits = matrix.rows[view.lemmas.len()..].to_vec();
        // A symmetry need not keep the variable that stands for a branch on a sum.
        let maps = if splits.is_empty() { maps } else { &[] };
        let walker = with_method_for(&view.ilp, || match is_dense(&view.ilp) {
            true => start((matrix, Dense::default()), maps, recorder, effort),
            #[cfg(feature = "highs")]
            false => {
                let method = crate::search::highs::Sparse::new(&matrix, effort.control)?;
                start((matrix, method), maps, recorder, effort)
            }
            #[cfg(not(feature = "highs"))]
            false => Err(crate::problem::effort::Halt::declined(
                "the LP is too large for a build without HiGHS",
            )),
        })?;
        let cube = |literals: &Vec<Literal>| {
            let with = |value| literals.iter().filter(move |one| one.value == value);
            let [ones, zeros] = [true, false]
                .map(|value| with(value).filter_map(|one| view.place(one.variable)).collect());
            Cube::new(ones, zeros, &Vec::from_iter(maps), 1.0)
        };
        let cubes = cubes.iter().map(cube).enumerate().rev().collect();
        Ok(Walk { view: view.clone(), walker, record, splits, cubes, is_inside: false })
    }

    /// Searches on. If that ends, no solution costs less than the record's `least`.
    pub fn advance(&mut self, effort: &mut Effort) -> Attempt<()> {
        with_method_for(&self.view.clone().ilp, || {
            loop {
                if self.is_inside {
                    self.walker.explore(effort)?;
                    lock(&self.record).steps.push(Step::Leave);
                }
                self.is_inside = false;
                let Some((number, cube)) = self.cubes.pop() else { return Ok(()) };
                lock(&self.record).steps.push(Step::Enter(number));
                self.walker.enter(&cube, effort)?;
                self.is_inside = true;
            }
        })
    }

    pub fn take_steps(&self) -> Vec<Step> {
        std::mem::take(&mut lock(&self.record).steps)
    }
}

fn start<'a, S: Simplex<Basis: Send> + Send + 'a>(
    (matrix, method): (Matrix, S),
    maps: &'a [Map],
    recorder: Recorder,
    effort: &mut Effort,
) -> Attempt<Box<dyn Walker + 'a>> {
    let method = Rounded(method, scale(&matrix));
    let leads = recorder.0.leads.clone();
    Ok(Box::new(BranchAndBound::new((matrix, method), leads, maps, recorder, effort)?))
}
