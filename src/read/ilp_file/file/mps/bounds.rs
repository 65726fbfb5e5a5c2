//! The section `BOUNDS` of an MPS file.

use num_traits::Signed;
use rustc_hash::FxHashSet;

use super::fields::{last_name, last_number};
use crate::kernel::error::Result;
use crate::kernel::model::whole;
use crate::read::ilp_file::Interval;
use crate::read::ilp_file::file::draft::{Draft, Numeral};
use crate::read::ilp_file::file::unsupported;
use crate::read::words::first_word;

/// Which columns have been given bounds, since the defaults depend on that.
#[derive(Default)]
pub struct Bounds {
    with_any: FxHashSet<usize>,
    with_lower: FxHashSet<usize>,
}

impl Bounds {
    pub fn read(&mut self, draft: &mut Draft, line: &str) -> Result<()> {
        let source = draft.source;
        let (written_kind, rest) = first_word(line);
        let kind = written_kind.to_ascii_uppercase();
        let Some((column, numeral)) = column_and_number(draft, rest) else {
            let cause = "this bound names no variable under `COLUMNS`";
            return Err(source.error(line, cause, "write a line such as `UP set y 4`"));
        };
        let mut bounds = draft.program.columns[column].bounds.clone();
        match (kind.as_str(), numeral) {
            ("LO" | "LI", Some(numeral)) => bounds.lower = draft.lower_end(numeral)?,
            ("UP" | "UI", Some(numeral)) => bounds.upper = draft.upper_end(numeral)?,
            ("FX", Some(numeral)) => {
                let value = draft.finite(numeral)?;
                bounds = Interval::between(value.clone(), value);
            }
            // Some writers put a number after these too, which means nothing.
            ("MI", _) => bounds.lower = None,
            ("PL", _) => bounds.upper = None,
            ("FR", _) => bounds = Interval::default(),
            ("BV", _) => draft.declare_binary(column),
            ("SC" | "SI", _) => {
                return Err(unsupported(source, written_kind, "semi-continuous variables"));
            }
            _ => {
                let remedy = "write `LO`, `UP`, `FX`, `LI` or `UI` with a number, \
                              or `MI`, `PL`, `FR` or `BV`";
                return Err(source.error(line, "this is no bound", remedy));
            }
        }
        let declared = &mut draft.program.columns[column];
        declared.bounds = bounds;
        declared.is_integer |= kind == "LI" || kind == "UI";
        self.with_any.insert(column);
        if !["UP", "UI", "PL"].contains(&kind.as_str()) {
            self.with_lower.insert(column);
        }
        Ok(())
    }

    /// Applies the two defaults that solvers have: an integer with no bound at all is binary, and a
    /// negative upper bound alone takes the lower one away.
    pub fn finish(&self, draft: &mut Draft) {
        for (place, column) in draft.program.columns.iter_mut().enumerate() {
            if column.is_integer && !self.with_any.contains(&place) {
                column.bounds.upper = Some(whole(1));
            }
            let is_negative = column.bounds.upper.as_ref().is_some_and(Signed::is_negative);
            if is_negative && !self.with_lower.contains(&place) {
                column.bounds.lower = None;
            }
        }
    }
}

/// Reads the name of a set, which may be missing, a column, and perhaps a number.
fn column_and_number<'a>(draft: &Draft, text: &'a str) -> Option<(usize, Option<Numeral<'a>>)> {
    let column = |text: &str| {
        let (set, name) = last_name(text, &draft.places)?;
        if set.contains(char::is_whitespace) { None } else { Some(draft.places[name]) }
    };
    if let Some((before, numeral)) = last_number(text)
        && let Some(column) = column(before)
    {
        return Some((column, Some(numeral)));
    }
    Some((column(text)?, None))
}
