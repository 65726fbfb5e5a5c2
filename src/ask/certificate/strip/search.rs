//! Finds rules and a period with which the automaton's potentials prove a bound. It is not trusted.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::ask::strip::Relaxation;
use crate::kernel::certificate::Repetition;
use crate::kernel::control::{Control, TABLE_BUDGET};
use crate::kernel::error::{Error, Result};
use crate::kernel::strip::automaton::{Automaton, Kept, Potentials, State};
use crate::kernel::strip::{Periodic, StripModel};

const MAX_LINES: usize = 300;
/// So many lines are read after the bound has become regular, before the rules count as too weak.
const PATIENCE: usize = 40;
const ABSENT: i64 = i64::MIN;

pub struct Found {
    pub repetition: Repetition,
    pub potentials: Potentials,
    pub bound: Periodic,
}

/// One whose bound is as tight as `wanted` at all long lengths.
pub fn repetition(strip: &StripModel, wanted: &Periodic, control: &Control) -> Result<Found> {
    for Relaxation { range, keeps_totals } in Relaxation::ladder(strip) {
        let kept = Kept { range: range as usize, totals: keeps_totals };
        if let Some(found) = sweep(&Automaton::new(strip, kept)?, kept, wanted, control)? {
            return Ok(found);
        }
    }
    let remedy = "certify some lengths with `bezzel sweep --proof`";
    Err(Error::input(
        "this strip's bound needs rules or lines beyond the limits of a certificate",
        remedy,
    ))
}

fn sweep(
    automaton: &Automaton,
    kept: Kept,
    wanted: &Periodic,
    control: &Control,
) -> Result<Option<Found>> {
    let mut states = IndexSet::<State, FxBuildHasher>::default();
    // After each line, the potential of each state by its number.
    let mut potentials = automaton.start();
    let mut history = vec![Vec::new()];
    let mut values = Vec::new();
    let regular = automaton.settled() + wanted.values.len() + 2 * wanted.period + PATIENCE;
    for length in 1..=MAX_LINES {
        potentials = automaton.advance(potentials, length - 1, control)?;
        values.push(automaton.best(&potentials));
        let mut latest = vec![ABSENT; states.len()];
        for (state, &potential) in &potentials {
            let number =
                states.get_index_of(state).unwrap_or_else(|| states.insert_full(state.clone()).0);
            latest.resize(states.len(), ABSENT);
            latest[number] = potential;
        }
        for period in (2..=length.saturating_sub(automaton.settled())).step_by(2) {
            let earlier: &Vec<i64> = &history[length - period];
            let rise = |(number, &later): (usize, &i64)| match earlier.get(number) {
                _ if later == ABSENT => Some(ABSENT),
                None | Some(&ABSENT) => None,
                Some(earlier) => Some(later - earlier),
            };
            let gain = latest
                .iter()
                .enumerate()
                .map(rise)
                .try_fold(ABSENT, |most, rise| Some(most.max(rise?)));
            let bound = gain.map(|gain| Periodic {
                values: values.clone(),
                period,
                gain: if gain == ABSENT { 0 } else { gain },
            });
            if let Some(bound) = bound.filter(|bound| bound.ends_within(wanted)) {
                let reached =
                    states.into_iter().zip(earlier.iter().copied()).filter(|one| one.1 != ABSENT);
                return Ok(Some(Found {
                    repetition: Repetition {
                        kept,
                        lines: length - period,
                        period,
                        gain: bound.gain,
                    },
                    potentials: reached.collect(),
                    bound,
                }));
            }
        }
        history.push(latest);
        let is_hopeless = length >= regular && values[length - 1] > wanted.at(length);
        if is_hopeless || states.len() * length * size_of::<i64>() > TABLE_BUDGET {
            break;
        }
    }
    Ok(None)
}
