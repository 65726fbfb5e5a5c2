//! Finds a board for which no values of the auxiliary variables obey the rows.
//!
//! A *strategy* gives each such variable its value as a function of the board: in turn, each takes a
//! value that it prefers, unless a row forbids that. Where a strategy works, the board is allowed.
//! So the search looks for a board on which all strategies so far fail. If that board is allowed all
//! the same, the values that allow it give one more strategy. This is counterexample-guided synthesis
//! of Skolem functions, and for variables that the rows define, the first strategy is enough.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::finder::solution;
use super::logic::{Logic, constant, is_obeyed, substituted};
use super::smallest::{Quest, Smallest};
use super::system::{Binary, components};
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::kernel::formula::{Literal, Row, Variable};

/// Rows that share auxiliary variables with each other, and with no others.
struct Component {
    rows: Vec<Row>,
    steps: Vec<Step>,
}

/// The turn of one variable.
struct Step {
    variable: Variable,
    /// What it prefers in the first strategy.
    prefers: bool,
    /// For each of its values, what must then hold of the board and the earlier variables.
    demands: [Vec<Row>; 2],
}

/// Seeks a solution of `logic` that `binary` does not allow, and is smaller than what `quest` has.
pub fn find_excluded(
    mut logic: Logic,
    binary: Binary,
    quest: &mut Quest,
    control: &Control,
) -> Result<()> {
    let number_of: FxHashMap<Variable, usize> = (0..)
        .zip(&binary.numbers)
        .flat_map(|(number, digits)| digits.iter().map(move |&digit| (digit, number)))
        .collect();
    let numbers_in = |row: &Row| {
        BTreeSet::from_iter(row.terms.iter().filter_map(|term| number_of.get(&term.0).copied()))
    };
    let mut parts = Vec::new();
    for places in
        components(&Vec::from_iter(binary.rows.iter().map(|row| Vec::from_iter(numbers_in(row)))))
    {
        let rows: Vec<Row> = places.into_iter().map(|place| binary.rows[place].clone()).collect();
        let steps = steps(&rows, rows.iter().map(numbers_in).collect(), &binary.numbers, control)?;
        let part = Component { rows, steps };
        let targets = part.under(part.steps.iter().map(|step| step.prefers), &mut logic);
        parts.push((part, targets));
    }
    // Rows with no auxiliary variable are quickest to break, and a board that they give limits the rest.
    parts.sort_by_key(|(part, _)| part.steps.len());
    let mut search = Smallest::new(logic, quest, control);
    for (part, targets) in parts {
        let mut conditions = Vec::new();
        for target in targets {
            search.break_row(&target, &mut conditions, |logic, values| {
                part.learn(values, logic, control)
            })?;
        }
    }
    Ok(())
}

impl Component {
    /// Its rows as they are under the strategy with these preferences.
    fn under(&self, preferences: impl IntoIterator<Item = bool>, logic: &mut Logic) -> Vec<Row> {
        let mut functions: FxHashMap<Variable, Literal> = FxHashMap::default();
        let applied = |row: &Row, functions: &FxHashMap<Variable, Literal>| {
            substituted(row, |variable, _| {
                functions.get(&variable).copied().unwrap_or(Literal::of(variable))
            })
        };
        for (step, prefers) in self.steps.iter().zip(preferences) {
            let is_forbidden = logic.fails(
                step.demands[usize::from(prefers)].iter().map(|row| applied(row, &functions)),
            );
            functions.insert(step.variable, if prefers { !is_forbidden } else { is_forbidden });
        }
        self.rows.iter().map(|row| applied(row, &functions)).collect()
    }

    /// If the board in `values` is allowed, the condition that a strategy which shows that fails.
    fn learn(&self, values: &[bool], logic: &mut Logic, control: &Control) -> Result<Option<Row>> {
        let own: BTreeSet<Variable> = self.steps.iter().map(|step| step.variable).collect();
        let on_board = |variable: Variable, _| {
            if own.contains(&variable) {
                Literal::of(variable)
            } else {
                constant(values[variable as usize])
            }
        };
        let Some(ones) = solution(self.rows.iter().map(|row| substituted(row, on_board)), control)?
        else {
            return Ok(None);
        };
        let mut values = values.to_vec();
        for &variable in &own {
            values[variable as usize] = false;
        }
        for &variable in &ones {
            values[variable as usize] = true;
        }
        let preference = |step: &Step| {
            let is_free =
                step.demands[usize::from(step.prefers)].iter().all(|row| is_obeyed(row, &values));
            if is_free { values[step.variable as usize] } else { step.prefers }
        };
        let rows = self.under(self.steps.iter().map(preference), logic);
        Ok(Some(Row::clause([logic.fails(rows)])))
    }
}

/// An order for the `numbers`, of which `open` has those in each row. First come the ones that the
/// earlier ones define, and then those that all later rows pull the same way. Neither can go wrong.
fn steps(
    rows: &[Row],
    mut open: Vec<BTreeSet<usize>>,
    numbers: &[Vec<Variable>],
    control: &Control,
) -> Result<Vec<Step>> {
    let mut rows_of: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (place, own) in open.iter().enumerate() {
        for &number in own {
            rows_of.entry(number).or_default().push(place);
        }
    }
    let mut steps = Vec::new();
    let mut changed = BTreeSet::from_iter(rows_of.keys().copied());
    let mut one_way = BTreeSet::new();
    while let Some(&first) = rows_of.keys().next() {
        control.proceed()?;
        let look = |number: usize| {
            let (last, later): (Vec<usize>, Vec<usize>) =
                rows_of[&number].iter().partition(|&&place| open[place].len() == 1);
            let pulls = |up: bool| {
                later.iter().any(|&place| {
                    rows[place].factor(numbers[number][0]).signum() == if up { 1 } else { -1 }
                })
            };
            let pulls = [pulls(false), pulls(true)];
            let last: Vec<&Row> = last.into_iter().map(|place| &rows[place]).collect();
            (digit_steps(&numbers[number], &last, pulls == [false, true]), pulls != [true, true])
        };
        let number = match changed.pop_first() {
            Some(number) => match look(number) {
                (own, _) if is_defined(&own, control)? => number,
                (_, is_one_way) => {
                    if is_one_way {
                        one_way.insert(number);
                    }
                    continue;
                }
            },
            None => one_way.first().copied().unwrap_or(first),
        };
        steps.extend(look(number).0);
        one_way.remove(&number);
        for place in rows_of.remove(&number).unwrap_or_default() {
            open[place].remove(&number);
            if open[place].len() == 1 {
                changed.extend(open[place].first());
            }
        }
    }
    Ok(steps)
}

/// A digit may take a value if the rows can still hold, with the lower digits at their best.
fn digit_steps(digits: &[Variable], rows: &[&Row], prefers: bool) -> Vec<Step> {
    let step = |(place, &variable): (usize, &Variable)| {
        let demands = [false, true].map(|value| {
            let at_best = |other: Variable, by: i64| match other {
                _ if other == variable => constant(value),
                _ if digits[place..].contains(&other) => constant(by > 0),
                _ => Literal::of(other),
            };
            let hurt = rows.iter().filter(|row| (row.factor(variable) < 0) == value);
            hurt.map(|row| substituted(row, at_best)).collect()
        });
        Step { variable, prefers, demands }
    };
    digits.iter().enumerate().map(step).collect()
}

/// Whether no digit is ever free to take both values.
fn is_defined(steps: &[Step], control: &Control) -> Result<bool> {
    for step in steps {
        if step.demands.iter().any(Vec::is_empty)
            || solution(step.demands.concat(), control)?.is_some()
        {
            return Ok(false);
        }
    }
    Ok(true)
}
