//! The engines' LP search on a view, with a record of each step that a proof needs.

use std::sync::{Arc, Mutex};

use super::premises::View;
use super::simplex::{MAX_DENSE, Rounded, scale};
use crate::kernel::error::Result;
use crate::kernel::formula::{Literal, Terms, Variable};
use crate::problem::effort::{Attempt, Effort};
use crate::problem::ilp::{Decision, Domains, Matrix};
use crate::problem::instance::Map;
use crate::run::parallel::lock;
use crate::search::cube::{Cube, Walker};
use crate::search::linear::Method;
use crate::search::linear::{Bound, BranchAndBound, Cut, Incumbent, Multipliers};

pub enum Step {
    /// The assumption times `scale`, and these rows with their limits and prices, add up to a row that
    /// ends the node or fixes variables.
    Sum { scale: i128, rows: Vec<(usize, i64, i128)> },
    /// The search makes these zero-half cuts. Those that are flagged become its next rows.
    Cuts(Vec<(Cut, bool)>),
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

    fn note_cuts(&self, cuts: &[(Cut, bool)]) {
        lock(&self.1).steps.push(Step::Cuts(cuts.to_vec()));
    }

    fn note_backtrack(&self) {
        lock(&self.1).steps.push(Step::Backtrack);
    }
}

pub struct RecordedSearch<'a> {
    pub view: Arc<View>,
    method: Method,
    walker: Box<dyn Walker + 'a>,
    pub record: Arc<Mutex<Record>>,
    /// The sums that it may branch on, which are the rows after the view's.
    pub splits: Vec<Terms>,
    /// The cubes that are left with their numbers, the next one last, and whether it is within one.
    cubes: Vec<(usize, Cube)>,
    is_inside: bool,
}

impl<'a> RecordedSearch<'a> {
    /// Looks for solutions that cost less than `least`, within these `cubes` of open variables.
    pub fn new(
        view: &Arc<View>,
        least: i64,
        maps: &'a [Map],
        cubes: &[Vec<Literal>],
        effort: &mut Effort,
    ) -> Attempt<RecordedSearch<'a>> {
        let record = Arc::new(Mutex::new(Record { steps: Vec::new(), least, better: None }));
        let mut matrix = Matrix::new(&view.ilp);
        let recorder = Recorder(view.clone(), record.clone());
        let method = Method::for_ilp(&view.ilp, MAX_DENSE)?;
        if method != Method::Dense {
            crate::search::linear::add_splits(&mut matrix, &view.ilp);
        }
        let splits = matrix.rows[view.lemmas.len()..].to_vec();
        // A symmetry need not keep the variable that stands for a branch on a sum.
        let maps = if splits.is_empty() { maps } else { &[] };
        let walker = method.run(|| {
            let simplex = Rounded(method.simplex(&matrix, effort.control)?, scale(&matrix));
            BranchAndBound::new((matrix, simplex), view.leads.clone(), maps, recorder, effort)
        })?;
        let walker =
            Box::new(if method == Method::Dense { walker.with_zero_half_cuts() } else { walker });
        let cube = |literals: &Vec<Literal>| {
            let mut decisions = Vec::new();
            for literal in literals {
                if let Some(place) = view.place(literal.variable) {
                    decisions.push(Decision::Fix(place as usize, literal.value));
                }
            }
            Cube { decisions, ..Cube::root(&Vec::from_iter(maps)) }
        };
        let cubes = cubes.iter().map(cube).enumerate().rev().collect();
        Ok(RecordedSearch {
            view: view.clone(),
            method,
            walker,
            record,
            splits,
            cubes,
            is_inside: false,
        })
    }

    /// Searches on. If that ends, no solution costs less than the record's `least`.
    pub fn advance(&mut self, effort: &mut Effort) -> Attempt<()> {
        self.method.run(|| {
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
