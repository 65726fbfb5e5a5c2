//! Ranges of whole numbers, with formulas for their ends.

use super::formula::Formula;
use super::frame::{Frame, MAX_STEPS};
use super::scope::Scope;
use crate::kernel::error::Result;
use crate::kernel::model::Number;
use crate::read::yaml::Node;

/// A range such as `1..n/2` or `1..n step 2`, or one value.
#[derive(Debug)]
pub struct Run {
    first: Formula,
    last: Option<Formula>,
    step: Option<Formula>,
}

/// A [`Run`] worked out.
#[derive(Clone, Copy)]
pub struct Stride {
    pub first: i64,
    pub last: i64,
    pub step: i64,
}

impl Run {
    pub fn read(node: &Node, scope: &mut Scope) -> Result<Run> {
        let remedy = "write a value, or a range like `1..n` or `1..n step 2`";
        let text = node.as_text().ok_or_else(|| node.expected("a value or a range", remedy))?;
        let Some((first, rest)) = text.split_once("..") else {
            return Ok(Run {
                first: Formula::read_part(node, text, scope)?,
                last: None,
                step: None,
            });
        };
        if rest.starts_with('.') {
            return Err(node.error("a range has two dots", remedy));
        }
        let (last, step) = match scope.split_at_word(rest.trim_start_matches('='), "step")[..] {
            [last] => (last, None),
            [last, step] => (last, Some(step)),
            _ => return Err(node.error("a range has one `step`", remedy)),
        };
        let mut read = |part| Formula::read_part(node, part, scope);
        Ok(Run { first: read(first)?, last: Some(read(last)?), step: step.map(read).transpose()? })
    }

    /// The whole numbers between its ends.
    pub fn stride(&self, frame: &mut Frame) -> Result<Stride> {
        let Some(last) = &self.last else {
            let only = self.first.whole(frame, "the value")?;
            return Ok(Stride { first: only, last: only, step: 1 });
        };
        let step = self.step.as_ref().map(|step| step.within(frame, "the step", 1..=1_000_000_000));
        Ok(Stride {
            first: self.first.rounded(frame, Number::ceil)?,
            last: last.rounded(frame, Number::floor)?,
            step: step.transpose()?.unwrap_or(1),
        })
    }

    /// Calls `visit` with each of its values in the next slot.
    pub fn each(
        &self,
        frame: &mut Frame,
        mut visit: impl FnMut(&mut Frame) -> Result<()>,
    ) -> Result<()> {
        let stride = self.stride(frame)?;
        // All turns are paid for first, so that a huge range is refused at once.
        let turns = stride.values().size_hint().0 as u64;
        self.last.as_ref().unwrap_or(&self.first).spend(frame, turns.min(MAX_STEPS + 1))?;
        for value in stride.values() {
            frame.with(value, &mut visit)?;
        }
        Ok(())
    }
}

impl Stride {
    pub fn values(self) -> impl Iterator<Item = i64> + Clone {
        (self.first..=self.last).step_by(self.step as usize)
    }

    /// Its values from 1 to `length`.
    pub fn clipped(self, length: i64) -> Stride {
        let first = match self.first {
            ..1 => (self.first.rem_euclid(self.step) - 1).rem_euclid(self.step) + 1,
            first => first,
        };
        Stride { first, last: self.last.min(length), ..self }
    }
}
