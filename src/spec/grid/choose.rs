//! Which notation a text is in.
//!
//! A text is a drawing unless it shows otherwise. Where the board's size is known, and that reading
//! does not fit it, any other that does is taken.

use super::brackets::{self, Lists};
use super::drawing::{self, Doubtful};
use super::row::Mark;
use super::table::{self, Table};
use super::{Content, Expected, Extent, Grid, Notation, lines, slashes};
use crate::error::Result;
use crate::spec::yaml::{MAX_LINES, Node};

const SEPARATORS: [char; 2] = [';', ','];

/// Reads a text, a list of texts, or lists within lists. The grid may still be of the wrong size.
pub fn read<'a>(node: &'a Node, expected: Expected) -> Result<Grid<'a>> {
    if let Some(grid) = brackets::of_yaml(node)? {
        return Ok(grid);
    }
    if let Some(item) = node.items().iter().find(|item| item.as_text().is_none()) {
        return Err(
            item.expected("a picture", "write `|` after the key, and the rows below it, indented")
        );
    }
    let lines: Vec<Mark> = match expected.content {
        Content::Tile(_) => lines(node)
            .flat_map(|line| line.text.split('/').map(move |row| line.part(row)))
            .take(MAX_LINES + 1)
            .collect(),
        _ => lines(node).collect(),
    };
    refuse_shortened(&lines)?;
    let no_rows =
        || node.error("expected a picture, and found no rows", "write the rows, the top one first");
    of_lines(&lines, expected)?.ok_or_else(no_rows)
}

fn of_lines<'a>(lines: &[Mark<'a>], expected: Expected) -> Result<Option<Grid<'a>>> {
    let likeliest = likeliest(lines, expected)?;
    if !matches!(expected.extent, Extent::Of(_))
        || likeliest.as_ref().is_some_and(|grid| grid.fits(expected.extent))
    {
        return Ok(likeliest);
    }
    let drawn = |files, dashes| match expected.content {
        Content::Pieces(is_letter) => {
            drawing::decorated(lines, is_letter, Doubtful::AreRows { files, dashes }).ok()?
        }
        _ => None,
    };
    let table = |separator| table::read(lines, separator).map(|table| table.grid);
    let is_binary = || {
        lines.iter().all(|line| line.text.chars().all(|c| "01".contains(c) || c.is_whitespace()))
    };
    let others: [&dyn Fn() -> Option<Grid<'a>>; 14] = [
        &|| drawn(true, true),
        &|| drawn(true, false),
        &|| drawn(false, false),
        &|| drawing(lines, expected.content).ok()?,
        &|| {
            drawing::bare(lines)
                .filter(|_| matches!(expected.content, Content::Pieces(_)) && is_binary())
        },
        &|| table(None),
        &|| table(Some(',')),
        &|| table(Some(';')),
        &|| table(Some('\t')),
        &|| table::below_header(lines, separator(lines)),
        &|| table::read(&without_last_separator(lines)?, separator(lines)).map(|table| table.grid),
        &|| Lists::new(lines)?.grid(),
        &|| Grid::new(vec![brackets::rows_within(lines)], Notation::Brackets),
        &|| with_slashes(only_line(lines)?, expected.content),
    ];
    Ok(others
        .iter()
        .find_map(|other| other().filter(|grid| grid.fits(expected.extent)))
        .or(likeliest))
}

/// The reading that the text itself suggests.
fn likeliest<'a>(lines: &[Mark<'a>], expected: Expected) -> Result<Option<Grid<'a>>> {
    let content = expected.content;
    if matches!(content, Content::Tile(_)) {
        return drawing(lines, content);
    }
    if let Some(lists) = Lists::new(lines) {
        let texts =
            lists.texts().filter(|texts| texts.iter().any(|text| text.text.chars().count() > 1));
        let rows = texts.map(|texts| of_lines(&texts, expected)).transpose()?;
        return Ok(rows.map_or_else(
            || lists.grid(),
            |grid| Some(Grid { notation: Notation::Brackets, ..grid? }),
        ));
    }
    let is_even = |grid: &Grid| {
        grid.fits(if matches!(expected.extent, Extent::Ragged) {
            Extent::Ragged
        } else {
            Extent::Rectangle
        })
    };
    if let Some(line) = only_line(lines) {
        let slashed = with_slashes(line, content).filter(|grid| grid.rows().count() > 1);
        if let Some(grid) =
            slashed.filter(|grid| !matches!(content, Content::Names) || is_even(grid))
        {
            return Ok(Some(grid));
        }
        if line.text.split_once(';').is_some_and(|(first, _)| {
            line.part(first).values(None).count() > 1
                || first.contains(',') && !matches!(content, Content::Numbers)
        }) {
            return Ok(Grid::new(vec![brackets::rows_within(lines)], Notation::Brackets));
        }
    }
    let drawn = drawing(lines, content);
    let is_drawn_evenly = drawn.as_ref().is_ok_and(|grid| grid.as_ref().is_some_and(is_even));
    if let Some(Table { grid, .. }) =
        separator(lines).and_then(|separator| table::read(lines, Some(separator)))
    {
        let all = |holds: fn(&str) -> bool| {
            grid.rows().all(|row| row.cells().all(|cell| holds(cell.text)))
        };
        // A comma may also be the name of a region.
        let is_clean = || {
            is_even(&grid)
                && (all(|cell| !cell.is_empty()) || all(|cell| cell.chars().count() <= 1))
        };
        if !is_drawn_evenly
            || is_clean()
            || matches!(content, Content::Pieces(_))
                && lines.iter().any(|line| line.text.contains(','))
        {
            return Ok(Some(grid));
        }
    }
    let Some(Table { grid, is_printed }) = table::read(lines, None) else { return drawn };
    let is_table = match content {
        Content::Names if is_drawn_evenly && drawing::is_decorated(lines) => false,
        Content::Names => is_printed || has_long_numbers(&grid),
        Content::Pieces(_) => {
            let is_ranked = drawn.as_ref().is_ok_and(|grid| {
                grid.as_ref().is_some_and(|grid| grid.rows().all(|row| row.rank != Some("0")))
            });
            let is_number = |cell: Mark| {
                cell.text.parse::<f64>().is_ok() || matches!(cell.text, "True" | "False")
            };
            is_printed && !(is_drawn_evenly && is_ranked)
                || grid.rows().all(|row| row.cells().all(is_number))
        }
        Content::Numbers | Content::Tile(_) => true,
    };
    if is_table { Ok(Some(grid)) } else { drawn }
}

fn drawing<'a>(lines: &[Mark<'a>], content: Content) -> Result<Option<Grid<'a>>> {
    match content {
        Content::Pieces(is_letter) | Content::Tile(is_letter) => {
            drawing::decorated(lines, is_letter, Doubtful::ByLooks)
        }
        Content::Names if drawing::is_decorated(lines) => {
            drawing::decorated(lines, &char::is_alphanumeric, Doubtful::ByLooks)
        }
        Content::Names => Ok(drawing::bare(lines)),
        Content::Numbers => Ok(None),
    }
}

/// FEN may have its other fields after it.
fn with_slashes<'a>(line: Mark<'a>, content: Content) -> Option<Grid<'a>> {
    let field = |side| {
        line.text
            .split_once(side)
            .filter(|(_, rest)| rest.is_empty() || rest.starts_with(' ') && !rest.contains('/'))
    };
    let field =
        field(" w").or(field(" b")).map(|(field, _)| field).filter(|field| !field.contains(' '));
    match content {
        Content::Pieces(_) => Some(slashes::fen(line.part(field.unwrap_or(line.text)))),
        Content::Names => Some(slashes::characters(line)),
        Content::Tile(_) | Content::Numbers => None,
    }
}

/// Whether spaces part the names of a table of regions: some row has numbers of one digit and of
/// more, or all are whole numbers with decimal places.
fn has_long_numbers(grid: &Grid) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let mixes = |row: &super::Row| {
        let lengths =
            || row.cells().filter(|cell| is_digits(cell.text)).map(|cell| cell.text.len());
        lengths().any(|length| length == 1) && lengths().any(|length| length > 1)
    };
    let is_decimal = |cell: Mark| {
        (cell.text.ends_with(".0") || cell.text.contains("e+")) && cell.text.parse::<f64>().is_ok()
    };
    grid.rows().any(mixes) && grid.rows().all(|row| row.len() > 1 || row.place.text.len() <= 3)
        || grid.rows().all(|row| row.cells().all(is_decimal))
}

fn written<'a, 'b>(lines: &'b [Mark<'a>]) -> impl Iterator<Item = Mark<'a>> + 'b {
    lines.iter().map(|line| line.trimmed()).filter(|line| !line.text.is_empty())
}

fn only_line<'a>(lines: &[Mark<'a>]) -> Option<Mark<'a>> {
    written(lines).next().filter(|_| written(lines).nth(1).is_none())
}

/// The separator of CSV that every line has.
fn separator(lines: &[Mark]) -> Option<char> {
    SEPARATORS.into_iter().find(|&by| written(lines).all(|line| line.text.contains(by)))
}

fn without_last_separator<'a>(lines: &[Mark<'a>]) -> Option<Vec<Mark<'a>>> {
    written(lines).map(|line| Some(line.part(line.text.strip_suffix(SEPARATORS)?))).collect()
}

/// Refuses a matrix of which numpy or pandas printed only the corners, or MATLAB only a few digits.
fn refuse_shortened(lines: &[Mark]) -> Result<()> {
    let is_printed =
        written(lines).any(|line| table::is_footer(line.text) || line.text.contains("[["));
    let has_digits = |line: Mark| line.text.contains(|c: char| c.is_ascii_digit());
    for line in written(lines).filter(|&line| has_digits(line)) {
        let is_gap = |value: &Mark| is_printed && value.text.trim_end_matches(',') == "...";
        let is_scale = line
            .text
            .strip_suffix(" *")
            .is_some_and(|scale| scale.contains('e') && scale.parse::<f64>().is_ok());
        if let Some(gap) = is_scale
            .then_some(line)
            .or_else(|| is_printed.then(|| line.values(None).find(is_gap))?)
        {
            let remedy = "save it as CSV, by `savetxt`, `to_csv` or `writematrix`";
            return Err(gap.error("this matrix was shortened when it was printed", remedy));
        }
    }
    Ok(())
}
