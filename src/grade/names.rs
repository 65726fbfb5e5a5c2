//! Which variables of a user's program stand for which pieces, going by their names.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::guess;
use super::template::{COLUMN, INDEX, LAYER, Match, PIECE, Part, ROW, Template};
use crate::error::{Error, Result};
use crate::milp::LinearProgram;
use crate::model::{Cell, Model, PieceId, Placed, Terrain};
use crate::spec::words::quoted;

#[derive(Clone, Debug)]
pub struct Reading {
    /// Each with all that was assumed spelled out.
    pub templates: Vec<Template>,
    /// The columns that stand for pieces. All others are auxiliary.
    pub pieces: Vec<(usize, Placed)>,
}

/// What the names leave open. It is the same for all types.
#[derive(Clone, Copy)]
struct Convention {
    /// The numbers of the first row and of the first column.
    starts: (i64, i64),
    is_transposed: bool,
    is_from_top: bool,
}

/// A template, with the columns that match it.
type Matches = (Template, Vec<(usize, Match)>);

impl Reading {
    /// By the templates that are `given`, or else by those that the names suggest. Of the conventions
    /// that fit the board, it takes the first that puts the fewest pieces where they may not stand.
    pub fn new(model: &Model, program: &LinearProgram, given: &[Template]) -> Result<Reading> {
        let choices = match given {
            [] => guess::templates(model, program)?,
            _ => given
                .iter()
                .map(|template| Ok(vec![typed(model, template)?]))
                .collect::<Result<_>>()?,
        };
        let matched = |template: Template| {
            let names = program.columns.iter().enumerate();
            let matches =
                Vec::from_iter(names.filter_map(|(column, own)| {
                    Some((column, template.matching(model, &own.name)?))
                }));
            let cause = || {
                format!("{}: no name has the form {}", program.name, quoted(&template.to_string()))
            };
            let remedy =
                || format!("write it after a name such as {}", quoted(&program.columns[0].name));
            if matches.is_empty() {
                Err(Error::input(cause(), remedy()))
            } else {
                Ok((template, matches))
            }
        };
        let choices: Vec<Vec<Matches>> = choices
            .into_iter()
            .map(|own| own.into_iter().map(matched).collect())
            .collect::<Result<_>>()?;
        let turns = [(false, false), (false, true), (true, false), (true, true)];
        let conventions = turns.into_iter().take(if given.is_empty() { 4 } else { 1 }).flat_map(
            |(is_transposed, is_from_top)| {
                [(1, 1), (0, 0), (0, 1), (1, 0)].map(|starts| Convention {
                    starts,
                    is_transposed,
                    is_from_top,
                })
            },
        );
        let readings =
            conventions.map(|convention| Reading::by(model, program, &choices, convention));
        let misplaced = |reading: &Reading| {
            let may_stand = |placed: &Placed| {
                model.board.terrain_at(placed.cell) == Terrain::Free
                    && model.piece(placed.piece).only.contains(model.board.index(placed.cell))
            };
            reading.pieces.iter().filter(|(_, placed)| !may_stand(placed)).count()
        };
        let rank = |reading: &Result<Reading>| {
            Reverse(reading.as_ref().ok().map(|reading| Reverse(misplaced(reading))))
        };
        readings.min_by_key(rank).expect("there are conventions")
    }

    /// Each group takes the first of its templates that fits.
    fn by(
        model: &Model,
        program: &LinearProgram,
        choices: &[Vec<Matches>],
        convention: Convention,
    ) -> Result<Reading> {
        let mut reading = Reading { templates: Vec::new(), pieces: Vec::new() };
        for choice in choices {
            let fits = choice.iter().map(|matches| fitted(model, program, matches, convention));
            let (template, pieces) =
                fits.min_by_key(Result::is_err).expect("a group has a template")?;
            reading.templates.push(template);
            reading.pieces.extend(pieces);
        }
        let (mut by_piece, mut by_column) = (FxHashMap::default(), FxHashMap::default());
        for &(column, placed) in &reading.pieces {
            let name = |column: usize| quoted(&program.columns[column].name);
            let piece = |placed: Placed| {
                format!("a {} on {}", model.piece_name(placed), model.board.name(placed.cell))
            };
            let cause = match (by_piece.insert(placed, column), by_column.insert(column, placed)) {
                (_, Some(_)) => format!("{} has the form of two templates", name(column)),
                (Some(other), _) => format!(
                    "both {} and {} would stand for {}",
                    name(other),
                    name(column),
                    piece(placed)
                ),
                _ => continue,
            };
            return Err(Error::input(format!("{}: {cause}", program.name), guess::REMEDY));
        }
        Ok(reading)
    }
}

/// `template` with its type, where the model has only one to add.
fn typed(model: &Model, template: &Template) -> Result<Template> {
    let addable = model.types_where(|piece| piece.addable);
    match addable.iter().next() {
        _ if template.piece.is_some() || template.has(PIECE) => Ok(template.clone()),
        piece if addable.len() == 1 => Ok(Template { piece, ..template.clone() }),
        _ => {
            let cause = format!(
                "the template {} does not say which type it is for",
                quoted(&template.to_string())
            );
            Err(Error::input(
                cause,
                format!("add `{{piece}}` to it, or write `{}={template}`", model.pieces[0].name),
            ))
        }
    }
}

/// The template with all that it leaves open filled in, and its pieces. Where the template itself says
/// how to count, a name beyond the board is that of an auxiliary variable.
fn fitted(
    model: &Model,
    program: &LinearProgram,
    (open, matches): &Matches,
    convention: Convention,
) -> Result<(Template, Vec<(usize, Placed)>)> {
    let (board, mut template) = (&model.board, open.clone());
    let numbers = |axis: usize| matches.iter().filter_map(move |(_, found)| found.numbers[axis]);
    let own_start = |axis| i64::from(numbers(axis).all(|number| number != 0));
    let (rows, columns) = convention.starts;
    for (axis, start) in [
        (ROW, rows),
        (COLUMN, columns),
        (LAYER, rows),
        (INDEX, own_start(INDEX)),
        (PIECE, own_start(PIECE)),
    ] {
        template.starts[axis] = open.starts[axis].or(numbers(axis).next().map(|_| start));
    }
    let is_transposed = convention.is_transposed && open.has(ROW);
    template.is_from_top |= convention.is_from_top && open.has(ROW);
    for part in template.parts.iter_mut().filter(|_| is_transposed) {
        if let Part::Field(axis @ (ROW | COLUMN)) = part {
            *axis = ROW + COLUMN - *axis;
        }
    }
    let is_spelled_out = [ROW, COLUMN, INDEX].iter().any(|&axis| open.starts[axis].is_some());
    let piece = |mut found: Match| {
        is_transposed.then(|| found.numbers.swap(ROW, COLUMN));
        let from_zero = |axis: usize| Some(found.numbers[axis]? - template.starts[axis]?);
        let from_one = |axis: usize| i32::try_from(from_zero(axis).unwrap_or(0) + 1).ok();
        let row = if template.is_from_top {
            (board.rows + 1).checked_sub(from_one(ROW)?)?
        } else {
            from_one(ROW)?
        };
        let cell = match (found.cell, from_zero(INDEX)) {
            (Some(cell), _) => Cell { layer: from_one(LAYER)?, ..cell },
            (_, Some(index)) => {
                let is_whole_board =
                    is_spelled_out || matches.len().is_multiple_of(board.positions());
                board.cell(
                    usize::try_from(index)
                        .ok()
                        .filter(|&index| index < board.positions() && is_whole_board)?,
                )
            }
            _ => Cell { layer: from_one(LAYER)?, row, column: from_one(COLUMN)? },
        };
        let numbered =
            |number| usize::try_from(number).ok().filter(|&number| number < model.pieces.len());
        let piece =
            from_zero(PIECE).map_or(found.piece, |number| numbered(number).map(PieceId::new))?;
        board.in_grid(cell).then_some(Placed::new(cell, piece))
    };
    let mut pieces = Vec::new();
    for &(column, found) in matches {
        pieces.extend(piece(found).map(|placed| (column, placed)));
    }
    if pieces.len() < matches.len() && (!is_spelled_out || pieces.is_empty()) {
        let beyond = matches
            .iter()
            .filter(|(_, found)| piece(*found).is_none())
            .max_by_key(|(_, found)| found.numbers);
        let name = quoted(&program.columns[beyond.map_or(0, |beyond| beyond.0)].name);
        let cause = format!(
            "{}: names such as {name} do not fit a board of {} by {} cells",
            program.name, board.rows, board.columns
        );
        let remedy = "mend their ranges, set the model's size with `-D`, or say how they count, as in `--variables 'x_{row0}_{column0}'`";
        return Err(Error::input(cause, remedy));
    }
    Ok((template, pieces))
}
