//! The fields of a line of MPS. They are read from the right, so that names may hold spaces, as in
//! the fixed format and in SCIP's files, and so that the name of a set may be missing.

use rustc_hash::FxHashMap;

use crate::read::ilp_file::file::LONGEST_NAME;
use crate::read::ilp_file::file::draft::Numeral;

/// A line of `COLUMNS`, `RHS` or `RANGES`.
pub struct Entries<'a> {
    /// The name of the column, or of the set.
    pub owner: &'a str,
    /// Rows, with a number each.
    pub pairs: Vec<(&'a str, Numeral<'a>)>,
}

impl<'a> Entries<'a> {
    pub fn of<T>(line: &'a str, rows: &FxHashMap<&str, T>, needs_owner: bool) -> Option<Self> {
        let mut owner = line;
        let mut pairs = Vec::new();
        while let Some((before_number, numeral)) = last_number(owner)
            && let Some((before_row, row)) = last_name(before_number, rows)
            && !(needs_owner && before_row.is_empty())
        {
            pairs.push((row, numeral));
            owner = before_row;
        }
        pairs.reverse();
        if pairs.is_empty() || has_swallowed_a_field(owner, &line[owner.len()..], rows) {
            return None;
        }
        Some(Entries { owner, pairs })
    }
}

/// Whether `owner` is no name with spaces, but a name with a misspelt or incomplete pair after it.
fn has_swallowed_a_field<T>(owner: &str, after: &str, rows: &FxHashMap<&str, T>) -> bool {
    let is_wide_gap = |text: &str| text.starts_with("  ") || text.starts_with('\t');
    if !owner.contains(char::is_whitespace) {
        return false;
    }
    if owner.contains("  ") || owner.contains('\t') {
        return true;
    }
    let has_a_field =
        owner.split(' ').skip(1).any(|word| rows.contains_key(word) || word.parse::<f64>().is_ok());
    has_a_field && !is_wide_gap(after)
}

/// What comes before the last word of `text`, and that word, if it is a number.
pub fn last_number(text: &str) -> Option<(&str, Numeral<'_>)> {
    let (before, word) = text.rsplit_once(char::is_whitespace)?;
    let value = word.parse::<f64>().ok().filter(|value| !value.is_nan())?;
    Some((before.trim_end(), Numeral { value, text: word }))
}

/// What comes before the longest of `names` that `text` ends in, and that name.
pub fn last_name<'a, T>(text: &'a str, names: &FxHashMap<&str, T>) -> Option<(&'a str, &'a str)> {
    let mut found = None;
    let gaps = text.rmatch_indices(char::is_whitespace).map(|(at, gap)| at + gap.len());
    for start in gaps.chain([0]) {
        let name = &text[start..];
        if names.contains_key(name) {
            found = Some((text[..start].trim_end(), name));
        }
        if name.len() > LONGEST_NAME {
            break;
        }
    }
    found
}
