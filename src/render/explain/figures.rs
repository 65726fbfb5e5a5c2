//! Rows, fractional solutions and proofs, drawn on the board.

use std::collections::{BTreeMap, BTreeSet};

use super::document::Block;
use super::notation::Notation;
use crate::ilp::{Row, Variable};
use crate::model::{Cell, Model, PieceId, PieceSet};
use crate::render::picture::{Colour, Mark, Panel, Sheet};

const ADDED: Colour = Colour(0x5aa5e6);
const SUBTRACTED: Colour = Colour(0xf0924a);
/// The most boards in the figure of a fractional solution.
const MOST_TYPES: usize = 6;
/// A value of the LP that is nearer to 0 is not shown.
pub const NEGLIGIBLE: f64 = 1e-6;

/// Whether labels on the cells of `model`'s board can still be read on a page.
pub fn is_drawable(model: &Model) -> bool {
    model.board.positions() <= 900 && model.board.rows.max(model.board.columns) <= 40
}

pub fn figure<'a>(panels: Vec<Panel<'a>>, caption: impl Into<String>) -> Block<'a> {
    Block::Figure(Sheet { panels, ..Sheet::default() }, caption.into())
}

/// Each cell of `row`, with the letters of its variables there.
pub fn row<'a>(notation: &Notation, row: Row) -> Block<'a> {
    let (model, geometry) = (notation.model, &notation.compiled.geometry);
    let mut on_cells: BTreeMap<usize, (PieceSet, BTreeSet<char>, bool)> = BTreeMap::new();
    for &(variable, factor) in row.terms {
        for cell in notation.cells(variable) {
            let (types, others, is_subtracted) = on_cells.entry(cell).or_default();
            match notation.auxiliary_index(variable) {
                None => *types = *types | PieceSet::of(geometry.piece_of(variable)),
                Some(_) => _ = others.insert(notation.name(variable).0),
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
        label.extend((types.len() > MOST_TYPES && !is_all(*types)).then_some('+'));
        label.extend(others);
        marks.push(Mark::Shade(
            vec![cell],
            if *is_subtracted { SUBTRACTED } else { ADDED }.tint(0.7),
            0.85,
        ));
        marks.push(Mark::Label(cell, label));
    }
    let mut caption = String::from("That row on the board.");
    if notation.only_type.is_none() {
        caption += " Each cell shows the letters of its variables.";
    }
    if on_cells.values().any(|(types, ..)| is_all(*types)) {
        caption += " A star stands for every type.";
    }
    figure(vec![Panel { marks, ..Panel::default() }], caption)
}

/// One board for each type that has a share in `values`, with that share on each cell.
pub fn fractional_board<'a>(notation: &Notation, values: &[f64]) -> Block<'a> {
    let (model, geometry) = (notation.model, &notation.compiled.geometry);
    let are_fractions =
        values.iter().take(geometry.slot_count()).all(|&value| fraction(value).is_some());
    let mut by_type: BTreeMap<PieceId, (f64, Vec<Mark>)> = BTreeMap::new();
    for (slot, &value) in
        (0..geometry.slot_count() as Variable).zip(values).filter(|(_, v)| **v > NEGLIGIBLE)
    {
        let cell = model.board.cell(geometry.cell_of(slot));
        let (total, marks) = by_type.entry(geometry.piece_of(slot)).or_default();
        *total += value;
        marks.push(Mark::Shade(vec![cell], ADDED.tint(0.25 + 0.75 * value.min(1.0) as f32), 1.0));
        let exact = fraction(value).filter(|exact| are_fractions || exact == "1");
        marks.push(Mark::Label(cell, exact.unwrap_or_else(|| hundredths(value))));
    }
    let mut shares: Vec<_> = by_type.into_iter().collect();
    shares.sort_by(|(_, (a, _)), (_, (b, _))| b.total_cmp(a));
    let caption = match shares.len() {
        ..=MOST_TYPES => {
            "An optimum of the relaxation: how much of a piece stands on each cell.".into()
        }
        all => {
            format!("An optimum of the relaxation: the {MOST_TYPES} most used of its {all} types.")
        }
    };
    let panel = |(piece, (_, marks)): (PieceId, (f64, Vec<Mark>))| {
        let name = notation.only_type.is_none().then(|| model.piece(piece).name.clone());
        Panel { caption: name.unwrap_or_default(), placement: None, marks }
    };
    let mut panels: Vec<Panel> = shares.into_iter().take(MOST_TYPES).map(panel).collect();
    panels.resize_with(panels.len().max(1), Panel::default);
    figure(panels, caption)
}

/// `1` or `2/3`, if `value` is a fraction with a denominator of one digit.
fn fraction(value: f64) -> Option<String> {
    let numerator = |denominator: u8| (value * f64::from(denominator)).round();
    match (1..10).find(|&by| (numerator(by) / f64::from(by) - value).abs() < NEGLIGIBLE)? {
        1 => Some(numerator(1).to_string()),
        denominator => Some(format!("{}/{denominator}", numerator(denominator))),
    }
}

/// `.37`, for a value between 0 and 1, and never rounded to either.
fn hundredths(value: f64) -> String {
    format!("{:.2}", value.clamp(0.01, 0.99)).replacen('0', "", 1)
}

/// The cells of each of `rows`, with its number from 1. Where many overlap, it shows only the
/// variables of the type that fewest of them hold, which is the hardest to cover.
pub fn cover<'a>(notation: &Notation, rows: &[Row]) -> Block<'a> {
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
    let only = rarest.filter(|_| uses.len() > 1 && is_crowded(&numbers_by_cell(&cells_of(None))));
    let groups = cells_of(only);
    let numbers = numbers_by_cell(&groups);

    let mut caption = match only {
        Some(piece) => format!(
            "Each cell shows the rows that hold its variable of type {}.",
            notation.model.piece(piece).name
        ),
        None => "Each cell shows the numbers of the rows that hold it.".into(),
    };
    let mut marks: Vec<Mark> = if is_crowded(&numbers) {
        caption += " A plus stands for two or more further rows.";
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
    figure(vec![Panel { marks, ..Panel::default() }], caption)
}

fn numbers_by_cell(groups: &[Vec<Cell>]) -> BTreeMap<Cell, Vec<usize>> {
    let mut numbers: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
    for (number, group) in (1..).zip(groups) {
        group.iter().for_each(|&cell| numbers.entry(cell).or_default().push(number));
    }
    numbers
}
