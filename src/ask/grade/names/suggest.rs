//! The templates that one name may have.

use super::template::{COLUMN, INDEX, LAYER, PIECE, Part, ROW, Template};
use crate::kernel::model::{Cell, Lattice, Model};
use crate::read::words::split_while;

/// The words by which a name says what a number is.
const AXIS_WORDS: [(usize, &[&str]); 4] = [
    (ROW, &["row", "rank"]),
    (COLUMN, &["column", "col", "file"]),
    (LAYER, &["layer"]),
    (PIECE, &["type"]),
];

/// The likeliest first.
pub fn suggested(model: &Model, name: &str) -> Vec<Template> {
    let (texts, numbers) = texts_and_numbers(model, name);
    let is_flat = model.board.lattice != Lattice::Cube;
    let has_types = model.pieces.len() > 1;
    let mut templates = Vec::new();
    if is_flat && (numbers.len() == 1 || numbers.len() == 2 && has_types) {
        for (place, &number) in numbers.iter().enumerate() {
            templates.extend(with_cell(model, &texts, place, number));
        }
    }
    let said = said_axes(&texts);
    for fields in field_orders(numbers.len(), is_flat, has_types) {
        templates.extend(with_fields(&texts, fields, &said));
    }
    templates
}

/// The runs of digits in `name`, and the texts before, between and after them.
fn texts_and_numbers<'a>(model: &Model, name: &'a str) -> (Vec<&'a str>, Vec<&'a str>) {
    // An export names a type by its number if solvers would refuse its name, and a type's own name
    // may have digits too.
    let mut stems = model.piece_ids().map(|id| model.setting().variable_stem(id) + "_");
    let has_digit = |stem: &str| stem.contains(|c: char| c.is_ascii_digit());
    let stem = stems.find(|stem| name.starts_with(stem) && has_digit(stem));
    let mut skipped = stem.map_or(0, |stem| stem.len());
    let mut texts = Vec::new();
    let mut numbers = Vec::new();
    let mut rest = name;
    loop {
        let after = split_while(&rest[skipped..], |c| !c.is_ascii_digit()).1;
        texts.push(&rest[..rest.len() - after.len()]);
        if after.is_empty() {
            return (texts, numbers);
        }
        let (number, after) = split_while(after, |c| c.is_ascii_digit());
        numbers.push(number);
        rest = after;
        skipped = 0;
    }
}

/// What each of so many numbers may stand for. Some are a row and a column run together.
fn field_orders(count: usize, is_flat: bool, has_types: bool) -> Vec<&'static [&'static [usize]]> {
    let mut orders: Vec<&[&[usize]]> = match (count, is_flat) {
        (1, true) => vec![&[&[ROW, COLUMN]], &[&[INDEX]]],
        (1, false) => vec![&[&[ROW, COLUMN, LAYER]], &[&[INDEX]]],
        (2, true) => vec![&[&[ROW], &[COLUMN]]],
        (3, true) => vec![&[&[PIECE], &[ROW], &[COLUMN]], &[&[ROW], &[COLUMN], &[PIECE]]],
        (3, false) => vec![&[&[ROW], &[COLUMN], &[LAYER]]],
        (4, false) => {
            vec![&[&[PIECE], &[ROW], &[COLUMN], &[LAYER]], &[&[ROW], &[COLUMN], &[LAYER], &[PIECE]]]
        }
        _ => Vec::new(),
    };
    if count == 1 && is_flat && has_types {
        orders.push(&[&[PIECE, ROW, COLUMN]]);
        orders.push(&[&[ROW, COLUMN, PIECE]]);
    }
    if count == 2 && is_flat && has_types {
        orders.push(&[&[PIECE], &[ROW, COLUMN]]);
        orders.push(&[&[ROW, COLUMN], &[PIECE]]);
    }
    if count == 2 && has_types {
        orders.push(&[&[PIECE], &[INDEX]]);
        orders.push(&[&[INDEX], &[PIECE]]);
    }
    orders
}

/// For each number, the axis that the words of the name give it.
fn said_axes(texts: &[&str]) -> Vec<Option<usize>> {
    let before: Vec<String> =
        texts[..texts.len() - 1].iter().map(|text| text.to_lowercase()).collect();
    // As in `x_col_row_2_1`.
    if let [lead, _] = &before[..]
        && let (Some(row), Some(column)) = (lead.find("row"), lead.find("col"))
    {
        return if row < column {
            vec![Some(ROW), Some(COLUMN)]
        } else {
            vec![Some(COLUMN), Some(ROW)]
        };
    }
    let words: Vec<&str> = before.iter().map(|text| last_word(text)).collect();
    // Alone, either letter may as well stand for a type.
    let has_both_letters = words.contains(&"r") && words.contains(&"c");
    let axis = |word: &&str| match *word {
        "r" if has_both_letters => Some(ROW),
        "c" if has_both_letters => Some(COLUMN),
        word => {
            let ends_so = |names: &[&str]| names.iter().any(|name| word.ends_with(name));
            AXIS_WORDS.iter().find(|(_, names)| ends_so(names)).map(|(axis, _)| *axis)
        }
    };
    words.iter().map(axis).collect()
}

fn last_word(text: &str) -> &str {
    text.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default()
}

/// The template with these `fields` for the numbers, in the order that has been `said`.
fn with_fields(texts: &[&str], fields: &[&[usize]], said: &[Option<usize>]) -> Option<Template> {
    let mut fields = fields.to_vec();
    let mut template = Template::default();
    for (place, axis) in said.iter().enumerate() {
        let Some(axis) = *axis else { continue };
        let earlier = fields.iter().position(|field| *field == [axis])?;
        fields.swap(place, earlier);
        template.is_order_said |= axis != PIECE;
    }
    // A rank counts from the bottom by its very name.
    template.is_direction_said =
        texts.iter().any(|text| last_word(text).eq_ignore_ascii_case("rank"));
    for (place, text) in texts.iter().enumerate() {
        push_text(&mut template, text);
        for &axis in fields.get(place).copied().unwrap_or_default() {
            template.parts.push(Part::Field(axis));
        }
    }
    Some(template)
}

/// The template in which the number at `place` is the `rank` of a cell such as `e3`, and any other
/// is a type. `None` if the board has no such cell.
fn with_cell(model: &Model, texts: &[&str], place: usize, rank: &str) -> Option<Template> {
    let lead = texts[place].trim_end_matches(|c: char| !c.is_alphanumeric());
    let mut file_start = lead.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    if model.board.columns <= 26 {
        file_start = file_start.max(lead.len().saturating_sub(1));
    }
    let (before_file, file) = lead.split_at_checked(file_start)?;
    if !model.board.in_grid(Cell::named(&format!("{file}{rank}"))?) {
        return None;
    }
    let mut template = Template::default();
    for (other, text) in texts.iter().enumerate() {
        push_text(&mut template, if other == place { before_file } else { text });
        if other == place {
            template.parts.push(Part::Cell);
        } else if other + 1 < texts.len() {
            template.parts.push(Part::Field(PIECE));
        }
    }
    Some(template)
}

fn push_text(template: &mut Template, text: &str) {
    if !text.is_empty() {
        template.parts.push(Part::Text(text.into()));
    }
}
