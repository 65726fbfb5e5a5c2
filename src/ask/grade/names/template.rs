//! The form of the names of variables, such as `x_{row}_{column}`.
//!
//! Only letters and digits count, since each solver changes the punctuation of a name in its own way.

use std::fmt;

use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Cell, Model, PieceId};
use crate::read::words::{fold, quoted, split_while, suggestion};

/// The fields that are numbers, in the order of [`Match::numbers`].
pub const AXES: [&str; 5] = ["row", "column", "layer", "index", "piece"];
pub const ROW: usize = 0;
pub const COLUMN: usize = 1;
pub const LAYER: usize = 2;
pub const INDEX: usize = 3;
pub const PIECE: usize = 4;
const TRANSPOSED_INDEX: &str = "transposed_index";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Text(String),
    /// A number along one of the [`AXES`]. A piece may also be a name or a letter.
    Field(usize),
    Cell,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Template {
    pub parts: Vec<Part>,
    /// The type of all its variables, unless they name their own.
    pub piece: Option<PieceId>,
    /// The number from which each axis counts, where that is known.
    pub starts: [Option<i64>; 5],
    /// Whether the first row is the top one.
    pub is_from_top: bool,
    /// Whether an index goes column by column.
    pub is_by_columns: bool,
    /// Whether the author has said which number is the row, so that no other order is tried.
    pub is_order_said: bool,
    /// The same for whether rows count from the top.
    pub is_direction_said: bool,
}

/// What a name says.
#[derive(Clone, Copy, Default)]
pub struct Match {
    pub numbers: [Option<i64>; 5],
    /// For each number, how many underscores come before it.
    pub underscores: [usize; 5],
    /// Three or more digits that are a row and a column run together, which only a board can part.
    pub joined: Option<Digits>,
    pub cell: Option<Cell>,
    pub piece: Option<PieceId>,
}

#[derive(Clone, Copy)]
pub struct Digits {
    pub value: i64,
    /// With any zeros in front.
    pub length: u32,
}

impl Template {
    /// `text` may start with a type and `=`.
    pub fn parse(model: &Model, text: &str) -> Result<Template> {
        let refusal = |cause: &str, remedy: String| {
            Error::input(format!("the template {} {cause}", quoted(text)), remedy)
        };
        let mut template =
            Template { is_order_said: true, is_direction_said: true, ..Template::default() };
        let mut rest = text;
        if let Some((name, after)) = text.split_once('=') {
            let named = model.piece_ids().find(|&id| fold(&model.piece(id).name) == fold(name));
            let names = model.pieces.iter().map(|piece| piece.name.as_str());
            template.piece =
                Some(named.ok_or_else(|| {
                    refusal("is for no type of this model", suggestion(name, names))
                })?);
            rest = after;
        }
        while let Some((before, after)) = rest.split_once('{') {
            let (field, after) = after
                .split_once('}')
                .ok_or_else(|| refusal("has a `{` with no `}`", "close the field".into()))?;
            if !before.is_empty() {
                template.parts.push(Part::Text(before.into()));
            }
            let unsigned = field.trim_start_matches('-');
            let (name, start) = split_while(unsigned, |c| !c.is_ascii_digit() && c != '-');
            template.is_by_columns |= fold(name) == TRANSPOSED_INDEX;
            let part = match fold(name).trim_end_matches([':', '_']) {
                "row" | "rank" | "r" | "i" => Part::Field(ROW),
                "column" | "col" | "file" | "c" | "j" => Part::Field(COLUMN),
                "layer" | "k" => Part::Field(LAYER),
                "index" | TRANSPOSED_INDEX => Part::Field(INDEX),
                "piece" | "type" | "p" => Part::Field(PIECE),
                "cell" | "square" => Part::Cell,
                _ => {
                    return Err(refusal(
                        &format!("has the unknown field {}", quoted(field)),
                        suggestion(name, AXES.into_iter().chain(["cell"])),
                    ));
                }
            };
            let has_rows = matches!(part, Part::Field(ROW | INDEX));
            if template.parts.contains(&part) || field.starts_with('-') && !has_rows {
                return Err(refusal(
                    &format!("cannot have {} here", quoted(field)),
                    "write each field once, and `-` only before `row` or `index`".into(),
                ));
            } else if let Part::Field(axis) = part {
                template.starts[axis] = start.parse::<i32>().ok().map(i64::from);
            }
            template.is_from_top |= field.starts_with('-');
            template.parts.push(part);
            rest = after;
        }
        if !rest.is_empty() {
            template.parts.push(Part::Text(rest.into()));
        }

        let has = |axis| template.has(axis);
        let by_numbers = has(ROW) && has(COLUMN) && (has(LAYER) || model.board.layers == 1);
        let by_name =
            template.parts.contains(&Part::Cell) && (has(LAYER) || model.board.layers == 1);
        if !(by_numbers || by_name || has(INDEX)) {
            let layer = if model.board.layers > 1 { "_{layer}" } else { "" };
            return Err(refusal(
                "does not give a whole cell",
                format!("write it like `x_{{row}}_{{column}}{layer}`"),
            ));
        }
        Ok(template)
    }

    pub fn has(&self, axis: usize) -> bool {
        self.parts.contains(&Part::Field(axis))
    }

    /// The runs of letters and digits between its fields.
    pub fn words(&self) -> Vec<&str> {
        let mut words = Vec::new();
        for part in &self.parts {
            if let Part::Text(text) = part {
                words.extend(text.split(|c: char| !c.is_alphanumeric()));
            }
        }
        words.retain(|word| !word.is_empty());
        words
    }

    pub fn matching(&self, model: &Model, name: &str) -> Option<Match> {
        matching(&self.parts, model, name, Match { piece: self.piece, ..Match::default() })
    }
}

fn without_punctuation(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphanumeric())
}

/// What is left of `name` after the letters and digits of `text`.
fn after<'a>(text: &str, name: &'a str, ignores_case: bool) -> Option<&'a str> {
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.try_fold(name, |rest, word| {
        let (start, rest) = without_punctuation(rest).split_at_checked(word.len())?;
        let splits_a_number = word.ends_with(|c: char| c.is_ascii_digit())
            && rest.starts_with(|c: char| c.is_ascii_digit());
        ((start == word || ignores_case && start.eq_ignore_ascii_case(word)) && !splits_a_number)
            .then_some(rest)
    })
}

fn matching(parts: &[Part], model: &Model, name: &str, mut found: Match) -> Option<Match> {
    let rest = without_punctuation(name);
    let Some((part, later)) = parts.split_first() else { return rest.is_empty().then_some(found) };
    match *part {
        Part::Text(ref text) => matching(later, model, after(text, name, false)?, found),
        Part::Cell => {
            let (file, rest) = split_while(rest, |c| c.is_ascii_alphabetic());
            let (rank, rest) = split_while(without_punctuation(rest), |c| c.is_ascii_digit());
            if rank.len() > 1 && rank.starts_with('0') {
                return None;
            }
            found.cell = Some(Cell::named(&format!("{file}{rank}")).filter(|_| file.len() <= 3)?);
            matching(later, model, rest, found)
        }
        Part::Field(PIECE) if !rest.starts_with(|c: char| c.is_ascii_digit()) => {
            let by_name =
                model.piece_ids().map(|id| (id, after(&model.piece(id).name, rest, true)));
            let by_letter = |ignores_case| {
                model.piece_ids().map(move |id| {
                    let letter =
                        Some(model.piece(id).letter).filter(|letter| letter.is_alphabetic());
                    (id, letter.and_then(|letter| after(&letter.to_string(), rest, ignores_case)))
                })
            };
            let mut choices = by_name.chain(by_letter(false)).chain(by_letter(true));
            choices.find_map(|(id, rest)| {
                matching(later, model, rest?, Match { piece: Some(id), ..found })
            })
        }
        Part::Field(axis) => {
            let digits = split_while(rest, |c| c.is_ascii_digit()).0;
            if let (ROW | COLUMN, [Part::Field(ROW | COLUMN), after_both @ ..]) = (axis, later)
                && digits.len() > 2
                && !matches!(after_both.first(), Some(Part::Field(_)))
            {
                let value = i64::from(digits.parse::<i32>().ok()?);
                found.joined = Some(Digits { value, length: digits.len() as u32 });
                return matching(after_both, model, &rest[digits.len()..], found);
            }
            // Otherwise a number that runs into the next has one digit.
            let is_joined = matches!(later.first(), Some(Part::Field(_)));
            let digits = if is_joined { digits.get(..1)? } else { digits };
            // GLPK writes a minus as a tilde. Either may also just stand between two numbers.
            let gap = &name[..name.len() - rest.len()];
            let sign = if gap.len() > 1 && gap.ends_with(['-', '~']) { -1 } else { 1 };
            found.numbers[axis] = Some(sign * i64::from(digits.parse::<i32>().ok()?));
            found.underscores[axis] = gap.len() - gap.trim_end_matches('_').len();
            let rest = &rest[digits.len()..];
            if is_joined && !rest.starts_with(char::is_alphanumeric) {
                return None;
            }
            matching(later, model, rest, found)
        }
    }
}

/// As [`Template::parse`] reads it, but for the type.
impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for part in &self.parts {
            match *part {
                Part::Text(ref text) => f.write_str(text),
                Part::Cell => f.write_str("{cell}"),
                Part::Field(axis) => {
                    let sign =
                        if matches!(axis, ROW | INDEX) && self.is_from_top { "-" } else { "" };
                    let is_transposed = axis == INDEX && self.is_by_columns;
                    let name = if is_transposed { TRANSPOSED_INDEX } else { AXES[axis] };
                    let start =
                        self.starts[axis].map(|start| start.to_string()).unwrap_or_default();
                    write!(f, "{{{sign}{name}{start}}}")
                }
            }?;
        }
        Ok(())
    }
}
