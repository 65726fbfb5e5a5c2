//! One LP that HiGHS's dual simplex method solves again and again, from where it last stood.
//!
//! It runs on the caller's thread, since with no presolve it looks at its interrupt at every step.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::null_mut;

use highs_sys::{self as sys, HighsInt};

use super::exit;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::ilp::Variable;
use crate::solver::out_of_memory;

/// Each row is scaled by a power of two so that its factors are below the first of these, and the
/// objective so that its factors are below the second. Tolerances then hide as little as they can.
const ROW_BITS: u32 = 14;
const OBJECTIVE_BITS: u32 = 20;

/// Maximise a sum of variables that lie from 0 to 1, subject to rows `terms <= limit`.
pub struct WarmLp {
    highs: *mut c_void,
    variables: usize,
    /// What the objective and each row were multiplied by.
    objective_scale: f64,
    row_scales: Vec<f64>,
    /// Boxed, because HiGHS holds its address.
    control: Box<Control>,
}

// SAFETY: with one thread, an instance keeps nothing on the thread that has run it.
unsafe impl Send for WarmLp {}

/// Runs `work`, which may solve a [`WarmLp`], on a thread that has not run HiGHS in another way.
/// HiGHS fixes the number of its helpers for each thread.
pub fn on_a_new_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let _running = exit::hold_off();
    let ending = std::thread::scope(|scope| scope.spawn(work).join());
    ending.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// What a solve suggests. None of it is exact.
pub enum Answer {
    /// Each variable's value and each row's multiplier, where the method stopped.
    Vertex { values: Vec<f64>, multipliers: Vec<f64> },
    /// Multipliers by which the rows add up to a contradiction.
    Infeasible { multipliers: Vec<f64> },
    /// The method gave up.
    Nothing,
}

fn scale(factors: impl Iterator<Item = i64>, bits: u32) -> f64 {
    let largest = factors.map(i64::unsigned_abs).max().unwrap_or(0);
    0.5_f64.powi((u64::BITS - largest.leading_zeros()).saturating_sub(bits) as i32)
}

fn succeeded(status: HighsInt) -> Result<()> {
    let fault = || Error::Fault("HiGHS refused a change to an LP".into());
    (status != sys::STATUS_ERROR).then_some(()).ok_or_else(fault)
}

impl WarmLp {
    /// An LP with no rows, and a variable for each of `scores`.
    pub fn new(scores: &[i64], control: &Control) -> Result<WarmLp> {
        exit::await_runs_at_exit();
        let lp = WarmLp {
            // SAFETY: this has no conditions, and `drop` destroys the instance.
            highs: unsafe { sys::Highs_create() },
            variables: scores.len(),
            objective_scale: scale(scores.iter().copied(), OBJECTIVE_BITS),
            row_scales: Vec::new(),
            control: Box::new(control.clone()),
        };
        let costs: Vec<f64> = scores.iter().map(|&by| -lp.objective_scale * by as f64).collect();
        let (zeros, ones) = (vec![0.0; costs.len()], vec![1.0; costs.len()]);
        let (highs, count) = (lp.highs, costs.len() as HighsInt);
        let control = std::ptr::from_ref(&*lp.control).cast_mut().cast();
        // SAFETY: the instance is live, each list has `count` numbers, and the control outlives it.
        unsafe {
            succeeded(sys::Highs_setBoolOptionValue(highs, c"output_flag".as_ptr(), 0))?;
            succeeded(sys::Highs_setIntOptionValue(highs, c"threads".as_ptr(), 1))?;
            for (name, value) in [(c"presolve", c"off"), (c"solver", c"simplex")] {
                succeeded(sys::Highs_setStringOptionValue(highs, name.as_ptr(), value.as_ptr()))?;
            }
            succeeded(sys::Highs_addVars(highs, count, zeros.as_ptr(), ones.as_ptr()))?;
            if count > 0 {
                succeeded(sys::Highs_changeColsCostByRange(highs, 0, count - 1, costs.as_ptr()))?;
            }
            succeeded(sys::Highs_setCallback(highs, Some(interrupt), control))?;
            succeeded(sys::Highs_startCallback(highs, sys::kHighsCallbackSimplexInterrupt))?;
        }
        Ok(lp)
    }

    /// Adds each of `rows` as `terms <= limit`.
    pub fn add_rows<'a>(
        &mut self,
        rows: impl Iterator<Item = (&'a [(Variable, i64)], i64)>,
    ) -> Result<()> {
        let (mut starts, mut limits, mut indices, mut factors) = (vec![], vec![], vec![], vec![]);
        for (terms, limit) in rows {
            let scale = scale(terms.iter().map(|term| term.1), ROW_BITS);
            self.row_scales.push(scale);
            starts.push(indices.len() as HighsInt);
            limits.push(scale * limit as f64);
            indices.extend(terms.iter().map(|term| term.0 as HighsInt));
            factors.extend(terms.iter().map(|term| scale * term.1 as f64));
        }
        let lowers = vec![f64::NEG_INFINITY; limits.len()];
        // SAFETY: the instance is live, and each list is as long as the count that goes with it.
        succeeded(unsafe {
            sys::Highs_addRows(
                self.highs,
                limits.len() as HighsInt,
                lowers.as_ptr(),
                limits.as_ptr(),
                indices.len() as HighsInt,
                starts.as_ptr(),
                indices.as_ptr(),
                factors.as_ptr(),
            )
        })
    }

    /// Removes the rows that are not `kept`. The others close up.
    pub fn retain_rows(&mut self, kept: impl Fn(usize) -> bool) -> Result<()> {
        let mut mask: Vec<HighsInt> =
            (0..self.row_scales.len()).map(|r| (!kept(r)).into()).collect();
        let mut is_dropped = mask.iter();
        self.row_scales.retain(|_| is_dropped.next() == Some(&0));
        // SAFETY: the instance is live, and the mask has an entry for each row.
        succeeded(unsafe { sys::Highs_deleteRowsByMask(self.highs, mask.as_mut_ptr()) })
    }

    pub fn set_limit(&mut self, row: usize, limit: i64) -> Result<()> {
        let limit = self.row_scales[row] * limit as f64;
        // SAFETY: the instance is live.
        succeeded(unsafe {
            sys::Highs_changeRowBounds(self.highs, row as HighsInt, f64::NEG_INFINITY, limit)
        })
    }

    /// Fixes each of some variables, in rising order, at its value, or frees it.
    pub fn set_values(&mut self, changes: &[(Variable, Option<bool>)]) -> Result<()> {
        let ends = |if_free: bool| -> Vec<f64> {
            changes.iter().map(|change| change.1.unwrap_or(if_free).into()).collect()
        };
        let variables: Vec<HighsInt> = changes.iter().map(|change| change.0 as HighsInt).collect();
        let (count, lowers, uppers) = (changes.len() as HighsInt, ends(false), ends(true));
        // SAFETY: the instance is live, and each list has `count` entries.
        succeeded(unsafe {
            let (lowers, uppers) = (lowers.as_ptr(), uppers.as_ptr());
            sys::Highs_changeColsBoundsBySet(self.highs, count, variables.as_ptr(), lowers, uppers)
        })
    }

    /// Pivots until the optimum is reached, the sum is below `cutoff`, or `pivots` are used up.
    pub fn solve(&mut self, cutoff: f64, pivots: usize) -> Result<Answer> {
        let pivots = pivots.try_into().unwrap_or(HighsInt::MAX);
        let (highs, most_cost) = (self.highs, -self.objective_scale * cutoff);
        // SAFETY: the instance is live.
        let status = unsafe {
            let name = CStr::as_ptr;
            succeeded(sys::Highs_setIntOptionValue(
                highs,
                name(c"simplex_iteration_limit"),
                pivots,
            ))?;
            succeeded(sys::Highs_setDoubleOptionValue(highs, name(c"objective_bound"), most_cost))?;
            sys::Highs_run(highs);
            sys::Highs_getModelStatus(highs)
        };
        self.control.proceed()?;
        match status {
            _ if exit::is_awaited() => Err(Error::Stopped),
            sys::MODEL_STATUS_REACHED_MEMORY_LIMIT => Err(out_of_memory().into()),
            sys::MODEL_STATUS_OPTIMAL
            | sys::MODEL_STATUS_OBJECTIVE_BOUND
            | sys::MODEL_STATUS_REACHED_ITERATION_LIMIT
            | sys::MODEL_STATUS_UNKNOWN => Ok(self.vertex()),
            sys::MODEL_STATUS_INFEASIBLE => Ok(self.ray()),
            // SAFETY: the instance is live. The next solve starts afresh.
            _ => succeeded(unsafe { sys::Highs_clearSolver(highs) }).map(|()| Answer::Nothing),
        }
    }

    /// The pivots of the last solve.
    pub fn pivots(&self) -> usize {
        // SAFETY: the instance is live.
        unsafe { sys::Highs_getSimplexIterationCount(self.highs) }.max(0) as usize
    }

    fn vertex(&self) -> Answer {
        let (mut values, mut duals) = (vec![0.0; self.variables], vec![0.0; self.row_scales.len()]);
        // SAFETY: the instance is live, each list is as long as it expects, and it skips null ones.
        unsafe {
            let (values, duals) = (values.as_mut_ptr(), duals.as_mut_ptr());
            sys::Highs_getSolution(self.highs, values, null_mut(), null_mut(), duals)
        };
        Answer::Vertex { values, multipliers: self.unscaled(duals, -1.0 / self.objective_scale) }
    }

    fn ray(&self) -> Answer {
        let (mut has_ray, mut ray) = (0, vec![0.0; self.row_scales.len()]);
        // SAFETY: the instance is live, and the list has an entry for each row.
        unsafe { sys::Highs_getDualRay(self.highs, &mut has_ray, ray.as_mut_ptr()) };
        Answer::Infeasible { multipliers: self.unscaled(ray, -1.0) }
    }

    /// For each variable in the basis, its place there.
    pub fn basis(&self) -> Vec<(Variable, usize)> {
        let mut basic: Vec<HighsInt> = vec![-1; self.row_scales.len()];
        // SAFETY: the instance is live, and the list has an entry for each row.
        unsafe { sys::Highs_getBasicVariables(self.highs, basic.as_mut_ptr()) };
        // The others are the slacks of rows.
        basic
            .into_iter()
            .zip(0..)
            .filter_map(|(v, place)| Some((v.try_into().ok()?, place)))
            .collect()
    }

    /// The multipliers by which the rows add up to the row of the tableau at `place` in the basis.
    pub fn tableau_row(&self, place: usize) -> Result<Vec<f64>> {
        self.control.proceed()?;
        let mut row = vec![0.0; self.row_scales.len()];
        // SAFETY: the instance is live, the list has an entry for each row, and it skips null ones.
        unsafe {
            let (place, row) = (place as HighsInt, row.as_mut_ptr());
            sys::Highs_getBasisInverseRow(self.highs, place, row, null_mut(), null_mut())
        };
        Ok(self.unscaled(row, 1.0))
    }

    /// Multipliers of the scaled rows as those of the rows themselves, times `factor`.
    fn unscaled(&self, mut multipliers: Vec<f64>, factor: f64) -> Vec<f64> {
        multipliers.iter_mut().zip(&self.row_scales).for_each(|(by, scale)| *by *= scale * factor);
        multipliers
    }
}

impl Drop for WarmLp {
    fn drop(&mut self) {
        // SAFETY: the instance is live, and is not used again.
        unsafe { sys::Highs_destroy(self.highs) }
    }
}

unsafe extern "C" fn interrupt(
    _kind: c_int,
    _message: *const c_char,
    _output: *const sys::HighsCallbackDataOut,
    input: *mut sys::HighsCallbackDataIn,
    control: *mut c_void,
) {
    // SAFETY: `control` is the one that `WarmLp::new` set, and this kind of callback has an input.
    unsafe {
        let is_over = (*control.cast::<Control>()).stopped() || exit::is_awaited();
        (*input).user_interrupt = is_over.into();
    }
}
