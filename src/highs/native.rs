//! One run of HiGHS: built with good_lp, and driven through the C interface, because good_lp's own
//! `solve` has no bound, no callbacks, and one status for every limit.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, TryRecvError};

use good_lp::solvers::highs::HighsProblem;
use good_lp::{Expression, ProblemVariables, SolverModel, variable};
use highs_sys as sys;

use super::exit;
use super::job::{Event, Job, Relaxation};
use crate::ilp::{Comparison, Variable};

type Outcome<T> = Result<T, String>;

/// Runs `job` on this thread, which must not have run HiGHS before. It stops when its bound is no
/// better than a score from `reached`, or when that closes.
pub fn run(job: &Job, reached: Receiver<i64>, send: &(dyn Fn(Event) + Sync)) {
    let state = Mutex::new(State { reached, best: i64::MIN, bound: i64::MAX });
    send(solve(&Watcher { job, send, state }).unwrap_or_else(Event::Failed));
}

/// HiGHS minimises the negated score, without its constant.
fn problem(job: &Job) -> HighsProblem {
    let mut variables = ProblemVariables::new();
    let kind = if job.binary { variable().binary() } else { variable().min(0).max(1) };
    let columns = variables.add_vector(kind, job.ilp.variables);
    let expression = |terms: &[(Variable, i64)]| {
        let mut sum = Expression::with_capacity(terms.len());
        terms.iter().for_each(|&(variable, by)| sum.add_mul(by as f64, columns[variable as usize]));
        sum
    };
    let mut problem =
        variables.minimise(-expression(&job.ilp.objective.terms)).using(good_lp::highs);
    for row in job.ilp.rows() {
        let (sum, limit) = (expression(row.terms), row.limit as f64);
        problem.add_constraint(match row.comparison {
            Comparison::AtMost => sum.leq(limit),
            Comparison::Equal => sum.eq(limit),
            Comparison::AtLeast => (-sum).leq(-limit),
        });
    }
    problem
}

fn solve(watcher: &Watcher) -> Outcome<Event> {
    let job = watcher.job;
    // This drops any option given to good_lp, so they are set afterwards.
    let mut model = problem(job).try_into_inner().map_err(|error| error.to_string())?;
    let seed = (job.seed % i32::MAX as u64) as i32;
    let settings = [
        model.try_set_option("mip_rel_gap", 0.0).is_ok(),
        model.try_set_option("threads", job.threads as i32).is_ok(),
        model.try_set_option("random_seed", seed).is_ok(),
        model.try_set_option("presolve", if job.presolve { "choose" } else { "off" }).is_ok(),
        model.try_set_option("time_limit", job.seconds.unwrap_or(f64::INFINITY)).is_ok(),
        model.try_set_option("mip_max_nodes", job.most_nodes.unwrap_or(i32::MAX)).is_ok(),
    ];
    if settings.contains(&false) {
        return Err("it refused an option".into());
    }

    let solver = Solver(model.as_mut_ptr());
    let status = solver.run(watcher)?;
    let nodes = || if job.binary { solver.nodes() } else { Ok(0) };
    match status {
        sys::MODEL_STATUS_OPTIMAL if job.binary => {
            let ones = ones(&solver.solution(job)?.0);
            let objective = -solver.real(c"objective_function_value")?;
            Ok(Event::Optimal { ones, objective, nodes: nodes()? })
        }
        sys::MODEL_STATUS_OPTIMAL => {
            let (values, duals) = solver.solution(job)?;
            let sign = |comparison| if comparison == Comparison::AtLeast { 1.0 } else { -1.0 };
            let duals =
                job.ilp.rows().zip(duals).map(|(row, dual)| sign(row.comparison) * dual).collect();
            let cost = solver.real(c"objective_function_value")?;
            let score = job.ilp.objective.constant as f64 - cost;
            Ok(Event::Relaxed(Relaxation { score, values, duals }))
        }
        // Every variable is bounded, so the objective is too.
        sys::MODEL_STATUS_INFEASIBLE | sys::MODEL_STATUS_UNBOUNDED_OR_INFEASIBLE => {
            Ok(Event::Infeasible { nodes: nodes()? })
        }
        // The limit on nodes has the last of these.
        sys::MODEL_STATUS_REACHED_TIME_LIMIT
        | sys::MODEL_STATUS_REACHED_INTERRUPT
        | sys::MODEL_STATUS_REACHED_SOLUTION_LIMIT => Ok(Event::Stopped),
        sys::MODEL_STATUS_REACHED_MEMORY_LIMIT => Ok(Event::OutOfMemory),
        other => Err(format!("it ended with model status {other}")),
    }
}

fn ones(values: &[f64]) -> Vec<Variable> {
    (0..).zip(values).filter(|(_, value)| **value > 0.5).map(|(variable, _)| variable).collect()
}

/// A HiGHS instance that outlives this value.
struct Solver(*mut c_void);

impl Solver {
    /// Solves, and gives the model status.
    fn run(&self, watcher: &Watcher) -> Outcome<sys::HighsInt> {
        let kinds: &[sys::HighsInt] = match watcher.job.binary {
            true => &[sys::kHighsCallbackMipImprovingSolution, sys::kHighsCallbackMipInterrupt],
            false => &[sys::kHighsCallbackSimplexInterrupt],
        };
        let data = std::ptr::from_ref(watcher).cast_mut().cast();
        // SAFETY: the instance is live, and calls back only within `Highs_run`, while `watcher` is borrowed.
        unsafe {
            succeeded(sys::Highs_setCallback(self.0, Some(callback), data))?;
            kinds.iter().try_for_each(|&kind| succeeded(sys::Highs_startCallback(self.0, kind)))?;
            let ran = succeeded(sys::Highs_run(self.0));
            match sys::Highs_getModelStatus(self.0) {
                status @ sys::MODEL_STATUS_REACHED_MEMORY_LIMIT => Ok(status),
                status => ran.map(|()| status),
            }
        }
    }

    fn real(&self, name: &CStr) -> Outcome<f64> {
        let mut value = 0.0;
        // SAFETY: the instance is live, and writes one number.
        succeeded(unsafe { sys::Highs_getDoubleInfoValue(self.0, name.as_ptr(), &mut value) })?;
        Ok(value)
    }

    fn nodes(&self) -> Outcome<u64> {
        let mut nodes = 0;
        // SAFETY: the instance is live, and writes one number.
        succeeded(unsafe {
            sys::Highs_getInt64InfoValue(self.0, c"mip_node_count".as_ptr(), &mut nodes)
        })?;
        Ok(nodes.max(0) as u64)
    }

    /// The columns' values, and for an LP the rows' duals.
    fn solution(&self, job: &Job) -> Outcome<(Vec<f64>, Vec<f64>)> {
        let mut values = vec![0.0; job.ilp.variables];
        let mut duals = vec![0.0; if job.binary { 0 } else { job.ilp.rows().count() }];
        let none = std::ptr::null_mut();
        let duals_out = if duals.is_empty() { none } else { duals.as_mut_ptr() };
        // SAFETY: the instance is live, each list is as long as it expects, and it skips null ones.
        succeeded(unsafe {
            sys::Highs_getSolution(self.0, values.as_mut_ptr(), none, none, duals_out)
        })?;
        Ok((values, duals))
    }
}

/// A warning is no failure: reaching a limit gives one.
fn succeeded(status: sys::HighsInt) -> Outcome<()> {
    if status == sys::STATUS_ERROR { Err("a call gave an error".into()) } else { Ok(()) }
}

/// What the callback works with. HiGHS may call it from any of its threads.
struct Watcher<'a> {
    job: &'a Job,
    send: &'a (dyn Fn(Event) + Sync),
    state: Mutex<State>,
}

struct State {
    reached: Receiver<i64>,
    /// The latest score from there.
    best: i64,
    /// The latest bound sent.
    bound: i64,
}

impl State {
    /// Whether the caller is still there, and knows no solution that meets the bound.
    fn is_wanted(&mut self) -> bool {
        loop {
            match self.reached.try_recv() {
                Ok(score) => self.best = score,
                Err(reason) => return reason == TryRecvError::Empty && self.best < self.bound,
            }
        }
    }
}

unsafe extern "C" fn callback(
    kind: c_int,
    _message: *const c_char,
    output: *const sys::HighsCallbackDataOut,
    input: *mut sys::HighsCallbackDataIn,
    watcher: *mut c_void,
) {
    // SAFETY: `watcher` is the one that `Solver::run` set, and HiGHS passes valid data for these kinds.
    let (watcher, output) = unsafe { (&*watcher.cast::<Watcher>(), &*output) };
    let Ok(mut state) = watcher.state.lock() else { return };
    let job = watcher.job;
    match kind {
        sys::kHighsCallbackMipImprovingSolution
            if output.mip_solution_size as usize == job.ilp.variables =>
        {
            // SAFETY: the solution has that many values.
            let values =
                unsafe { std::slice::from_raw_parts(output.mip_solution, job.ilp.variables) };
            (watcher.send)(Event::Solution(ones(values)));
        }
        sys::kHighsCallbackMipInterrupt => {
            // The bound is in floating point, so it is loosened before it is rounded down.
            let bound = -output.mip_dual_bound;
            let whole = (bound + 1e-4 + 1e-7 * bound.abs()).floor() as i64;
            let whole = whole.saturating_add(job.ilp.objective.constant);
            if bound.is_finite() && whole < state.bound {
                state.bound = whole;
                (watcher.send)(Event::Bound(whole));
            }
        }
        _ => {}
    }
    if matches!(kind, sys::kHighsCallbackMipInterrupt | sys::kHighsCallbackSimplexInterrupt) {
        let is_wanted = state.is_wanted() && !exit::is_awaited();
        // SAFETY: these kinds of callback have an input.
        unsafe { (*input).user_interrupt = c_int::from(!is_wanted) };
    }
}
