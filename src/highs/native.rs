//! One run of HiGHS, through its C interface.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use highs_sys::{self as sys, HighsInt};

use super::{POLL, exit};
use crate::ilp::{Comparison, Variable};
use crate::solver::{Event, Job, Order, Relaxation};

type Outcome<T> = Result<T, String>;

/// Runs `job` on this thread, which must not have run HiGHS before. It stops when `orders` closes.
pub fn run(job: &Job, orders: Receiver<Order>, send: &(dyn Fn(Event) + Sync)) {
    let state =
        State { orders, best: i64::MIN, bound: i64::MAX, allowed: None, work: 0, pivots: 0 };
    send(solve(&Watcher { job, send, state: Mutex::new(state) }).unwrap_or_else(Event::Failed));
}

fn solve(watcher: &Watcher) -> Outcome<Event> {
    let job = watcher.job;
    // HiGHS takes a model with no columns for solved, whatever its rows say.
    if job.ilp.rows().any(|row| row.terms.is_empty() && !row.allows(0)) {
        return Ok(Event::Infeasible { nodes: 0 });
    } else if job.ilp.variables == 0 && job.binary {
        return Ok(Event::Optimal { ones: Vec::new(), objective: 0.0, nodes: 0 });
    } else if job.ilp.variables == 0 {
        let score = job.ilp.objective.constant as f64;
        return Ok(Event::Relaxed(Relaxation { score, ..Relaxation::default() }));
    }
    let solver = Solver::new(job)?;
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
            let duals = duals.into_iter().map(|dual| -dual).collect();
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

struct Solver(*mut c_void);

impl Drop for Solver {
    fn drop(&mut self) {
        // SAFETY: the instance is live, and is not used again.
        unsafe { sys::Highs_destroy(self.0) }
    }
}

impl Solver {
    /// HiGHS minimises the negated score, without its constant.
    fn new(job: &Job) -> Outcome<Solver> {
        let (ilp, seed) = (&job.ilp, (job.seed % i32::MAX as u64) as HighsInt);
        let mut costs = vec![0.0; ilp.variables];
        ilp.objective.terms.iter().for_each(|&(v, by)| costs[v as usize] = -by as f64);
        let (zeros, ones) = (vec![0.0; ilp.variables], vec![1.0; ilp.variables]);
        let kinds = vec![
            if job.binary { sys::VAR_TYPE_INTEGER } else { sys::VAR_TYPE_CONTINUOUS };
            ilp.variables
        ];
        let (mut lowers, mut uppers, mut starts) = (Vec::new(), Vec::new(), Vec::new());
        let (mut indices, mut factors) = (Vec::new(), Vec::new());
        for row in ilp.rows() {
            let limit =
                |lacking, none| if row.comparison == lacking { none } else { row.limit as f64 };
            lowers.push(limit(Comparison::AtMost, f64::NEG_INFINITY));
            uppers.push(limit(Comparison::AtLeast, f64::INFINITY));
            starts.push(indices.len() as HighsInt);
            indices.extend(row.terms.iter().map(|term| term.0 as HighsInt));
            factors.extend(row.terms.iter().map(|term| term.1 as f64));
        }
        // SAFETY: the instance is live, and each list is as long as the count that goes with it.
        unsafe {
            let solver = Solver(sys::Highs_create());
            let whole = |name: &CStr, to| sys::Highs_setIntOptionValue(solver.0, name.as_ptr(), to);
            let real =
                |name: &CStr, to| sys::Highs_setDoubleOptionValue(solver.0, name.as_ptr(), to);
            let presolve = if job.presolve { c"choose" } else { c"off" };
            let statuses = [
                sys::Highs_setBoolOptionValue(solver.0, c"output_flag".as_ptr(), 0),
                sys::Highs_setStringOptionValue(solver.0, c"presolve".as_ptr(), presolve.as_ptr()),
                whole(c"threads", job.threads as HighsInt),
                whole(c"random_seed", seed),
                whole(c"mip_max_nodes", job.most_nodes.unwrap_or(HighsInt::MAX)),
                real(c"mip_rel_gap", 0.0),
                real(c"time_limit", job.seconds.unwrap_or(f64::INFINITY)),
                sys::Highs_passMip(
                    solver.0,
                    ilp.variables as HighsInt,
                    starts.len() as HighsInt,
                    indices.len() as HighsInt,
                    sys::MATRIX_FORMAT_ROW_WISE,
                    sys::OBJECTIVE_SENSE_MINIMIZE,
                    0.0,
                    costs.as_ptr(),
                    zeros.as_ptr(),
                    ones.as_ptr(),
                    lowers.as_ptr(),
                    uppers.as_ptr(),
                    starts.as_ptr(),
                    indices.as_ptr(),
                    factors.as_ptr(),
                    kinds.as_ptr(),
                ),
            ];
            statuses.into_iter().try_for_each(succeeded).map(|()| solver)
        }
    }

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
    orders: Receiver<Order>,
    /// The best score that is known elsewhere, and the latest bound sent.
    best: i64,
    bound: i64,
    /// The work that may be done before the next pause, and that which has been done.
    allowed: Option<u64>,
    work: u64,
    pivots: u64,
}

impl State {
    /// Whether the caller is still there, and knows no solution that meets the bound.
    /// If `may_pause`, it waits here for as long as it has no work to spend.
    fn is_wanted(&mut self, may_pause: bool, send: &dyn Fn(Event)) -> bool {
        loop {
            if self.allowed.is_some_and(|allowed| self.work >= allowed) && self.best < self.bound {
                self.allowed = None;
                send(Event::Paused(std::mem::take(&mut self.work)));
            }
            let is_paused = may_pause && self.allowed.is_none();
            match self.orders.recv_timeout(if is_paused { 10 * POLL } else { Duration::ZERO }) {
                Ok(Order::Work(work)) => self.allowed = Some(work),
                Ok(Order::Reached(score)) => self.best = score,
                Err(RecvTimeoutError::Disconnected) => return false,
                Err(_) if exit::is_awaited() || self.best >= self.bound => return false,
                Err(_) if !is_paused => return true,
                Err(_) => {}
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
            let pivots = (output.mip_total_lp_iterations.max(0) as u64).max(state.pivots);
            state.work += job.work(pivots - std::mem::replace(&mut state.pivots, pivots));
            if std::env::var_os("HLOG").is_some() {
                use std::io::Write;
                let mut f = std::fs::File::options()
                    .append(true)
                    .create(true)
                    .open(std::env::var_os("HLOG").unwrap())
                    .unwrap();
                writeln!(
                    f,
                    "{} {} {} {} {} {}",
                    output.running_time,
                    pivots,
                    output.mip_node_count,
                    job.ilp.variables,
                    job.ilp.rows().count(),
                    job.ilp.nonzeros()
                )
                .unwrap();
            }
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
        let is_wanted = state.is_wanted(job.binary, watcher.send);
        // SAFETY: these kinds of callback have an input.
        unsafe { (*input).user_interrupt = c_int::from(!is_wanted) };
    }
}
