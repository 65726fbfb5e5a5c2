//! One run of HiGHS on a job, which streams what it finds and pauses when it is told to.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_void};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use highs_sys as sys;

use super::native::{Native, Rows};
use super::{POLL, exit};
use crate::kernel::error::Result;
use crate::problem::ilp::{LinearConstraint, ones};
use crate::search::solver::{Event, Job, Order, Relaxation};

/// Runs `job` on this thread, which must not have run HiGHS before. It stops when `orders` closes.
pub fn run(job: &Job, orders: Receiver<Order>, send: &(dyn Fn(Event) + Sync)) {
    let best = i64::MIN;
    let bound = i64::MAX;
    let state = Mutex::new(JobState { orders, best, bound, allowed: None, work: 0, pivots: 0 });
    send(solve(&Watcher { job, send, state }).unwrap_or_else(|e| Event::Failed(e.to_string())));
}

fn solve(watcher: &Watcher) -> Result<Event> {
    let job = watcher.job;
    let constant = watcher.job.ilp.objective.constant as f64;
    if job.has_false_row() {
        return Ok(Event::Infeasible { nodes: 0 });
    }
    let highs = load(watcher)?;
    let status = if job.ilp.variables == 0 { sys::MODEL_STATUS_OPTIMAL } else { highs.run() };
    let (cost, nodes) = highs.outcome();
    let (values, duals) = highs.solution();
    Ok(match status {
        sys::MODEL_STATUS_OPTIMAL if job.binary => {
            Event::Optimal { ones: ones(&values), objective: -cost, nodes }
        }
        sys::MODEL_STATUS_OPTIMAL => {
            let duals = duals.into_iter().map(|dual| -dual).collect();
            Event::Relaxed(Relaxation { score: constant - cost, values, duals })
        }
        // Every variable is bounded, so the objective is too.
        sys::MODEL_STATUS_INFEASIBLE | sys::MODEL_STATUS_UNBOUNDED_OR_INFEASIBLE => {
            Event::Infeasible { nodes }
        }
        // The limit on nodes has the last of these.
        sys::MODEL_STATUS_REACHED_TIME_LIMIT
        | sys::MODEL_STATUS_REACHED_INTERRUPT
        | sys::MODEL_STATUS_REACHED_SOLUTION_LIMIT => Event::Stopped,
        sys::MODEL_STATUS_REACHED_MEMORY_LIMIT => Event::OutOfMemory,
        other => Event::Failed(format!("it ended with model status {other}")),
    })
}

/// HiGHS minimises the negated score, without its constant.
fn load(watcher: &Watcher) -> Result<Native> {
    let job = watcher.job;
    let mut costs = vec![0.0; job.ilp.variables];
    let mut rows = Rows::default();
    for &(v, by) in &job.ilp.objective.terms {
        costs[v as usize] = -by as f64;
    }
    for row in job.ilp.rows() {
        let LinearConstraint { terms, lower, upper } = row.constraint();
        let end = |limit: Option<i64>, none| limit.map_or(none, |limit| limit as f64);
        rows.push(terms, 1.0, end(lower, f64::NEG_INFINITY)..=end(upper, f64::INFINITY));
    }
    let highs = Native::new(&costs)?;
    highs.add(&rows)?;
    highs.set(&[
        (c"presolve", if job.presolve { "choose" } else { "off" }),
        (c"threads", &job.threads.to_string()),
        (c"random_seed", &(job.seed % i32::MAX as u64).to_string()),
        (c"mip_max_nodes", &job.most_nodes.unwrap_or(i32::MAX).to_string()),
        (c"mip_rel_gap", "0"),
        (c"time_limit", &job.seconds.unwrap_or(f64::INFINITY).to_string()),
    ])?;
    let mut kinds = &[sys::kHighsCallbackSimplexInterrupt][..];
    if job.binary && job.ilp.variables > 0 {
        highs.make_binary(job.ilp.variables)?;
        kinds = &[sys::kHighsCallbackMipImprovingSolution, sys::kHighsCallbackMipInterrupt];
    }
    // SAFETY: `solve` drops the instance while `watcher` is still borrowed.
    unsafe { highs.call_back(Some(callback), watcher, kinds) }?;
    Ok(highs)
}

/// What the callback works with. HiGHS may call it from any of its threads.
struct Watcher<'a> {
    job: &'a Job,
    send: &'a (dyn Fn(Event) + Sync),
    state: Mutex<JobState>,
}

struct JobState {
    orders: Receiver<Order>,
    /// The best score that is known elsewhere, and the latest bound sent.
    best: i64,
    bound: i64,
    /// The work that may be done before the next pause, and that which has been done.
    allowed: Option<u64>,
    work: u64,
    pivots: u64,
}

impl JobState {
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
    // SAFETY: `watcher` is the one that `load` set, and HiGHS passes valid data for these kinds.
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
