//! Formulas in a pattern's names, and the limits on reading and working them out.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use num_traits::ToPrimitive;

use crate::control::Control;
use crate::error::{Diagnostic, Error, Result};
use crate::expr::{self, Expr, Mistake};
use crate::model::{Number, Topology, whole};
use crate::spec::params;
use crate::spec::words::{nearest, quoted, span_in};
use crate::spec::yaml::Node;

/// The most names at one time.
const MAX_NAMES: usize = 64;
/// The most formulas, cells and tile rows in a file, with shared ones counted for each case.
const MAX_PARTS: usize = 500_000;
/// The most steps in fitting a pattern, or in drawing one board. A short formula takes one.
pub const MAX_STEPS: u64 = 60_000_000;
/// How many times as long a formula takes when it passes through a fraction.
const FRACTION_COST: u64 = 60;
/// The words of conditions and ranges.
const RESERVED: [&str; 7] = ["and", "or", "in", "step", "plane", "cylinder", "torus"];

/// The names in force while a file is read. A name's place here is its slot.
#[derive(Default)]
pub struct Scope {
    pub names: Vec<String>,
    parts: usize,
}

impl Scope {
    pub fn slot(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|other| other == name)
    }

    /// Gives the name that `node` is the next slot.
    pub fn declare(&mut self, node: &Node) -> Result<usize> {
        let name = params::name(node, "a param")?;
        if self.slot(name).is_some() || RESERVED.contains(&name) {
            return Err(node.error(format!("the name `{name}` is taken"), "choose another"));
        }
        if self.names.len() >= MAX_NAMES {
            let cause = format!("there are more names than the limit of {MAX_NAMES}");
            return Err(node.error(cause, "write some of them as formulas"));
        }
        self.names.push(name.to_owned());
        Ok(self.names.len() - 1)
    }

    /// The parts of `text` around the keyword `word`, which may be in any case that is no name.
    pub fn split_at_word<'a>(&self, text: &'a str, word: &str) -> Vec<&'a str> {
        let words = text.split(|character| !expr::continues_name(character));
        let mut parts = Vec::new();
        let mut start = 0;
        for found in words.filter(|found| self.is_keyword(found, word)) {
            let span = span_in(text, found);
            parts.push(&text[start..span.start]);
            start = span.end;
        }
        parts.push(&text[start..]);
        parts
    }

    pub fn is_keyword(&self, text: &str, word: &str) -> bool {
        text.eq_ignore_ascii_case(word) && self.slot(text).is_none()
    }

    /// Counts the `part` of `node`'s text against the limit on a pattern's size.
    pub fn spend(&mut self, node: &Node, part: &str) -> Result<()> {
        self.parts += 1 + part.len() / 16;
        if self.parts > MAX_PARTS {
            let cause = format!("the pattern passes the limit of {MAX_PARTS} formulas and cells");
            return Err(node.error_in(part, cause, "use a `tile`, or `for` with one formula"));
        }
        Ok(())
    }
}

/// The values of the names in force while a pattern is worked out.
pub struct Frame<'a> {
    pub values: Vec<i64>,
    pub topology: Topology,
    control: &'a Control,
    steps: u64,
    arguments: Vec<i64>,
}

impl<'a> Frame<'a> {
    pub fn new(values: Vec<i64>, topology: Topology, control: &'a Control) -> Frame<'a> {
        Frame { values, topology, control, steps: 0, arguments: Vec::new() }
    }

    /// Counts `steps` against the limit, and now and then sees whether to stop.
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        let before = self.steps;
        self.steps += steps;
        if self.steps > MAX_STEPS {
            let cause = format!("the pattern takes more than the limit of {MAX_STEPS} steps");
            return Err(Error::input(cause, "shorten its ranges, or draw with a `tile`"));
        }
        if before >> 16 == self.steps >> 16 { Ok(()) } else { self.control.proceed() }
    }

    /// Calls `visit` with `value` in the next slot.
    pub fn with<T>(&mut self, value: i64, visit: impl FnOnce(&mut Frame<'a>) -> T) -> T {
        self.values.push(value);
        let result = visit(self);
        self.values.pop();
        result
    }
}

/// An expression whose names have been given their slots.
#[derive(Debug)]
pub struct Formula {
    expr: Expr,
    slots: Vec<usize>,
    /// Its own text, for errors to point at.
    node: Node,
    steps: u64,
}

impl Formula {
    pub fn read(node: &Node, scope: &mut Scope) -> Result<Formula> {
        Formula::read_part(node, node.text("a formula")?, scope)
    }

    /// The formula in `part` of the node's text.
    pub fn read_part(node: &Node, part: &str, scope: &mut Scope) -> Result<Formula> {
        let part = part.trim();
        scope.spend(node, part)?;
        let expr = params::parse(node, part)?;
        let slot = |name: &expr::Name| {
            scope.slot(&name.text).ok_or_else(|| {
                let remedy = match nearest(&name.text, scope.names.iter().map(String::as_str)) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "a name comes from `board`, an earlier param, or `for`".to_owned(),
                };
                let cause = format!("unknown name {}", quoted(&name.text));
                node.error_in(&part[name.span.clone()], cause, remedy)
            })
        };
        let slots = expr.names().iter().map(slot).collect::<Result<_>>()?;
        Ok(Formula { expr, slots, node: node.part(part), steps: 1 + part.len() as u64 / 8 })
    }

    /// How many slots must be filled before it can be worked out.
    pub fn needs(&self) -> usize {
        self.slots.iter().max().map_or(0, |last| last + 1)
    }

    pub fn exact(&self, frame: &mut Frame) -> Result<Number> {
        if let Some(value) = self.quick(frame)? {
            return Ok(whole(value));
        }
        self.spend(frame, self.steps * FRACTION_COST)?;
        self.expr.value(&frame.arguments).map_err(|mistake| self.locate(mistake))
    }

    /// The value, which must be whole. `what` names it for an error.
    pub fn whole(&self, frame: &mut Frame, what: &str) -> Result<i64> {
        self.within(frame, what, i64::MIN..=i64::MAX)
    }

    /// Like [`Formula::whole`], for a value that must be `allowed`.
    pub fn within(
        &self,
        frame: &mut Frame,
        what: &str,
        allowed: RangeInclusive<i64>,
    ) -> Result<i64> {
        match self.if_whole(frame)?.filter(|whole| allowed.contains(whole)) {
            Some(whole) => Ok(whole),
            None => Err(self.unfit(frame, what, allowed)?),
        }
    }

    pub fn compare(&self, other: &Formula, frame: &mut Frame) -> Result<Ordering> {
        Ok(match (self.quick(frame)?, other.quick(frame)?) {
            (Some(left), Some(right)) => left.cmp(&right),
            _ => self.exact(frame)?.cmp(&other.exact(frame)?),
        })
    }

    pub fn rounded(&self, frame: &mut Frame, round: fn(&Number) -> Number) -> Result<i64> {
        if let Some(whole) = self.if_whole(frame)? {
            return Ok(whole);
        }
        match round(&self.exact(frame)?).to_i64() {
            Some(whole) => Ok(whole),
            None => self.whole(frame, "the end of the range"),
        }
    }

    fn if_whole(&self, frame: &mut Frame) -> Result<Option<i64>> {
        if let Some(whole) = self.quick(frame)? {
            return Ok(Some(whole));
        }
        Ok(Some(self.exact(frame)?).filter(Number::is_integer).and_then(|value| value.to_i64()))
    }

    /// The value, if machine integers give it. This leaves the names' values in `frame.arguments`.
    fn quick(&self, frame: &mut Frame) -> Result<Option<i64>> {
        frame.arguments.clear();
        frame.arguments.extend(self.slots.iter().map(|&slot| frame.values[slot]));
        self.spend(frame, self.steps)?;
        Ok(self.expr.quick(&frame.arguments))
    }

    /// [`Frame::spend`], with an error that points here.
    pub fn spend(&self, frame: &mut Frame, steps: u64) -> Result<()> {
        frame.spend(steps).map_err(|error| match error {
            Error::Input(diagnostic) => diagnostic.at(self.node.place_of(self.text(), "")).into(),
            other => other,
        })
    }

    /// The error for a value that is not whole or not `allowed`.
    fn unfit(&self, frame: &mut Frame, what: &str, allowed: RangeInclusive<i64>) -> Result<Error> {
        let value = self.exact(frame)?;
        let (fault, remedy) = if value.is_integer() {
            let (least, most) = allowed.into_inner();
            ("is out of range", format!("it must lie from {least} to {most}"))
        } else {
            let remedy = "round it with `floor(…)` or `ceil(…)`, or rule this out with `when`";
            ("is not whole", remedy.to_owned())
        };
        let place = self.node.place_of(self.text(), self.expr.account(&value, &frame.arguments));
        Ok(Diagnostic::new(format!("{what} {fault}")).at(place).help(remedy).into())
    }

    fn locate(&self, mistake: Mistake) -> Error {
        params::locate(&self.node, self.text(), mistake)
    }

    fn text(&self) -> &str {
        self.node.as_text().unwrap_or_default()
    }
}
