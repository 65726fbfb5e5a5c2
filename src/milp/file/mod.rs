//! LP and MPS files. HiGHS reads them, from a copy in which every name is a plain one, since it
//! refuses names such as `x[3,5]` and misreads those with spaces.

mod grammar;
mod lp;
mod mps;
#[cfg(test)]
mod tests;

use std::io::Read;

use indexmap::IndexSet;
use num_traits::Zero;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Column, Constraint, Interval, LinearProgram, meant};
use crate::error::{Error, Result};
use crate::ilp::IlpFormat;
use crate::model::{Number, Sense};
use crate::options::Options;
use crate::solver::{Loaded, Unreadable};
use crate::spec::Source;
use crate::spec::words::quoted;

const MAX_BYTES: usize = 64 << 20;
/// The plain names are this and a number.
const STEM: &str = "name_";

impl LinearProgram {
    /// Reads the LP or MPS file in `reader`, which messages call `name`. That takes HiGHS.
    pub fn read(name: &str, reader: impl Read, options: &Options) -> Result<LinearProgram> {
        let source = &Source::read_within(name, reader, MAX_BYTES)?;
        let solver = options.solver.as_deref().ok_or_else(|| {
            Error::input(
                "LP and MPS files are read by HiGHS",
                "build with the feature `highs`, or bring a solver",
            )
        })?;
        let format = if mps::resembles(&source.text) { IlpFormat::Mps } else { IlpFormat::Lp };
        let copy = if format == IlpFormat::Mps { mps::copy(source) } else { lp::copy(source) }?;
        let loaded = solver.read(&copy.text, format)?.map_err(|fault| copy.refusal(&fault))?;
        copy.program(loaded)
    }
}

/// The text that HiGHS is given, and how to get from that back to the file.
struct PlainCopy<'a> {
    source: &'a Source,
    text: String,
    /// Where each word starts in `text`, and the part of the file that it stands for.
    words: Vec<(usize, &'a str)>,
    names: IndexSet<&'a str, FxBuildHasher>,
    /// What the file says and HiGHS would overlook: its sense, and that a variable is binary
    /// whatever its bounds.
    sense: Option<Sense>,
    binaries: FxHashSet<&'a str>,
    /// The terms of an LP file's objective. Of two with one variable, HiGHS may keep only the last.
    objective: Option<Vec<(Option<&'a str>, f64)>>,
}

impl<'a> PlainCopy<'a> {
    fn new(source: &'a Source) -> PlainCopy<'a> {
        PlainCopy {
            source,
            text: String::new(),
            words: Vec::new(),
            names: IndexSet::default(),
            sense: None,
            binaries: FxHashSet::default(),
            objective: None,
        }
    }

    /// Writes `word` for this `part` of the file.
    fn push_for(&mut self, part: &'a str, word: &str) {
        self.words.push((self.text.len(), part));
        self.text.extend([word, " "]);
    }

    fn push(&mut self, word: &'a str) {
        self.push_for(word, word);
    }

    fn push_name(&mut self, name: &'a str) {
        let (number, _) = self.names.insert_full(name);
        self.push_for(name, &format!("{STEM}{number}"));
    }

    fn name(&self, plain: &str) -> Option<&'a str> {
        self.names.get_index(plain.strip_prefix(STEM)?.parse().ok()?).copied()
    }

    /// HiGHS's words, with the file's own names.
    fn with_own_names(&self, message: &str) -> String {
        let is_outside = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let own = |part: &str| {
            let word = part.trim_end_matches(is_outside);
            format!("{}{}", self.name(word).unwrap_or(word), &part[word.len()..])
        };
        message.split_inclusive(is_outside).map(own).collect()
    }

    fn refusal(&self, Unreadable { cause, line_and_column, remedy }: &Unreadable) -> Error {
        let cause = self.with_own_names(cause);
        let remedy = match remedy {
            Some(remedy) => self.with_own_names(remedy),
            None => "give a linear program in the LP or MPS format, as a solver writes it".into(),
        };
        let part = line_and_column.and_then(|(line, column)| {
            let before: usize = self.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
            let word = self.words.partition_point(|&(start, _)| start < before + column);
            Some(self.words.get(word.checked_sub(1)?)?.1)
        });
        match part {
            Some(part) => self.source.error(part, cause, remedy),
            None => Error::input(format!("{}: {cause}", self.source.name), remedy),
        }
    }

    fn program(&self, loaded: Loaded) -> Result<LinearProgram> {
        let file = &*self.source.name;
        let interval = |ends: [f64; 2]| {
            let [lower, upper] = ends.map(|end| meant(end).filter(|_| end.abs() < 1e20));
            Interval { lower, upper }
        };
        let finite = |value: f64, name: &str| {
            let cause = || format!("{file}: a factor of {} is not finite", quoted(name));
            meant(value).ok_or_else(|| Error::input(cause(), "use numbers below 1e15"))
        };
        let mut costs = FxHashMap::<_, Number>::default();
        for &(name, by) in self.objective.iter().flatten() {
            *costs.entry(name).or_default() += finite(by, name.unwrap_or("objective"))?;
        }
        let mut cost = |name, read: f64| match self.objective {
            Some(_) => Ok(costs.remove(&name).unwrap_or_default()),
            None => finite(read, name.unwrap_or("objective")),
        };
        let mut columns = Vec::new();
        for column in &loaded.columns {
            let name = self.name(&column.name).unwrap_or(&column.name);
            let mut bounds = interval(column.bounds);
            if self.binaries.contains(name) {
                bounds = bounds.intersection(&Interval::binary());
            }
            let (is_integer, cost) = (column.is_integer, cost(Some(name), column.cost)?);
            columns.push(Column { name: name.into(), bounds, is_integer, cost });
        }
        if columns.is_empty() {
            let remedy = "write the file after the variables and constraints are added";
            return Err(Error::input(format!("{file} has no variables"), remedy));
        }
        let mut constraints = Vec::new();
        for (number, row) in (1..).zip(loaded.rows) {
            let name = self.name(&row.name).map_or(format!("constraint {number}"), String::from);
            let terms = row.terms.iter().map(|&(column, by)| Ok((column, finite(by, &name)?)));
            let mut terms: Vec<_> = terms.collect::<Result<_>>()?;
            terms.retain(|term| !term.1.is_zero());
            constraints.push(Constraint { name, terms, limits: interval(row.limits) });
        }
        let own_sense = if loaded.maximises { Sense::Maximize } else { Sense::Minimize };
        let (sense, offset) = (self.sense.unwrap_or(own_sense), cost(None, loaded.offset)?);
        Ok(LinearProgram { name: file.into(), columns, constraints, sense, offset })
    }
}
