//! The rules of VeriPB's proof format, version 3.0. It numbers rows as VeriPB does.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use crate::kernel::control::Control;
use crate::kernel::formula::{Formula, Literal, Row, Variable};

/// The number of a row: those of the formula from 1, and then each derived one.
pub type Id = u64;

/// Each variable that a step may change, with what takes its place.
pub type Witness = Vec<(Variable, Literal)>;

/// A variable that is 1 just where a row holds.
#[derive(Clone, Copy)]
pub struct Definition {
    pub literal: Literal,
    /// The row, unless the variable is 0.
    pub if_set: Id,
    /// The row's negation, unless the variable is 1.
    pub if_unset: Id,
}

/// A step of cutting planes, in reverse Polish notation.
#[derive(Default)]
pub struct Derivation(String);

impl Derivation {
    pub fn of(ids: impl IntoIterator<Item = Id>) -> Derivation {
        ids.into_iter().fold(Derivation::default(), |sum, id| sum.plus(id, 1))
    }

    pub fn plus(mut self, id: Id, times: i128) -> Derivation {
        let join = if self.0.is_empty() { "" } else { " +" };
        _ = match times {
            0 => Ok(()),
            1 => write!(self.0, " {id}{join}"),
            _ => write!(self.0, " {id} {times} *{join}"),
        };
        self
    }

    /// Divided, and rounded up.
    pub fn over(self, divisor: usize) -> Derivation {
        Derivation(format!("{} {divisor} d", self.0))
    }
}

pub struct Writer<'a> {
    out: &'a mut dyn Write,
    /// Those of the formula's variables, and then of the defined ones.
    names: Vec<String>,
    last: Id,
    /// The rows that have been derived to stay.
    pub lemmas: FxHashMap<Row, Id>,
    /// It is cancelled once a write has failed.
    pub control: Control,
    failure: Option<io::Error>,
}

impl<'a> Writer<'a> {
    pub fn new(formula: &Formula, out: &'a mut dyn Write, control: &Control) -> Writer<'a> {
        let names = formula.names();
        let last = formula.circuit.rows.len() as Id;
        let mut writer = Writer {
            out,
            names,
            last,
            lemmas: Default::default(),
            control: control.split(),
            failure: None,
        };
        writer.put(format_args!("pseudo-Boolean proof version 3.0\nf {last};\n"));
        writer
    }

    /// The first error of any write.
    pub fn finish(self) -> io::Result<()> {
        self.failure.map_or_else(|| self.out.flush(), Err)
    }

    fn put(&mut self, text: fmt::Arguments) {
        if self.failure.is_none()
            && let Err(error) = self.out.write_fmt(text)
        {
            self.control.cancel();
            self.failure = Some(error);
        }
    }

    /// Writes a step that gives a new row.
    fn step(&mut self, text: fmt::Arguments) -> Id {
        self.put(format_args!("{text};\n"));
        self.last += 1;
        self.last
    }

    fn text(&self, row: &Row) -> String {
        let mut text = String::new();
        for &(variable, by) in &row.terms {
            _ = match by {
                1 => text.write_str("1 "),
                -1 => text.write_str("-1 "),
                _ => write!(text, "{by} "),
            };
            text.extend([&self.names[variable as usize], " "]);
        }
        text + &format!(">= {}", row.least)
    }

    fn name(&self, literal: Literal) -> String {
        match self.names.get(literal.variable as usize) {
            Some(name) => format!("{}{name}", if literal.value { "" } else { "~" }),
            None => u8::from(!literal.value).to_string(),
        }
    }

    pub fn comment(&mut self, text: &str) {
        self.put(format_args!("% {text}\n"));
    }

    /// Shows a solution, by enough of its literals to force the rest.
    pub fn solution(&mut self, literals: impl Iterator<Item = Literal>) {
        let names: Vec<String> = literals.map(|literal| self.name(literal)).collect();
        self.put(format_args!("sol {};\n", names.join(" ")));
    }

    pub fn sum(&mut self, sum: Derivation) -> Id {
        if sum.0.is_empty() {
            self.propagated(&Row::at_least(0, []))
        } else {
            self.step(format_args!("pol{}", sum.0))
        }
    }

    /// A row whose negation leads to a conflict by propagation.
    pub fn propagated(&mut self, row: &Row) -> Id {
        self.step(format_args!("rup {}", self.text(row)))
    }

    /// The same, where it takes only these rows, in this order.
    pub fn propagated_by(&mut self, row: &Row, ids: impl Iterator<Item = Id>) -> Id {
        let hints: String = ids.map(|id| format!(" {id}")).collect();
        self.step(format_args!("rup {} : ~{hints}", self.text(row)))
    }

    /// A row whose negation leads to a conflict once each of `probes` has been seen to lead to one.
    pub fn probed(&mut self, row: &Row, probes: &[Literal]) -> Id {
        self.by_contradiction(row, |writer, _| {
            for &probe in probes {
                writer.propagated(&Row::clause([!probe]));
            }
            writer.propagated(&Row::clause([]));
        })
    }

    /// A row whose negation, which is passed to `refute`, leads to a row that cannot hold.
    pub fn by_contradiction(&mut self, row: &Row, refute: impl FnOnce(&mut Self, Id)) -> Id {
        self.put(format_args!("pbc {} : subproof\n", self.text(row)));
        self.last += 1;
        refute(self, self.last);
        self.step(format_args!("qed"))
    }

    /// A row that is a weaker form of the one with this `id`.
    pub fn implied(&mut self, row: &Row, id: Id) -> Id {
        self.step(format_args!("ia {} : {id}", self.text(row)))
    }

    /// A variable that no row has yet.
    pub fn new_variable(&mut self) -> Literal {
        self.names.push(format!("z{}", self.names.len()));
        Literal::of(self.names.len() as Variable - 1)
    }

    /// A row that may be added because `witness` turns any solution that breaks it into one that does
    /// not, and that costs no more.
    pub fn redundant(&mut self, row: &Row, witness: &[(Variable, Literal)]) -> Id {
        let change = |&(variable, to): &(Variable, Literal)| {
            format!(" {} -> {}", self.names[variable as usize], self.name(to))
        };
        let changes: String = witness.iter().map(change).collect();
        self.step(format_args!("red {} :{changes}", self.text(row)))
    }

    pub fn define(&mut self, row: &Row) -> Definition {
        let literal = self.new_variable();
        let if_set = self.redundant(
            &row.unless(&[!literal]),
            &[(literal.variable, crate::kernel::formula::FALSE)],
        );
        let if_unset = self.redundant(
            &row.negated().unless(&[literal]),
            &[(literal.variable, crate::kernel::formula::TRUE)],
        );
        Definition { literal, if_set, if_unset }
    }

    /// Lets the checker forget derived rows.
    pub fn delete(&mut self, ids: impl IntoIterator<Item = Id>) {
        let ids: String = ids.into_iter().map(|id| format!(" {id}")).collect();
        if !ids.is_empty() {
            self.put(format_args!("del id{ids};\n"));
        }
    }

    /// Ends the proof with the least cost and that of the solution shown. `None` is infinite.
    pub fn conclude(&mut self, costs: [Option<i64>; 2]) {
        let [least, most] = costs.map(|cost| cost.map_or("INF".into(), |cost| cost.to_string()));
        self.put(format_args!(
            "output NONE;\nconclusion BOUNDS {least} {most};\nend pseudo-Boolean proof;\n"
        ));
    }
}
