//! An ILP as one-sided rows, with some added so that propagation sees the bounds of cliques.

use crate::control::{Control, TABLE_BUDGET};
use crate::error::{Error, Result};
use crate::ilp::{Comparison, Ilp, Row, Variable};

/// How many partitions into cliques are tried for one row, and how many of them are kept.
const PARTITIONS_TRIED: usize = 8;
const PARTITIONS_KEPT: usize = 2;
/// The most rows that get partitions.
const MAX_PARTITIONED: usize = 8;
/// The bytes that the engine spends on a term, by row and by column, on a row and on a variable.
const TERM_BYTES: usize = 32;
const ROW_BYTES: usize = 128;
const VARIABLE_BYTES: usize = 48;

/// `terms >= least`.
pub struct AtLeast {
    /// The largest factors first, whatever their sign.
    pub terms: Vec<(Variable, i64)>,
    pub least: i64,
}

impl AtLeast {
    fn new(terms: impl IntoIterator<Item = (Variable, i64)>, least: i64) -> AtLeast {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_by_key(|term| -term.1.abs());
        AtLeast { terms, least }
    }

    fn is_clique(&self) -> bool {
        self.least == -1 && self.terms.iter().all(|term| term.1 == -1)
    }
}

/// Terms by the clique that they fall into. In each group the largest factor comes first.
type Groups = Vec<Vec<(Variable, i64)>>;

/// A binary program with no objective.
pub struct Rows {
    pub variables: usize,
    pub rows: Vec<AtLeast>,
}

/// The bytes that the engine spends on `row`.
fn bytes(row: &Row) -> usize {
    let sides = if row.comparison == Comparison::Equal { 2 } else { 1 };
    sides * (ROW_BYTES + TERM_BYTES * row.terms.len())
}

impl Rows {
    /// The solutions of `ilp` that score `target`. Each added variable is a sum of others.
    pub fn new(ilp: &Ilp, target: Option<i64>, control: &Control) -> Result<Rows> {
        let mut rows = Rows { variables: ilp.variables, rows: Vec::new() };
        let scored = target.map(|target| Row {
            terms: &ilp.objective.terms,
            comparison: Comparison::Equal,
            limit: target - ilp.objective.constant,
        });
        let given = || scored.into_iter().chain(ilp.rows());
        let needed = VARIABLE_BYTES * ilp.variables + given().map(|row| bytes(&row)).sum::<usize>();
        let mut room = TABLE_BUDGET.checked_sub(needed).ok_or_else(|| {
            let cause =
                format!("the count's tables would pass the limit of {} MiB", TABLE_BUDGET >> 20);
            Error::input(cause, "use a smaller board, or fewer types")
        })?;
        for row in given() {
            control.proceed()?;
            rows.push(row);
        }

        let indices = || 0..rows.rows.len();
        let cliques: Vec<usize> = indices().filter(|&row| rows.rows[row].is_clique()).collect();
        let wants_several = |&row: &usize| {
            let AtLeast { terms, least } = &rows.rows[row];
            terms.iter().any(|term| term.1 > 0) && terms.iter().all(|term| term.1 < *least)
        };
        let demanding: Vec<usize> = indices().filter(wants_several).take(MAX_PARTITIONED).collect();
        for row in demanding {
            // A partition repeats each term in two rows, and may add a row for each.
            let needed =
                PARTITIONS_KEPT * (3 * TERM_BYTES + ROW_BYTES) * rows.rows[row].terms.len();
            let Some(left) = room.checked_sub(needed) else { continue };
            room = left;
            for partition in rows.partitions(row, &cliques, control)? {
                rows.restate(row, partition);
            }
        }
        Ok(rows)
    }

    fn push(&mut self, row: Row) {
        for (sign, other_side) in [(1, Comparison::AtMost), (-1, Comparison::AtLeast)] {
            if row.comparison != other_side {
                let terms = row.terms.iter().map(|&(variable, by)| (variable, sign * by));
                self.rows.push(AtLeast::new(terms, sign * row.limit));
            }
        }
    }

    /// The best ways found to group the positive terms of `row` by the rows `cliques`.
    fn partitions(&self, row: usize, cliques: &[usize], control: &Control) -> Result<Vec<Groups>> {
        let mut unused = cliques.to_vec();
        let mut partitions = Vec::new();
        while partitions.len() < PARTITIONS_TRIED {
            control.proceed()?;
            let mut gains = vec![0; self.variables];
            self.rows[row].terms.iter().for_each(|&(v, by)| gains[v as usize] = by.max(0));
            let (mut is_taken, mut groups) = (vec![false; self.variables], Vec::new());
            let mut take = |clique: usize, only_whole: bool| {
                let gain = |&(variable, _): &(Variable, i64)| (variable, gains[variable as usize]);
                let gaining = self.rows[clique].terms.iter().map(gain).filter(|term| term.1 > 0);
                let (taken, mut free): (Vec<_>, Vec<_>) =
                    gaining.partition(|term| is_taken[term.0 as usize]);
                let is_wanted = free.len() > 1 && (taken.is_empty() || !only_whole);
                if is_wanted {
                    free.iter().for_each(|term| is_taken[term.0 as usize] = true);
                    free.sort_by_key(|term| -term.1);
                    groups.push(free);
                }
                is_wanted
            };
            // Parallel lines follow one another, so each round tends to take one direction.
            let before = unused.len();
            unused.retain(|&clique| !take(clique, true));
            if unused.len() == before {
                break;
            }
            cliques.iter().for_each(|&clique| _ = take(clique, false));
            partitions.push(groups);
        }
        let saving = |groups: &Groups| {
            groups.iter().flat_map(|group| &group[1..]).map(|term| term.1).sum::<i64>()
        };
        partitions.sort_by_key(|groups| -saving(groups));
        partitions.truncate(PARTITIONS_KEPT);
        Ok(partitions)
    }

    /// Adds `row` again, with a variable for each group and factor: that the group gains so much.
    fn restate(&mut self, row: usize, groups: Groups) {
        let mut is_grouped = vec![false; self.variables];
        groups.iter().flatten().for_each(|term| is_grouped[term.0 as usize] = true);
        let mut terms = self.rows[row].terms.clone();
        terms.retain(|term| !is_grouped[term.0 as usize]);
        for group in groups {
            let mut higher: Option<Variable> = None;
            let mut levels = group.chunk_by(|one, other| one.1 == other.1).peekable();
            while let Some(level) = levels.next() {
                let reached = self.variables as Variable;
                self.variables += 1;
                let parts = level.iter().map(|term| term.0).chain(higher.replace(reached));
                let sum: Vec<_> = parts.map(|part| (part, 1)).chain([(reached, -1)]).collect();
                self.push(Row { terms: &sum, comparison: Comparison::Equal, limit: 0 });
                terms.push((reached, level[0].1 - levels.peek().map_or(0, |lower| lower[0].1)));
            }
        }
        self.rows.push(AtLeast::new(terms, self.rows[row].least));
    }
}
