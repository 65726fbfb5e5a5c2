//! Enumerates the solutions of a model's ILP, and so serves for every rule.

mod rows;

use super::case::{Case, Engine, Fork};
use super::sink::Sink;
use crate::control::Control;
use crate::error::Result;
use crate::geometry::Slot;
use crate::ilp::{Ilp, Variable};
use rows::{AtLeast, Rows};

pub struct Propagation {
    /// The first variables are so many slots, and the others follow from them.
    slots: usize,
    rows: Vec<AtLeast>,
    /// For each variable, its rows and its factors there.
    columns: Vec<Vec<(u32, i64)>>,
    /// The rows that filling a slot can help.
    helped: Vec<usize>,
    /// What holds on every board; `None` if there is plainly none.
    root: Option<State>,
}

#[derive(Clone)]
struct State {
    values: Vec<Option<bool>>,
    /// The variables that have values, in the order in which they got them.
    trail: Vec<Variable>,
    /// How many of those have passed their value round their orbit.
    shared: usize,
    standings: Vec<Standing>,
    /// The rows that may force a value.
    tight: Vec<u32>,
}

/// How a row stands.
#[derive(Clone, Copy)]
struct Standing {
    /// By how much the row can still be surpassed.
    slack: i64,
    /// What it lacks if all free variables are 0.
    shortfall: i64,
    /// Its free variables with a positive factor.
    helpers: i32,
    largest_factor: i64,
}

impl Propagation {
    /// The engine for the solutions of `ilp` that score `target`.
    pub fn new(ilp: &Ilp, slots: usize, target: Option<i64>, control: &Control) -> Result<Self> {
        let Rows { variables, rows } = Rows::new(ilp, target, control)?;
        let mut lengths = vec![0; variables];
        rows.iter().flat_map(|row| &row.terms).for_each(|term| lengths[term.0 as usize] += 1);
        let mut columns: Vec<_> = lengths.into_iter().map(Vec::with_capacity).collect();
        for (index, row) in (0..).zip(&rows) {
            control.proceed()?;
            row.terms.iter().for_each(|&(v, by)| columns[v as usize].push((index, by)));
        }
        let standing = |row: &AtLeast| {
            let gains = row.terms.iter().map(|term| term.1).filter(|&by| by > 0);
            Standing {
                slack: gains.clone().sum::<i64>() - row.least,
                shortfall: row.least,
                helpers: gains.count() as i32,
                largest_factor: row.terms.first().map_or(0, |term| term.1.abs()),
            }
        };
        let mut root = State {
            values: vec![None; variables],
            trail: Vec::new(),
            shared: 0,
            standings: rows.iter().map(standing).collect(),
            tight: (0..rows.len() as u32).collect(),
        };
        let is_helped =
            |&row: &usize| rows[row].terms.iter().any(|&(v, by)| by > 0 && (v as usize) < slots);
        let helped = (0..rows.len()).filter(is_helped).collect();
        let mut engine = Propagation { slots, rows, columns, helped, root: None };
        let is_consistent = engine.propagate(&mut root, &Case::whole(None));
        engine.root = is_consistent.then_some(State { shared: 0, ..root });
        Ok(engine)
    }

    fn start(&self, case: &Case) -> Option<State> {
        let mut state = self.root.clone()?;
        for (slots, value) in [(&case.filled, true), (&case.banned, false)] {
            slots.iter().all(|&slot| self.set(&mut state, slot, value)).then_some(())?;
        }
        self.propagate(&mut state, case).then_some(state)
    }

    /// Gives `variable` the `value`, unless it has the other; tells whether it has it now.
    fn set(&self, state: &mut State, variable: Variable, value: bool) -> bool {
        if let Some(known) = state.values[variable as usize] {
            return known == value;
        }
        state.values[variable as usize] = Some(value);
        state.trail.push(variable);
        for &(row, by) in &self.columns[variable as usize] {
            let standing = &mut state.standings[row as usize];
            standing.apply(by, value, 1);
            if (by > 0) != value && standing.slack < standing.largest_factor {
                state.tight.push(row);
            }
        }
        true
    }

    /// Frees all but the first `length` variables of the trail.
    fn retreat(&self, state: &mut State, length: usize) {
        for variable in state.trail.drain(length..) {
            let value = state.values[variable as usize].take() == Some(true);
            for &(row, by) in &self.columns[variable as usize] {
                state.standings[row as usize].apply(by, value, -1);
            }
        }
        state.shared = length;
        state.tight.clear();
    }

    /// Sets all that is forced, and tells whether every row can still hold.
    fn propagate(&self, state: &mut State, case: &Case) -> bool {
        loop {
            if let Some(&variable) = state.trail.get(state.shared) {
                state.shared += 1;
                let value = state.values[variable as usize] == Some(true);
                if (variable as usize) < self.slots && !self.set(state, case.mate(variable), value)
                {
                    return false;
                }
                continue;
            }
            let Some(row) = state.tight.pop() else { return true };
            let slack = state.standings[row as usize].slack;
            if slack < 0 {
                return false;
            }
            let terms = self.rows[row as usize].terms.iter();
            for &(variable, by) in terms.take_while(|term| term.1.abs() > slack) {
                // One that has a value is in the slack already.
                self.set(state, variable, by > 0);
            }
        }
    }

    /// The slots to branch on, the most promising first: the free ones that help the unmet row with
    /// the fewest helpers, or else all free ones.
    fn branches(&self, state: &State, slots: &mut Vec<Slot>) {
        let is_free =
            |&v: &Variable| (v as usize) < self.slots && state.values[v as usize].is_none();
        let unmet = self.helped.iter().filter(|&&row| state.standings[row].shortfall > 0);
        slots.clear();
        if let Some(&row) = unmet.min_by_key(|&&row| state.standings[row].helpers) {
            let helpers = self.rows[row].terms.iter().filter(|term| term.1 > 0);
            slots.extend(helpers.map(|term| term.0).filter(is_free));
            // On a large board, a line's middle leads to a first board far sooner than its end.
            let middle = if state.standings[row].shortfall == 1 { slots.len() / 2 } else { 0 };
            slots.rotate_left(middle);
        }
        if slots.is_empty() {
            slots.extend((0..self.slots as Slot).filter(is_free));
        }
    }

    /// The variable to decide next; `None` if all have values.
    fn next_variable(&self, state: &State, scratch: &mut Vec<Slot>) -> Option<Variable> {
        self.branches(state, scratch);
        let any_free = || state.values.iter().position(Option::is_none).map(|v| v as Variable);
        scratch.first().copied().or_else(any_free)
    }
}

impl Standing {
    /// Takes in (`times` 1) or takes back (-1) the `value` of a variable with the factor `by`.
    fn apply(&mut self, by: i64, value: bool, times: i64) {
        let share = if value { by } else { 0 };
        self.slack -= times * (by.max(0) - share);
        self.shortfall -= times * share;
        self.helpers -= times as i32 * i32::from(by > 0);
    }
}

impl Engine for Propagation {
    fn name(&self) -> &'static str {
        "propagation"
    }

    fn probe(&self, case: &Case) -> Option<Fork> {
        let state = self.start(case)?;
        let undecided = state.values[..self.slots].iter().filter(|value| value.is_none()).count();
        let mut slots = Vec::new();
        self.branches(&state, &mut slots);
        Some(Fork { slots, undecided })
    }

    fn search(&self, case: &Case, sink: &mut Sink) -> Result<()> {
        let Some(mut state) = self.start(case) else { return Ok(()) };
        // The variables that are 1 by choice and have yet to be 0, with the trail's length before.
        let mut choices: Vec<(Variable, usize)> = Vec::new();
        let (mut is_consistent, mut board) = (true, Vec::new());
        loop {
            sink.spend(1 + self.rows.len() / 64 + self.slots / 4096)?;
            if is_consistent && let Some(variable) = self.next_variable(&state, &mut board) {
                choices.push((variable, state.trail.len()));
                self.set(&mut state, variable, true);
            } else {
                if is_consistent {
                    let is_filled = |&slot: &Slot| state.values[slot as usize] == Some(true);
                    board.clear();
                    board.extend((0..self.slots as Slot).filter(is_filled));
                    sink.board(&board)?;
                }
                let Some((variable, length)) = choices.pop() else { return Ok(()) };
                self.retreat(&mut state, length);
                self.set(&mut state, variable, false);
            }
            is_consistent = self.propagate(&mut state, case);
        }
    }
}
