//! What goes to a run of HiGHS and what comes back, alike for a thread and a process.

use std::process::Child;
use std::sync::mpsc::{Receiver, Sender};

use serde::{Deserialize, Serialize};

use crate::ilp::{Ilp, Variable};

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub ilp: Ilp,
    /// If not, the LP relaxation is solved.
    pub binary: bool,
    pub threads: usize,
    pub seed: u64,
    pub presolve: bool,
    pub seconds: Option<f64>,
    pub most_nodes: Option<i32>,
}

/// Any number of the first two kinds, and then one of the others.
#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    Solution(Vec<Variable>),
    Bound(i64),
    /// `objective` is what HiGHS takes the terms of the objective to add up to.
    Optimal {
        ones: Vec<Variable>,
        objective: f64,
        nodes: u64,
    },
    Infeasible {
        nodes: u64,
    },
    Relaxed(Relaxation),
    /// It met a limit or was told to end, and found no error.
    Stopped,
    OutOfMemory,
    Failed(String),
}

/// An optimum of the LP relaxation, in floating point.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Relaxation {
    /// The value of `Ilp::objective`.
    pub score: f64,
    /// One for each variable.
    pub values: Vec<f64>,
    /// For each row, what the score gains when its limit rises by 1.
    pub duals: Vec<f64>,
}

/// The caller's end of a run. Dropping it interrupts a thread, and kills a process.
pub struct Link {
    /// The best score known elsewhere. The run ends once its bound has come down to that.
    pub reached: Sender<i64>,
    pub events: Receiver<Event>,
    pub process: Option<Child>,
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            // Either fails only if the process is gone already.
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}
