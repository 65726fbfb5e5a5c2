//! Mends what people type and YAML refuses. Each repair is tried only while the file cannot be read,
//! none touches a quoted text, and every line keeps its number.

use super::lines::{
    indent, is_aside, is_comment, item, key_column, split_block, starts_block, uncommented,
};
use super::remarks::has_word;
use super::scalars::{Scalar, scalars};
use crate::kernel::error::{Error, Result};
use crate::read::words::{first_word, fold, span_in};
use crate::read::{MAX_BYTES, Source};

/// The keys whose values are pictures.
const PICTURES: [&str; 5] = ["map", "clues", "regions", "weights", "tile"];

/// Each line, and the kind of text that it starts within, if any.
fn lines(text: &str) -> impl Iterator<Item = (&str, Option<Scalar>)> {
    let mut scalars = scalars(text).into_iter().peekable();
    text.split_inclusive('\n').map(move |line| {
        let start = span_in(text, line).start;
        while scalars.next_if(|(_, span)| span.end <= start).is_some() {}
        let within = scalars.peek().filter(|(kind, span)| {
            span.start < start || *kind == Scalar::Block && span.start == start
        });
        (line, within.map(|&(kind, _)| kind))
    })
}

/// Drops the fences of Markdown.
pub fn fences(source: &Source) -> Result<String> {
    let kept = |(line, within): (_, Option<_>)| {
        if within.is_none() && str::starts_with(line, "```") { "\n" } else { line }
    };
    Ok(lines(&source.text).map(kept).collect())
}

/// A tab in an indent is taken for one level: the smallest indent that the file makes with spaces.
pub fn tabs(source: &Source) -> Result<String> {
    let split = |(line, within)| {
        str::split_at(line, if within == Some(Scalar::Quoted) { 0 } else { indent(line) })
    };
    let lines: Vec<(&str, &str)> = lines(&source.text).map(split).collect();
    let spaced = lines.iter().filter(|(indent, rest)| !indent.contains('\t') && !is_aside(rest));
    let level = spaced.map(|(indent, _)| indent.len()).filter(|&width| width > 0).min();
    let tab = " ".repeat(level.unwrap_or(2).min(8));
    let tabs = lines.iter().flat_map(|(indent, _)| indent.bytes()).filter(|&byte| byte == b'\t');
    if tabs.count() * tab.len() > MAX_BYTES {
        let cause =
            format!("the indents of {} pass the limit of {} MiB", source.name, MAX_BYTES >> 20);
        return Err(Error::input(cause, "check that this is the file you meant"));
    }
    Ok(lines.iter().map(|(indent, rest)| indent.replace('\t', &tab) + rest).collect())
}

/// Straightens the curly quotes that enclose a whole key or value, and leaves those within text.
pub fn curly_quotes(source: &Source) -> Result<String> {
    let text = &*source.text;
    let mut straight = String::new();
    let mut done = 0;
    for (_, span) in scalars(text).into_iter().filter(|(kind, _)| *kind == Scalar::Curly) {
        let mut inside = text[span.clone()].chars();
        let is_double = inside.next_back() != Some('’');
        let inside = inside.next().map_or("", |_| inside.as_str());
        straight += &text[done..span.start];
        straight += &if is_double && !inside.contains(['"', '\\']) {
            format!("\"{inside}\"")
        } else {
            format!("'{}'", inside.replace('\'', "''"))
        };
        done = span.end;
    }
    Ok(straight + &text[done..])
}

/// States the least indent of the rows below a picture's key. A row then need not line up with the
/// first, as on a hexagon, and rows that lack their `|` may have walls.
pub fn margins(source: &Source) -> Result<String> {
    let text = &*source.text;
    let mut mended = String::new();
    let mut done = 0;
    for (line, _) in lines(text).filter(|&(line, within)| within.is_none() && !is_comment(line)) {
        let Some((key, value)) = line.split_once(':').filter(|_| span_in(text, line).start >= done)
        else {
            continue;
        };
        let column = key_column(key);
        if !PICTURES.contains(&&*fold(key[column..].trim().trim_matches(['"', '\'']))) {
            continue;
        }
        let (anchor, _) = first_word(value);
        let value =
            if anchor.starts_with('&') { &value[span_in(value, anchor).end..] } else { value };
        let (rows, _) = split_block(&text[span_in(text, line).end..], column, !starts_block(value));
        // As an item, a row with a frame would start a block.
        let is_framed =
            |row: &&str| row.starts_with('|') && !starts_block(row) && !starts_block(value);
        for row in rows.lines().filter_map(item).map(str::trim).filter(is_framed) {
            let cells = &row[..=row.rfind('|').unwrap_or(0)];
            mended.extend([
                &text[done..span_in(text, cells).start],
                "'",
                &cells.replace('\'', "''"),
                "'",
            ]);
            done = span_in(text, cells).end;
        }
        let margin = rows.lines().filter(|row| !is_aside(row)).map(indent).min().unwrap_or(0);
        let is_remark = |row: &str| is_comment(row) && indent(row) < margin && has_word(row);
        let first_indent = rows.lines().find(|row| !row.trim().is_empty()).map_or(0, indent);
        let is_uneven = first_indent > margin
            || rows.lines().any(|row| is_comment(row) && indent(row) < first_indent);
        if done > span_in(text, line).end
            || !(starts_block(value) && is_uneven || is_bare(value, rows))
        {
            continue;
        }
        if let Some(row) =
            rows.lines().find(|row| is_comment(row) && indent(row) <= column && !has_word(row))
        {
            let cause = "this looks like a row of the picture, but YAML reads it as a comment";
            let remedy =
                "write it like the other rows, indented as far; or remove it if it is a comment";
            return Err(source.error(row.trim(), cause, remedy));
        }
        mended.extend([
            &text[done..span_in(text, value).start],
            " |1 ",
            value[uncommented(value).len()..].trim(),
            "\n",
        ]);
        mended
            .extend(rows.split_inclusive('\n').map(|row| if is_remark(row) { "\n" } else { row }));
        done = span_in(text, rows).end;
    }
    Ok(mended + &text[done..])
}

/// Whether `rows` stand below a key that lacks its `|`.
fn is_bare(value: &str, rows: &str) -> bool {
    let Some(first) = rows.lines().find(|line| !is_aside(line)).map(str::trim) else {
        return false;
    };
    // numpy prints its rows with no commas between them.
    let is_matrix = first.starts_with("[[") && !rows.contains(',');
    uncommented(value).trim().is_empty()
        && item(first).is_none()
        && (is_matrix || !first.starts_with(['[', '{', '"', '\'', '|', '>', '*', '&']))
        && !first.contains(':')
}
