//! Rows over binary variables, and gates: variables that are functions of earlier ones.

use std::ops::Not;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

pub type Variable = u32;
/// Whole multiples of variables, each variable once and in rising order.
pub type Terms = Vec<(Variable, i64)>;

/// That a variable has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    pub variable: Variable,
    pub value: bool,
}

/// The constants, which rows and gates leave out.
pub const FALSE: Literal = Literal::of(Variable::MAX);
pub const TRUE: Literal = Literal { value: false, ..FALSE };

impl Literal {
    pub const fn of(variable: Variable) -> Literal {
        Literal { variable, value: true }
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal { value: !self.value, ..self }
    }
}

/// The least and the most that `terms` can add up to.
pub fn extremes(terms: &[(Variable, i64)]) -> (i64, i64) {
    terms.iter().fold((0, 0), |(least, most), &(_, by)| (least + by.min(0), most + by.max(0)))
}

/// `terms >= least`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    pub terms: Terms,
    pub least: i64,
}

impl Row {
    /// The factors of the true literals add up to at least `least`.
    pub fn new(literals: impl IntoIterator<Item = (Literal, i64)>, mut least: i64) -> Row {
        let plain = |(literal, by): (Literal, i64)| {
            least -= if literal.value { 0 } else { by };
            (literal.variable, if literal.value { by } else { -by })
        };
        let mut terms: Terms = literals.into_iter().map(plain).collect();
        terms.sort_unstable();
        terms.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1 += next.1).is_some());
        terms.retain(|&(variable, by)| by != 0 && variable != FALSE.variable);
        Row { terms, least }
    }

    pub fn at_least(least: i64, literals: impl IntoIterator<Item = Literal>) -> Row {
        Row::new(literals.into_iter().map(|literal| (literal, 1)), least)
    }

    pub fn at_most(most: i64, literals: impl IntoIterator<Item = Literal>) -> Row {
        Row::new(literals.into_iter().map(|literal| (literal, -1)), -most)
    }

    pub fn clause(literals: impl IntoIterator<Item = Literal>) -> Row {
        Row::at_least(1, literals)
    }

    pub fn factor(&self, variable: Variable) -> i64 {
        self.terms
            .binary_search_by_key(&variable, |term| term.0)
            .map_or(0, |place| self.terms[place].1)
    }

    /// The row that holds just where this one does not.
    pub fn negated(&self) -> Row {
        Row { terms: self.terms.iter().map(|&(v, by)| (v, -by)).collect(), least: 1 - self.least }
    }

    /// By how much its sum can fall short.
    pub fn shortfall(&self) -> i64 {
        (self.least - extremes(&self.terms).0).max(0)
    }

    /// The row that holds where this one does, or one of `excuses`.
    pub fn unless(&self, excuses: &[Literal]) -> Row {
        let (own, weight) =
            (self.terms.iter().map(|&(v, by)| (Literal::of(v), by)), self.shortfall());
        Row::new(own.chain(excuses.iter().map(|&excuse| (excuse, weight))), self.least)
    }
}

/// Rows, and the gates that some of them define. Asking for either twice adds nothing.
#[derive(Default)]
pub struct Circuit {
    pub variables: Variable,
    pub rows: IndexSet<Row, FxBuildHasher>,
    /// For a least number and some sorted literals, the variable that says whether so many hold.
    pub gates: IndexMap<(i64, Vec<Literal>), Variable, FxBuildHasher>,
    /// How many terms the rows have.
    pub size: usize,
}

impl Circuit {
    pub fn push(&mut self, row: Row) {
        let size = row.terms.len();
        self.size += if self.rows.insert(row) { size } else { 0 };
    }

    /// Adds `row`, unless it always holds. OPB has no row without terms, so one that never holds
    /// becomes two that contradict each other.
    pub fn require(&mut self, row: Row) {
        if row.shortfall() > 0 && row.terms.is_empty() {
            let never = self.gate(1, Vec::new());
            self.push(Row::clause([never]));
        } else if row.shortfall() > 0 {
            self.push(row);
        }
    }

    pub fn any(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        self.at_least(1, literals)
    }

    pub fn all(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        !self.any(literals.into_iter().map(Not::not))
    }

    /// Whether at least so many of `literals` hold.
    pub fn at_least(&mut self, least: i64, literals: impl IntoIterator<Item = Literal>) -> Literal {
        let mut inputs = Vec::from_iter(literals);
        let least = least - inputs.iter().filter(|&&input| input == TRUE).count() as i64;
        inputs.retain(|input| input.variable != FALSE.variable);
        inputs.sort_unstable();
        match inputs[..] {
            _ if least <= 0 => TRUE,
            _ if least > inputs.len() as i64 => FALSE,
            [only] => only,
            _ => self.gate(least, inputs),
        }
    }

    fn gate(&mut self, least: i64, inputs: Vec<Literal>) -> Literal {
        let gate =
            Literal::of(*self.gates.entry((least, inputs.clone())).or_insert(self.variables));
        if gate.variable == self.variables {
            self.variables += 1;
            let reached = Row::at_least(least, inputs.iter().copied());
            self.require(reached.unless(&[!gate]));
            match least {
                1 => inputs.iter().for_each(|&input| self.require(Row::clause([!input, gate]))),
                _ => self.require(reached.negated().unless(&[gate])),
            }
        }
        gate
    }
}
