//! Keeps YAML from taking the walls of a picture for comments, or its rows for a paragraph.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::lines::{indent, is_aside, is_comment, item, starts_block, uncommented};
use crate::error::Result;
use crate::spec::Source;
use crate::spec::words::span_in;

/// The `value` of a picture's key and the lines `below` it, in a form that YAML reads as meant.
/// `rest` is the rest of the file.
pub fn mended(
    source: &Source,
    key_column: usize,
    [value, below, rest]: [&str; 3],
) -> Result<String> {
    let is_literal = starts_block(value) || is_bare(value, below);
    let is_read = |line: &str| is_literal && indent(line) > key_column || !is_comment(line);
    let rows = below.lines().filter(|line| is_read(line));
    let nearby = below.lines().chain(rest.lines().take_while(|line| is_aside(line)));
    let comments = nearby.filter(|line| !is_read(line));
    // A remark beside the key is a row only if it has nothing but cells.
    let beside_key = Some(value[uncommented(value).len()..].trim()).filter(|remark| {
        is_literal && !remark.is_empty() && remark.chars().all(|c| "#.x ".contains(c))
    });
    refuse_lost_rows(
        source,
        rows.chain(Some(value).filter(|_| !is_literal)),
        beside_key.into_iter().chain(comments),
    )?;
    Ok(if is_literal { literal(below, has_word) } else { quoted_rows(value, below) })
}

/// Likewise for a pattern's tile, which has no walls; `None` if it needs no mending.
pub fn mended_tile(value: &str, below: &str) -> Option<String> {
    let is_literal =
        starts_block(value) || is_bare(value, below) && !below.contains(['/', '#', ',', '}']);
    is_literal.then(|| literal(below, |_| true))
}

/// Whether rows stand `below` a key that lacks its `|`.
fn is_bare(value: &str, below: &str) -> bool {
    let first_row = below.lines().find(|line| !is_aside(line)).unwrap_or(below).trim();
    uncommented(value).trim().is_empty()
        && !first_row.is_empty()
        && item(first_row).is_none()
        && !first_row.starts_with(['[', '{', '"', '\'', '|', '>', '*', '&'])
        && !first_row.contains(':')
}

/// A block of `rows`. With the least indent stated, a row need not line up with the first.
/// A comment left of that margin is dropped if it `is_text`.
fn literal(rows: &str, is_text: fn(&str) -> bool) -> String {
    let margin = rows.lines().filter(|line| !is_aside(line)).map(indent).min().unwrap_or(0);
    let is_remark = |line: &str| is_comment(line) && indent(line) < margin && is_text(line);
    let lines = rows.split_inclusive('\n').map(|line| if is_remark(line) { "\n" } else { line });
    std::iter::once(" |1\n").chain(lines).collect()
}

/// One row after the key, or a list of rows `below` it, with quotes where they are needed.
fn quoted_rows(value: &str, below: &str) -> String {
    let mut written = quoted_row(value).into_owned();
    for line in below.split_inclusive('\n') {
        let row = item(line).unwrap_or(&line[line.len()..]);
        written += &line[..line.len() - row.len()];
        written += &quoted_row(row);
    }
    written
}

/// Quotes a row whose last walls YAML would take for a comment.
fn quoted_row(row: &str) -> Cow<'_, str> {
    // A true comment starts at the last `#` before a word.
    let mut parts = row.split(" #").skip(1);
    let remark = parts.find(|part| has_word(part)).map(|part| span_in(row, part).start - 2);
    let cells = &row[..remark.unwrap_or(row.len())];
    if cells.contains(" #") && !cells.trim_start().starts_with(['"', '\'', '[', '&', '*']) {
        return format!(" '{}'\n", cells.trim().replace('\'', "''")).into();
    }
    row.into()
}

/// Refuses the first of the `comments` in and around a picture that looks like one of its `rows`.
pub fn refuse_lost_rows<'a>(
    source: &Source,
    rows: impl Iterator<Item = &'a str>,
    comments: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let mut comments = comments.filter(|line| !has_word(line)).peekable();
    if comments.peek().is_none() {
        return Ok(());
    }
    let width = |line: &str| {
        let row = item(line).unwrap_or(line);
        row.chars().filter(|&c| !c.is_whitespace() && !"\"',[]|>".contains(c)).count()
    };
    let widths: FxHashSet<usize> = rows.map(width).collect();
    let Some(row) = comments.find(|line| widths.contains(&width(line))) else {
        return Ok(());
    };
    let cause = "this looks like a row of the picture, but YAML reads it as a comment";
    let remedy = "write it like the other rows, indented as far; or remove it if it is a comment";
    Err(source.error(row.trim(), cause, remedy))
}

/// Whether `text` has three small letters in a row that are not a run of barred cells or blockers.
fn has_word(text: &str) -> bool {
    let mut runs = text.split(|character: char| !character.is_lowercase());
    runs.any(|run| run.len() >= 3 && run.contains(|letter| !"xokqrbnp".contains(letter)))
}
