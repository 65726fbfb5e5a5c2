//! Chooses the runs that are repeated across a band, in the search for boards that stretch both ways.

use super::Prover;
use crate::kernel::error::Result;
use crate::kernel::growing::{Rate, Run};

const MAX_PERIOD: i32 = 8;

/// What an endless board of each period from 1 can score. Only the best periods are tried.
#[derive(Default)]
pub struct Runs(Vec<Option<Rate>>);

impl Runs {
    /// Tries runs in the middle of boards that have this `width` `across` the `axis`. It is false if the prover's work
    /// has not been enough for all.
    pub fn seek(
        &mut self,
        prover: &mut Prover,
        axis: usize,
        across: usize,
        width: i32,
    ) -> Result<bool> {
        let cut_short = prover.cut_short;
        while self.0.len() < width.min(MAX_PERIOD) as usize {
            self.0.push(prover.rate_with_period(axis, across, self.0.len() as i32 + 1)?);
        }
        let best = self.0.iter().max();
        let before = prover.spent;
        for (period, _) in (1..).zip(&self.0).filter(|(_, rate)| Some(*rate) == best) {
            let margins = width - period;
            let starts = if prover.model.rules.wraps[across] {
                0..=0
            } else {
                margins / 2..=(margins + 1) / 2
            };
            for start in starts {
                if prover.spent - before > 2 * prover.work {
                    return Ok(false);
                }
                prover.seek_folded(axis, across, width, Run { start, period })?;
            }
        }
        Ok(prover.cut_short == cut_short)
    }
}
