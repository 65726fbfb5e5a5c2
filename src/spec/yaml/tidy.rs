//! Mends what people type and YAML would refuse or misread: tabs as indents, curly quotes,
//! Markdown fences, and pictures whose walls look like comments. Every line keeps its number.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::error::{Diagnostic, Result};
use crate::spec::Source;
use crate::spec::words::{first_word, fold, span_in};

/// The keys whose values are pictures.
const PICTURE_KEYS: [&str; 2] = ["map", "regions"];
/// The most lines in a file.
pub const MAX_LINES: usize = 200_000;

pub fn tidy(source: &Source) -> Result<Source> {
    if let Some(line) = source.text.lines().nth(MAX_LINES) {
        return Err(Diagnostic::new(format!("the file passes the limit of {MAX_LINES} lines"))
            .at(source.place(span_in(&source.text, line), ""))
            .help("check that this is the file you meant")
            .into());
    }
    let source = without_tab_indents(source);
    let mut tidied = String::with_capacity(source.text.len());
    let mut rest = &*source.text;
    while let Some(line) = rest.split_inclusive('\n').next() {
        rest = &rest[line.len()..];
        let line = if line.starts_with("```") { "\n".into() } else { straight_quotes(line) };
        let (key, value) = line.split_once(':').unwrap_or_default();
        let (anchor, value) = split_anchor(value);
        let is_block =
            matches!(uncommented(value).trim().trim_end_matches(is_block_option), "|" | ">");
        let mut below = "";
        if PICTURE_KEYS.contains(&&*fold(key.trim().trim_matches(['"', '\'']))) {
            (below, rest) = split_block(rest, indent(key), !is_block);
            let is_literal = is_block || is_bare(value, below);
            let is_read =
                |line: &str| is_literal && indent(line) > indent(key) || !is_comment(line);
            refuse_lost_rows(&source, [value, below, rest], is_read)?;
            let picture = if is_literal { literal(below) } else { quoted_rows(value, below) };
            tidied += &format!("{key}:{anchor}{picture}");
            continue;
        } else if is_block && !is_comment(key) {
            (below, rest) = split_block(rest, indent(key), false);
        }
        tidied += &line;
        tidied += below;
    }
    Ok(Source { name: source.name, text: tidied.into() })
}

/// A tab in an indent is taken for one level: the smallest indent that the file makes with spaces.
fn without_tab_indents(source: &Source) -> Source {
    if !source.text.contains('\t') {
        return source.clone();
    }
    let lines = || source.text.split_inclusive('\n').map(|line| line.split_at(indent(line)));
    let spaced = lines().filter(|(indent, rest)| !indent.contains('\t') && !is_aside(rest));
    let level = spaced.map(|(indent, _)| indent.len()).filter(|&width| width > 0).min();
    let tab = " ".repeat(level.unwrap_or(2).min(8));
    let text: String = lines().map(|(indent, rest)| indent.replace('\t', &tab) + rest).collect();
    Source { name: source.name.clone(), text: text.into() }
}

/// Straightens the curly quotes that enclose a whole key or value, and leaves those within text.
fn straight_quotes(line: &str) -> Cow<'_, str> {
    if line.is_ascii() {
        return line.into();
    }
    let mut straight = String::new();
    let mut rest = line;
    let mut at_start = true;
    while let Some(first) = rest.chars().next() {
        let inside = &rest[first.len_utf8()..];
        let quotes: Option<(char, &[char])> = match first {
            '"' => Some(('"', &['"'])),
            '\'' => Some(('\'', &['\''])),
            '“' | '”' | '„' => Some(('"', &['”', '“'])),
            '‘' | '’' => Some(('\'', &['’'])),
            _ => None,
        };
        let Some((quote, closers)) = quotes.filter(|_| at_start) else {
            at_start = ":,[{-".contains(first) || at_start && first.is_whitespace();
            straight.push(first);
            rest = inside;
            continue;
        };
        let ends_value = |after: &str| {
            after.trim_start().chars().next().is_none_or(|next| ":,]}#".contains(next))
        };
        let mut splits = inside
            .match_indices(closers)
            .map(|(at, mark)| (&inside[..at], &inside[at + mark.len()..]));
        let Some((text, after)) = splits.find(|&(_, after)| ends_value(after)) else { break };
        if first == quote || !text.contains([quote, '\\']) {
            straight += &format!("{quote}{text}{quote}");
        } else {
            straight += &format!("'{}'", text.replace('\'', "''"));
        }
        (rest, at_start) = (after, false);
    }
    (straight + rest).into()
}

/// Splits off the lines that belong to a key: those indented further, and perhaps a list's items.
fn split_block(text: &str, key_indent: usize, may_be_list: bool) -> (&str, &str) {
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let is_item = may_be_list && indent(line) == key_indent && item(line).is_some();
        if indent(line) > key_indent || is_item {
            end = span_in(text, line).end;
        } else if !is_aside(line) {
            break;
        }
    }
    text.split_at(end)
}

/// Splits off the `&name` that a value may start with.
fn split_anchor(value: &str) -> (&str, &str) {
    let (word, _) = first_word(value);
    value.split_at(if word.starts_with('&') { span_in(value, word).end } else { 0 })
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
fn literal(rows: &str) -> String {
    let margin = rows.lines().filter(|line| !is_aside(line)).map(indent).min().unwrap_or(0);
    let is_remark = |line: &str| is_comment(line) && indent(line) < margin && has_word(line);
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

/// Refuses a line in or just after a picture that looks like one of its rows, and is a comment.
/// The texts are what follows the key on its line, the lines that belong to it, and the rest.
fn refuse_lost_rows(
    source: &Source,
    [value, below, rest]: [&str; 3],
    is_read: impl Fn(&str) -> bool,
) -> Result<()> {
    let width = |line: &str| {
        let row = item(line).unwrap_or(line);
        row.chars().filter(|&c| !c.is_whitespace() && !"\"',[]|>".contains(c)).count()
    };
    let rows = below.lines().filter(|line| is_read(line)).chain([value]);
    let widths: FxHashSet<usize> = rows.map(width).collect();
    let lines = below.lines().chain(rest.lines().take_while(|line| is_aside(line)));
    let mut comments = lines.filter(|line| !is_read(line));
    let Some(row) = comments.find(|line| !has_word(line) && widths.contains(&width(line))) else {
        return Ok(());
    };
    Err(Diagnostic::new("this looks like a row of the picture, but YAML reads it as a comment")
        .at(source.place(span_in(&source.text, row.trim()), ""))
        .help("write it like the other rows, indented as far; or remove it if it is a comment")
        .into())
}

fn indent(line: &str) -> usize {
    line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// What follows the dash of a list's item.
fn item(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('-').filter(|rest| rest.starts_with(' '))
}

fn uncommented(value: &str) -> &str {
    value.split_once(" #").map_or(value, |(before, _)| before)
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Whether the line is blank or a comment.
fn is_aside(line: &str) -> bool {
    is_comment(line) || line.trim().is_empty()
}

fn is_block_option(character: char) -> bool {
    matches!(character, '+' | '-' | '1'..='9')
}

/// Whether `text` has three small letters in a row that are not a run of barred cells or blockers.
fn has_word(text: &str) -> bool {
    let mut runs = text.split(|character: char| !character.is_lowercase());
    runs.any(|run| run.len() >= 3 && run.contains(|letter| !"xokqrbnp".contains(letter)))
}
