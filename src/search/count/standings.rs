//! How the engines stand that count the same boards side by side.

use std::sync::{Mutex, OnceLock};

use num_bigint::BigUint;

use crate::kernel::control::Control;
use crate::run::parallel::lock;

pub struct Standings {
    /// For each engine, the boards that it has met.
    met: Mutex<Vec<BigUint>>,
    /// The place of the first engine to finish, and its count.
    winner: OnceLock<(usize, BigUint)>,
    /// Stops the others once there is a winner.
    pub control: Control,
}

impl Standings {
    pub fn new(engines: usize, control: &Control) -> Standings {
        let met = Mutex::new(vec![BigUint::ZERO; engines]);
        Standings { met, winner: OnceLock::new(), control: control.split() }
    }

    pub fn post_of(&self, place: usize) -> Post<'_> {
        Post { standings: self, place }
    }

    pub fn winner(&self) -> Option<&(usize, BigUint)> {
        self.winner.get()
    }

    pub fn most_met(&self) -> BigUint {
        lock(&self.met).iter().max().cloned().unwrap_or_default()
    }
}

/// Where one engine posts its count.
#[derive(Clone, Copy)]
pub struct Post<'a> {
    standings: &'a Standings,
    place: usize,
}

impl Post<'_> {
    pub fn at_least(&self, boards: BigUint) {
        let met = &mut lock(&self.standings.met)[self.place];
        if boards > *met {
            *met = boards;
        }
    }

    pub fn finish(&self, boards: BigUint) {
        self.standings.winner.get_or_init(|| (self.place, boards));
        self.standings.control.cancel();
    }

    /// Whether another engine has met far more boards.
    pub fn is_outrun(&self) -> bool {
        let met = lock(&self.standings.met);
        let far_more = (&met[self.place] + 8_u8) * 8_u8;
        met.iter().any(|other| *other > far_more)
    }
}
