//! An ILP's rows, with some stated again by cliques, so that propagation sees the cliques' bounds.

use super::{Matrix, Terms};
use crate::kernel::control::{Control, TABLE_BUDGET};
use crate::kernel::error::{Diagnostic, Result};
use crate::problem::effort::{Attempt, Effort, Halt};
use crate::problem::ilp::{Comparison, Ilp, Row, Variable};

/// How many partitions into cliques are tried for one row, and how many of them are kept.
const PARTITIONS_TRIED: usize = 8;
const PARTITIONS_KEPT: usize = 2;
/// The most rows that get partitions.
const MAX_PARTITIONED: usize = 8;
/// The bytes that the engine spends on a term, by row and by column, on a row and on a variable.
const TERM_BYTES: usize = 32;
const ROW_BYTES: usize = 128;
const VARIABLE_BYTES: usize = 48;
const WORK_PER_TERM: u64 = 200;

/// The scores that are wanted.
#[derive(Clone, Copy)]
pub enum Goal {
    Exactly(i64),
    Above(i64),
}

/// The solutions of `ilp` that meet `goal`, and the rows that state a [`Goal::Above`].
/// Each added variable is a sum of others.
pub fn restated(
    ilp: &Ilp,
    goal: Option<Goal>,
    effort: &mut Effort,
) -> Attempt<(Matrix, Vec<usize>)> {
    let scored = goal.map(|goal| {
        let (comparison, score) = match goal {
            Goal::Exactly(score) => (Comparison::Equal, score),
            Goal::Above(score) => (Comparison::AtLeast, score + 1),
        };
        Row::new(&ilp.objective.terms, comparison, score - ilp.objective.constant)
    });
    let given = || scored.into_iter().chain(ilp.rows());
    let bytes = |row: Row| {
        let sides = if row.comparison() == Comparison::Equal { 2 } else { 1 };
        sides * (ROW_BYTES + TERM_BYTES * row.terms.len())
    };
    let needed = VARIABLE_BYTES * ilp.variables + given().map(bytes).sum::<usize>();
    let mut room = TABLE_BUDGET.checked_sub(needed).ok_or_else(|| {
        let cause =
            format!("the search's tables would pass the limit of {} MiB", TABLE_BUDGET >> 20);
        Halt::Declined(Box::new(Diagnostic::new(cause).help("use a smaller board, or fewer types")))
    })?;
    effort.afford(WORK_PER_TERM * (ilp.nonzeros() + ilp.variables) as u64)?;
    let mut matrix = Matrix::with_no_rows(ilp);
    for row in given() {
        effort.control.proceed()?;
        matrix.push_row(row);
    }

    let rows = || (0..).zip(matrix.rows.iter().zip(matrix.limits.iter().copied()));
    let cliques =
        rows().filter(|(_, (terms, limit))| *limit == 1 && terms.iter().all(|t| t.1 == 1));
    let cliques: Vec<usize> = cliques.map(|(row, _)| row).collect();
    let mut goal_rows = Vec::from_iter(matches!(goal, Some(Goal::Above(_))).then_some(0));
    let wants_several = rows().filter(|(row, (terms, limit))| {
        goal_rows.contains(row)
            || terms.iter().any(|t| t.1 < 0) && terms.iter().all(|t| t.1 > *limit)
    });
    let demanding: Vec<usize> = wants_several.map(|(row, _)| row).take(MAX_PARTITIONED).collect();
    for row in demanding {
        // A partition repeats each term in two rows, and may add a row for each.
        let needed = PARTITIONS_KEPT * (3 * TERM_BYTES + ROW_BYTES) * matrix.rows[row].len();
        let Some(left) = room.checked_sub(needed) else { continue };
        room = left;
        for partition in partitions(&matrix, row, &cliques, effort.control)? {
            restate(&mut matrix, row, partition);
            if goal_rows.contains(&row) {
                goal_rows.push(matrix.rows.len() - 1);
            }
        }
    }
    Ok((matrix, goal_rows))
}

/// The best ways found to group the variables that help `row` by the rows `cliques`. Each comes
/// with what it gains, and in each group the largest gain is first.
fn partitions(
    matrix: &Matrix,
    row: usize,
    cliques: &[usize],
    control: &Control,
) -> Result<Vec<Vec<Terms>>> {
    let mut unused = cliques.to_vec();
    let mut partitions = Vec::new();
    let mut gains = vec![0; matrix.columns.len()];
    for &(variable, by) in &matrix.rows[row] {
        gains[variable as usize] = -by;
    }
    while partitions.len() < PARTITIONS_TRIED {
        control.proceed()?;
        let mut is_taken = vec![false; gains.len()];
        let mut groups = Vec::new();
        let mut take = |clique: usize, only_whole: bool| {
            let gain = |&(variable, _): &(Variable, i64)| (variable, gains[variable as usize]);
            let gaining = matrix.rows[clique].iter().map(gain).filter(|term| term.1 > 0);
            let (taken, mut free): (Terms, Terms) =
                gaining.partition(|term| is_taken[term.0 as usize]);
            let is_wanted = free.len() > 1 && (taken.is_empty() || !only_whole);
            if is_wanted {
                for term in &free {
                    is_taken[term.0 as usize] = true;
                }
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
        for &clique in cliques {
            take(clique, false);
        }
        partitions.push(groups);
    }
    let saving = |groups: &[Terms]| groups.iter().flat_map(|g| &g[1..]).map(|t| t.1).sum::<i64>();
    partitions.sort_by_key(|groups| -saving(groups));
    partitions.truncate(PARTITIONS_KEPT);
    Ok(partitions)
}

/// Adds `row` again, with a variable for each group and gain: that the group gains so much.
fn restate(matrix: &mut Matrix, row: usize, groups: Vec<Terms>) {
    let mut is_grouped = vec![false; matrix.columns.len()];
    for term in groups.iter().flatten() {
        is_grouped[term.0 as usize] = true;
    }
    let mut terms = matrix.rows[row].clone();
    terms.retain(|term| !is_grouped[term.0 as usize]);
    for group in groups {
        let mut higher: Option<Variable> = None;
        let mut levels = group.chunk_by(|one, other| one.1 == other.1).peekable();
        while let Some(level) = levels.next() {
            let reached = matrix.push_variable();
            let parts = level.iter().map(|term| term.0).chain(higher.replace(reached));
            let sum: Terms = parts.map(|part| (part, 1)).chain([(reached, -1)]).collect();
            matrix.push_row(Row::new(&sum, Comparison::Equal, 0));
            terms.push((reached, levels.peek().map_or(0, |lower| lower[0].1) - level[0].1));
        }
    }
    matrix.push(terms, matrix.limits[row]);
}
