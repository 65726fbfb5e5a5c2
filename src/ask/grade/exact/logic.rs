//! Rows over binary variables, with gates that are kept apart, so that a search can leave out those
//! that it does not need.

use rustc_hash::FxHashMap;

use crate::kernel::formula::{FALSE, Literal, Row, TRUE, Variable};
use crate::problem::ilp::{Comparison, Gate};

#[derive(Clone, Default)]
pub struct Logic {
    pub variables: Variable,
    pub rows: Vec<Row>,
    /// Each variable says whether its row holds, which has only earlier variables.
    pub gates: Vec<(Variable, Row)>,
    known: FxHashMap<Row, Variable>,
}

impl Logic {
    pub fn with_variables(variables: Variable) -> Logic {
        Logic { variables, ..Logic::default() }
    }

    pub fn fresh(&mut self) -> Variable {
        self.variables += 1;
        self.variables - 1
    }

    /// That `row` holds.
    pub fn holds(&mut self, row: Row) -> Literal {
        match row.terms[..] {
            _ if row.shortfall() == 0 => TRUE,
            _ if row.negated().shortfall() == 0 => FALSE,
            [(variable, by)] => Literal { variable, value: by > 0 },
            _ => Literal::of(self.known.get(&row).copied().unwrap_or_else(|| {
                let gate = self.fresh();
                self.known.insert(row.clone(), gate);
                self.gates.push((gate, row));
                gate
            })),
        }
    }

    /// That one of `rows` fails.
    pub fn fails(&mut self, rows: impl IntoIterator<Item = Row>) -> Literal {
        let failures: Vec<Literal> = rows.into_iter().map(|row| !self.holds(row)).collect();
        self.holds(Row::clause(failures))
    }

    /// Its rows, with those that define all gates.
    pub fn all_rows(&self) -> impl Iterator<Item = Row> {
        self.rows.iter().cloned().chain(self.gates.iter().flat_map(definition))
    }

    /// Its rows and `extra`, with those that define the gates on which they depend.
    pub fn rows_for(&self, extra: &[Row]) -> Vec<Row> {
        let mut rows = [&self.rows, extra].concat();
        let mut is_used = vec![false; self.variables as usize];
        for term in rows.iter().flat_map(|row| &row.terms) {
            is_used[term.0 as usize] = true;
        }
        for gate in self.gates.iter().rev() {
            if is_used[gate.0 as usize] {
                for term in &gate.1.terms {
                    is_used[term.0 as usize] = true;
                }
                rows.extend(definition(gate));
            }
        }
        rows
    }
}

fn definition((gate, row): &(Variable, Row)) -> Vec<Row> {
    let mut rows = Vec::new();
    for (sum, comparison, limit) in Gate::reaching(*gate, &row.terms, row.least) {
        let sign = if comparison == Comparison::AtMost { -1 } else { 1 };
        let terms = sum.terms.iter().map(|&(variable, by)| (Literal::of(variable), sign * by));
        rows.push(Row::new(terms, sign * (limit - sum.constant)));
    }
    rows
}

pub fn is_obeyed(row: &Row, values: &[bool]) -> bool {
    let set = row.terms.iter().filter(|term| values[term.0 as usize]);
    set.map(|term| term.1).sum::<i64>() >= row.least
}

/// `row` with each variable replaced by the literal that `by` gives for it and its factor.
pub fn substituted(row: &Row, by: impl Fn(Variable, i64) -> Literal) -> Row {
    Row::new(row.terms.iter().map(|&(variable, factor)| (by(variable, factor), factor)), row.least)
}

pub fn constant(value: bool) -> Literal {
    if value { TRUE } else { FALSE }
}
