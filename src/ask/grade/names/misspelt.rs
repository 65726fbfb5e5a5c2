//! The variables that look like misspelt pieces. A file needs no declarations, so to a solver each
//! is one more variable, and the constraint that it is in silently lacks a piece.

use rustc_hash::FxHashMap;

use super::{MOST_SLIPS, Reading, shape};
use crate::kernel::model::whole;
use crate::read::ilp_file::{Column, Interval, LinearProgram};

/// Each is set against every piece's name, so only so many are looked at.
const MOST_SUSPECTS: usize = 200;
/// A shorter name is one slip away from too many others.
const SHORTEST_NAME: usize = 3;

#[derive(Clone, Debug)]
pub struct Misspelling {
    pub variable: String,
    /// The name of a piece's variable that it is nearest to.
    pub resembles: String,
}

impl Reading {
    pub fn misspellings(&self, program: &LinearProgram) -> Vec<Misspelling> {
        let uses = program.uses();
        let mut found = Vec::new();
        for suspect in self.suspects(program, &uses) {
            let variable = &program.columns[suspect].name;
            // Of pieces that are as near, the one in the fewest constraints is likeliest to be missed.
            let candidates = self.pieces.iter().map(|&(column, _)| {
                let name = &program.columns[column].name;
                (distance(variable, name), uses[column], name)
            });
            if let Some((distance, _, name)) = candidates.min()
                && (distance <= 1 || self.slips.contains(&suspect))
            {
                found.push(Misspelling { variable: variable.clone(), resembles: name.clone() });
            }
        }
        found
    }

    /// The auxiliary columns that do not look meant: those of no family, which are hardly used or
    /// never declared.
    fn suspects(&self, program: &LinearProgram, uses: &[usize]) -> Vec<usize> {
        let mut is_auxiliary = vec![true; program.columns.len()];
        for &column in self.pieces.iter().map(|(column, _)| column).chain(&self.frame) {
            is_auxiliary[column] = false;
        }
        let mut families = FxHashMap::<String, Vec<usize>>::default();
        for (place, column) in program.columns.iter().enumerate() {
            if is_auxiliary[place] {
                families.entry(self.family_of(&column.name)).or_default().push(place);
            }
        }
        let mut suspects = self.slips.clone();
        for members in families.into_values() {
            if members.len() > MOST_SLIPS || 2 * members.len() > self.pieces.len() {
                continue;
            }
            suspects.extend(members.into_iter().filter(|&place| {
                let column = &program.columns[place];
                let is_loose = uses[place] <= 1 || is_undeclared(column);
                let is_named_plainly = (SHORTEST_NAME..=255).contains(&column.name.len());
                is_loose
                    && is_named_plainly
                    && (uses[place] > 0 || self.has_any_continuous(program))
            }));
        }
        suspects.sort_unstable();
        suspects.dedup();
        suspects.truncate(MOST_SUSPECTS);
        suspects
    }

    /// A name that nothing uses matters only where it was to declare a piece binary.
    fn has_any_continuous(&self, program: &LinearProgram) -> bool {
        self.pieces.iter().any(|(column, _)| !program.columns[*column].is_integer)
    }

    /// What the names of one family share. Where cells are named, that leaves out the file's letter.
    fn family_of(&self, name: &str) -> String {
        let shape = shape(name);
        let names_cells = self.templates.iter().any(|template| template.contains("{cell}"));
        match shape.strip_suffix('#') {
            Some(lead) if names_cells => lead.trim_end_matches(char::is_alphabetic).into(),
            _ => shape,
        }
    }
}

fn is_undeclared(column: &Column) -> bool {
    !column.is_integer && column.bounds == Interval { lower: Some(whole(0)), upper: None }
}

/// How many slips lie between two names. Case and punctuation alone count as none.
fn distance(one: &str, other: &str) -> usize {
    let bare = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    if bare(one) == bare(other) { 0 } else { strsim::osa_distance(one, other) }
}
