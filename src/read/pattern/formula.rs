//! Formulas in a pattern's names.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use num_traits::ToPrimitive;

use super::frame::Frame;
use super::scope::Scope;
use crate::kernel::error::{Diagnostic, Error, Result};
use crate::kernel::model::{Number, whole};
use crate::read::expr::{self, Expr, Mistake};
use crate::read::params;
use crate::read::words::{nearest, quoted};
use crate::read::yaml::Node;

/// How many times as long a formula takes when it passes through a fraction.
const FRACTION_COST: u64 = 60;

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
