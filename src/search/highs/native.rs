//! An instance of HiGHS, through its C interface. It minimises over variables that lie from 0 to 1.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_void};
use std::ops::RangeInclusive;
use std::ptr::null_mut;

use highs_sys::{self as sys, HighsInt};

use crate::kernel::error::{Error, Result};
use crate::problem::ilp::Variable;

/// The pointer is live for as long as this is.
pub struct Native(pub *mut c_void);

// SAFETY: between runs, an instance keeps nothing on the thread that has run it.
unsafe impl Send for Native {}

impl Drop for Native {
    fn drop(&mut self) {
        // SAFETY: the instance is not used again.
        unsafe { sys::Highs_destroy(self.0) }
    }
}

/// Rows as HiGHS takes them.
#[derive(Default)]
pub struct Rows {
    limits: [Vec<f64>; 2],
    starts: Vec<HighsInt>,
    indices: Vec<HighsInt>,
    factors: Vec<f64>,
}

impl Rows {
    pub fn push(&mut self, terms: &[(Variable, i64)], scale: f64, limits: RangeInclusive<f64>) {
        self.limits[0].push(scale * limits.start());
        self.limits[1].push(scale * limits.end());
        self.starts.push(self.indices.len() as HighsInt);
        self.indices.extend(terms.iter().map(|term| term.0 as HighsInt));
        self.factors.extend(terms.iter().map(|term| scale * term.1 as f64));
    }
}

/// A warning is no failure: reaching a limit gives one.
pub fn succeeded(status: HighsInt) -> Result<()> {
    if status == sys::STATUS_ERROR {
        return Err(Error::Fault("a call to HiGHS gave an error".into()));
    }
    Ok(())
}

impl Native {
    /// With no rows, and a variable for each of `costs`.
    pub fn new(costs: &[f64]) -> Result<Native> {
        // SAFETY: this has no conditions.
        let highs = Native(unsafe { sys::Highs_create() });
        highs.set(&[(c"output_flag", "false")])?;
        // SAFETY: the variables have no terms yet, so it skips the null lists.
        let add = |&cost| unsafe {
            sys::Highs_addCol(highs.0, cost, 0.0, 1.0, 0, null_mut(), null_mut())
        };
        for cost in costs {
            succeeded(add(cost))?;
        }
        Ok(highs)
    }

    pub fn set(&self, options: &[(&CStr, &str)]) -> Result<()> {
        for &(name, value) in options {
            let value = CString::new(value).unwrap_or_default();
            // SAFETY: both are C strings. HiGHS reads an option of any type from text.
            succeeded(unsafe {
                sys::Highs_setStringOptionValue(self.0, name.as_ptr(), value.as_ptr())
            })?;
        }
        Ok(())
    }

    pub fn add(&self, Rows { limits, starts, indices, factors }: &Rows) -> Result<()> {
        let [rows, terms] = [starts.len(), indices.len()].map(|count| count as HighsInt);
        let [low, high, factors] = [&limits[0], &limits[1], factors].map(|list| list.as_ptr());
        let [starts, indices] = [starts, indices].map(|list| list.as_ptr());
        // SAFETY: each list is as long as the count that goes with it.
        succeeded(unsafe {
            sys::Highs_addRows(self.0, rows, low, high, terms, starts, indices, factors)
        })
    }

    /// Makes all of so many variables binary.
    pub fn make_binary(&self, count: usize) -> Result<()> {
        let kinds = vec![sys::VAR_TYPE_INTEGER; count];
        let last = count as HighsInt - 1;
        // SAFETY: the list has an entry for each variable of the range.
        succeeded(unsafe {
            sys::Highs_changeColsIntegralityByRange(self.0, 0, last, kinds.as_ptr())
        })
    }

    /// # Safety
    /// `data` must outlive every run, and be what `callback` takes it for.
    pub unsafe fn call_back<T>(
        &self,
        callback: sys::HighsCCallbackType,
        data: &T,
        kinds: &[HighsInt],
    ) -> Result<()> {
        let data = std::ptr::from_ref(data).cast_mut().cast();
        // SAFETY: as above.
        unsafe {
            succeeded(sys::Highs_setCallback(self.0, callback, data))?;
            for &kind in kinds {
                succeeded(sys::Highs_startCallback(self.0, kind))?;
            }
        }
        Ok(())
    }

    /// Solves, and gives the model status, which is an error if the run has ended in one.
    pub fn run(&self) -> HighsInt {
        // SAFETY: the instance is live.
        match unsafe { (sys::Highs_run(self.0), sys::Highs_getModelStatus(self.0)) } {
            (_, status @ sys::MODEL_STATUS_REACHED_MEMORY_LIMIT) => status,
            (sys::STATUS_ERROR, _) => sys::MODEL_STATUS_SOLVE_ERROR,
            (_, status) => status,
        }
    }

    /// The cost of the best solution, and the nodes of the search tree.
    pub fn outcome(&self) -> (f64, u64) {
        let mut nodes = 0;
        // SAFETY: the instance writes one number.
        unsafe { sys::Highs_getInt64InfoValue(self.0, c"mip_node_count".as_ptr(), &mut nodes) };
        // SAFETY: the instance is live.
        (unsafe { sys::Highs_getObjectiveValue(self.0) }, nodes.max(0) as u64)
    }

    /// The variables' values, and the rows' duals.
    pub fn solution(&self) -> (Vec<f64>, Vec<f64>) {
        // SAFETY: each list is as long as the instance says, and it skips null ones.
        unsafe {
            let counts = [sys::Highs_getNumCol(self.0), sys::Highs_getNumRow(self.0)];
            let [mut values, mut duals] = counts.map(|n| vec![0.0; n as usize]);
            let none = null_mut();
            sys::Highs_getSolution(self.0, values.as_mut_ptr(), none, none, duals.as_mut_ptr());
            (values, duals)
        }
    }
}
