//! Rows and proofs, drawn on the board.

use std::collections::{BTreeMap, BTreeSet};

use super::notation::Notation;
use crate::kernel::model::{Cell, PieceId, PieceSet};
use crate::problem::ilp::Row;
use crate::render::document::{Block, figure};
use crate::render::fractional::{BLUE as ADDED, MOST_TYPES};
use crate::render::picture::{Colour, Mark, Panel};

const SUBTRACTED: Colour = Colour(0xf0924a);

/// Each cell of `row`, with the letters of its variables there.
pub fn row<'a>(notation: &Notation, family: &str, row: Row) -> Block<'a> {
    let model = notation.model;
    let geometry = &notation.compiled.geometry;
    let mut on_cells: BTreeMap<usize, (PieceSet, BTreeSet<char>, bool)> = BTreeMap::new();
    for &(variable, factor) in row.terms {
        for cell in notation.cells(variable) {
            let (types, others, is_subtracted) = on_cells.entry(cell).or_default();
            match notation.auxiliary_index(variable) {
                None => *types = *types | PieceSet::of(geometry.piece_of(variable)),
                Some(_) => {
                    others.insert(notation.name(variable).0);
                }
            }
            *is_subtracted |= factor < 0;
        }
    }
    let is_all = |types: PieceSet| types.len() > 2 && types == geometry.in_play;
    let mut marks = Vec::new();
    for (&index, (types, others, is_subtracted)) in &on_cells {
        let cell = model.board.cell(index);
        let letters = types.iter().map(|piece| model.piece(piece).letter).take(MOST_TYPES);
        let mut label = if is_all(*types) { "*".to_string() } else { letters.collect() };
        if types.len() > MOST_TYPES && !is_all(*types) {
            label.push('+');
        }
        label.extend(others);
        marks.push(Mark::Shade(
            vec![cell],
            if *is_subtracted { SUBTRACTED } else { ADDED }.tint(0.7),
            0.85,
        ));
        marks.push(Mark::Label(cell, label));
    }
    let mut caption = format!("One {family} constraint on the board.");
    if notation.only_type.is_none() {
        caption += " Each cell shows the letters of its variables.";
    }
    if on_cells.values().any(|(types, ..)| is_all(*types)) {
        caption += " A star stands for every type.";
    }
    figure(family, vec![Panel { marks, ..Panel::default() }], caption)
}

/// The cells of each of `rows`, with its number from 1. Where many overlap, it shows only the
/// variables of the type that fewest of them hold, which is the hardest to cover.
pub fn cover<'a>(notation: &Notation, name: &str, rows: &[Row]) -> Block<'a> {
    let geometry = &notation.compiled.geometry;
    let type_of = |slot| notation.auxiliary_index(slot).is_none().then(|| geometry.piece_of(slot));
    let cells_of = |only: Option<PieceId>| -> Vec<Vec<Cell>> {
        let of_row = |row: &Row| {
            let terms = row.terms.iter().filter(|term| only.is_none() || type_of(term.0) == only);
            let indices: BTreeSet<usize> = terms.flat_map(|term| notation.cells(term.0)).collect();
            indices.into_iter().map(|index| notation.model.board.cell(index)).collect()
        };
        rows.iter().map(of_row).collect()
    };
    let mut uses: BTreeMap<PieceId, usize> = BTreeMap::new();
    for piece in rows.iter().flat_map(|row| row.terms).filter_map(|term| type_of(term.0)) {
        *uses.entry(piece).or_default() += 1;
    }
    let is_crowded =
        |numbers: &BTreeMap<Cell, Vec<usize>>| numbers.values().any(|numbers| numbers.len() > 2);
    let rarest = uses.keys().copied().min_by_key(|piece| uses[piece]);
    let only =
        if uses.len() > 1 && is_crowded(&numbers_by_cell(&cells_of(None))) { rarest } else { None };
    let groups = cells_of(only);
    let numbers = numbers_by_cell(&groups);

    let mut caption = match only {
        Some(piece) => format!(
            "Each cell shows the constraints that hold its variable of type {}.",
            notation.model.piece(piece).name
        ),
        None => "Each cell shows the numbers of the constraints that hold it.".into(),
    };
    let mut marks: Vec<Mark> = if is_crowded(&numbers) {
        caption += " A plus stands for two or more further constraints.";
        vec![Mark::Shade(numbers.keys().copied().collect(), ADDED.tint(0.55), 0.85)]
    } else {
        groups.into_iter().zip(0..).map(|(group, colour)| Mark::Group(group, colour)).collect()
    };
    for (cell, numbers) in numbers {
        let label = match numbers[..] {
            [only] => only.to_string(),
            [first, second] => format!("{first},{second}"),
            _ => format!("{}+", numbers[0]),
        };
        marks.push(Mark::Label(cell, label));
    }
    figure(name, vec![Panel { marks, ..Panel::default() }], caption)
}

fn numbers_by_cell(groups: &[Vec<Cell>]) -> BTreeMap<Cell, Vec<usize>> {
    let mut numbers: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
    for (number, group) in (1..).zip(groups) {
        for &cell in group {
            numbers.entry(cell).or_default().push(number);
        }
    }
    numbers
}
