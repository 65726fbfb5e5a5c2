//! A general solver that the caller brings, in place of the built-in HiGHS.
//!
//! The playground uses this for HiGHS's build for browsers. Every solution is checked, but an
//! "optimal" or an "infeasible" is believed as that of HiGHS is: wherever the ILP's factors are small.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Event, Job, Order, Relaxation, Run};
use crate::problem::effort::MILLISECOND;
use crate::problem::ilp::{LinearConstraint, Row, ones};

/// What [`Options::with_solver`](crate::Options::with_solver) takes. It is called on the thread that does the work.
pub trait Solver: Send + Sync {
    /// Solves `problem` with a gap of zero, or stops at one of its limits.
    fn solve(&self, problem: &Problem) -> Outcome;
}

/// To maximise a sum of variables that lie from 0 to 1.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Problem<'a> {
    /// The factor of each variable in that sum.
    pub objective: Vec<i64>,
    /// The rows.
    pub constraints: Vec<LinearConstraint<'a>>,
    /// Whether the variables must be whole.
    pub is_binary: bool,
    /// Whether it may be presolved. A run that has gone wrong is repeated without.
    pub presolve: bool,
    /// The seed of the solver's random choices.
    pub seed: u64,
    /// The time limit.
    pub seconds: Option<f64>,
    /// The limit on the nodes of the search tree.
    pub most_nodes: Option<i32>,
}

/// What a solver has come to.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It has proved that no solution is better.
    Optimal {
        /// The value of the sum.
        objective: f64,
        /// That of each variable.
        values: Vec<f64>,
        /// Unless the problem is binary: for each row, what the sum gains when its limit rises by 1.
        duals: Vec<f64>,
        /// The size of the search tree.
        nodes: u64,
    },
    /// It has proved that there is no solution.
    Infeasible,
    /// It has met a limit, perhaps with a solution.
    Stopped(Option<Vec<f64>>),
    /// It has gone wrong, for this reason.
    Failed(String),
}

/// The least time that a run gets, since much of a shorter one would go on starting it.
const LEAST_WORK: u64 = 100 * MILLISECOND;

pub(crate) struct Adapter(pub Arc<dyn Solver>);

impl super::Solver for Adapter {
    fn start(&self, job: Job) -> Box<dyn Run> {
        Box::new(Restarts {
            solver: self.0.clone(),
            job,
            saved: 0,
            spent: 0,
            events: VecDeque::new(),
        })
    }
}

/// Such a solver cannot pause. So its slices are saved up, and it starts afresh whenever they
/// come to twice what its last run had.
struct Restarts {
    solver: Arc<dyn Solver>,
    job: Job,
    saved: u64,
    spent: u64,
    events: VecDeque<Event>,
}

impl Run for Restarts {
    fn tell(&mut self, order: Order) {
        let Order::Work(work) = order else { return };
        self.saved = self.saved.saturating_add(work);
        let mut has_ended = false;
        if self.saved >= LEAST_WORK.max(self.spent.saturating_mul(2)) {
            self.spent = std::mem::take(&mut self.saved);
            has_ended = self.run(Some(self.spent as f64 / (1_000 * MILLISECOND) as f64));
        }
        if !has_ended {
            self.events.push_back(Event::Paused(work));
        }
    }

    fn hear(&mut self) -> Option<Event> {
        if !self.job.binary && !self.run(None) {
            return Some(Event::Stopped);
        }
        self.events.pop_front()
    }
}

impl Restarts {
    /// Whether the job has ended.
    fn run(&mut self, seconds: Option<f64>) -> bool {
        let Job { ilp, binary, presolve, seed, most_nodes, .. } = &self.job;
        let mut objective = vec![0; ilp.variables];
        for &(variable, by) in &ilp.objective.terms {
            objective[variable as usize] = by;
        }
        let problem = Problem {
            objective,
            constraints: ilp.rows().map(Row::constraint).collect(),
            is_binary: *binary,
            presolve: *presolve,
            seed: *seed,
            seconds: seconds.into_iter().chain(self.job.seconds).reduce(f64::min),
            most_nodes: *most_nodes,
        };
        let rows = problem.constraints.len();
        let outcome = match ilp.variables {
            _ if self.job.has_false_row() => Outcome::Infeasible,
            0 => Outcome::Optimal {
                objective: 0.0,
                values: Vec::new(),
                duals: vec![0.0; rows],
                nodes: 0,
            },
            _ => self.solver.solve(&problem),
        };
        self.events.push_back(match outcome {
            Outcome::Optimal { values, .. } | Outcome::Stopped(Some(values))
                if values.len() != ilp.variables =>
            {
                Event::Failed("its solution has the wrong length".into())
            }
            Outcome::Optimal { objective, values, nodes, .. } if *binary => {
                Event::Optimal { ones: ones(&values), objective, nodes }
            }
            Outcome::Optimal { duals, .. } if duals.len() != rows => {
                Event::Failed("its duals have the wrong length".into())
            }
            Outcome::Optimal { objective, values, duals, .. } => Event::Relaxed(Relaxation {
                score: objective + ilp.objective.constant as f64,
                values,
                duals,
            }),
            Outcome::Infeasible => Event::Infeasible { nodes: 0 },
            Outcome::Failed(reason) => Event::Failed(reason),
            Outcome::Stopped(values) => {
                if *binary && let Some(values) = values {
                    self.events.extend([Event::Solution(ones(&values))]);
                }
                // With a limit on its nodes, a longer run would get no further.
                self.events.extend(most_nodes.map(|_| Event::Stopped));
                return most_nodes.is_some();
            }
        });
        true
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::engines::options::EngineChoice;
    use crate::testing::{bundled, on_one_thread};

    /// Tries every solution, but only once it is given a second. It notes each time limit.
    struct Slow(Arc<Mutex<Vec<f64>>>);

    impl Solver for Slow {
        fn solve(&self, problem: &Problem) -> Outcome {
            self.0.lock().unwrap().extend(problem.seconds);
            if problem.seconds.is_some_and(|seconds| seconds < 1.0) {
                return Outcome::Stopped(None);
            }
            let total = |set: u32, terms: &[(u32, i64)]| {
                terms.iter().map(|term| i64::from(set >> term.0 & 1) * term.1).sum()
            };
            let holds = |&set: &u32| {
                let within = |row: &LinearConstraint| {
                    (row.lower.unwrap_or(i64::MIN)..=row.upper.unwrap_or(i64::MAX))
                        .contains(&total(set, row.terms))
                };
                problem.constraints.iter().all(within)
            };
            let objective = Vec::from_iter((0..).zip(problem.objective.iter().copied()));
            let Some(best) =
                (0..1 << objective.len()).filter(holds).max_by_key(|&set| total(set, &objective))
            else {
                return Outcome::Infeasible;
            };
            let values = objective.iter().map(|term| f64::from(best >> term.0 & 1)).collect();
            Outcome::Optimal {
                objective: total(best, &objective) as f64,
                values,
                duals: Vec::new(),
                nodes: 1,
            }
        }
    }

    #[test]
    fn a_solver_that_cannot_pause_gets_at_least_twice_the_time_at_each_start() {
        let limits = Arc::default();
        let mut options = on_one_thread().with_solver(Slow(Arc::clone(&limits)));
        options.engine = EngineChoice::Highs;
        options.without = Vec::from_iter("safe".parse());
        let solution = crate::solve(&bundled("queen-domination", &[("n", 4)]), &options).unwrap();
        assert_eq!(
            (solution.value(), solution.proved_by),
            (Some(&crate::kernel::model::whole(2)), Some("highs"))
        );
        let limits = limits.lock().unwrap();
        assert!(limits.len() > 1 && limits.is_sorted_by(|a, b| 2.0 * a <= *b), "{limits:?}");
    }
}
