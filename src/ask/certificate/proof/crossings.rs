//! The pieces that a cover needs on some [rows and columns that all cross](CrossingLines).

use std::collections::BTreeSet;
use std::sync::Arc;

use super::claim::{Lemma, Reason};
use super::writer::{Derivation, Id, Writer};
use crate::kernel::formula::{Formula, Literal, Row};
use crate::problem::Problem;
use crate::problem::geometry::{CrossingLines, Line, crossing_lines};

/// The pieces that may stand on each line.
pub struct Crossings {
    rows: Vec<Vec<Literal>>,
    columns: Vec<Vec<Literal>>,
}

pub fn find(formula: &Formula, problem: &Problem) -> Vec<Arc<Lemma>> {
    let pieces_on = |cell: &usize| formula.on(formula.all_types(), *cell);
    let along = |line: &Line| Vec::from_iter(line.cells.iter().flat_map(pieces_on));
    let mut lemmas = Vec::new();
    for lines in crossing_lines(problem) {
        let CrossingLines { rows, columns } = &lines;
        let cells = BTreeSet::from_iter(rows.iter().chain(columns).flat_map(|line| &line.cells));
        let row =
            Row::at_least(lines.fewest_pieces() as i64, cells.into_iter().flat_map(pieces_on));
        let crossings = Crossings {
            rows: rows.iter().map(along).collect(),
            columns: columns.iter().map(along).collect(),
        };
        lemmas.push(Lemma::new(row, Reason::Crossings(crossings)));
    }
    lemmas
}

pub fn derive(writer: &mut Writer, lemma: &Row, Crossings { rows, columns }: &Crossings) -> Id {
    writer.comment("Each of these rows holds a piece, or else each of these columns does.");
    let mut is_held =
        |line: &Vec<Literal>| writer.define(&Row::clause(line.iter().copied())).literal;
    let held_rows = Vec::from_iter(rows.iter().map(&mut is_held));
    let held_columns = Vec::from_iter(columns.iter().map(&mut is_held));
    for &row in &held_rows {
        for &column in &held_columns {
            writer.propagated(&Row::clause([row, column]));
        }
    }
    let are_rows_held = writer.define(&Row::at_least(rows.len() as i64, held_rows)).literal;
    let mut cases = Vec::new();
    for (lines, excuse) in [(rows, !are_rows_held), (columns, are_rows_held)] {
        let held = |line: &Vec<Literal>| {
            writer.propagated(&Row::clause(line.iter().copied().chain([excuse])))
        };
        cases.push(Vec::from_iter(lines.iter().map(held)));
    }
    writer.by_contradiction(lemma, |writer, denial| {
        for held in cases {
            writer.sum(Derivation::of(held.into_iter().chain([denial])));
        }
        writer.propagated(&Row::clause([]));
    })
}
