//! Mends what people type and YAML would refuse or misread: tabs as indents, curly quotes,
//! Markdown fences, and pictures. Every line keeps its number.

use std::borrow::Cow;

use super::lines::{indent, is_aside, is_comment, key_column, split_block, starts_block};
use super::{MAX_LINES, pictures};
use crate::error::{Error, Result};
use crate::spec::words::{first_word, span_in};
use crate::spec::{MAX_BYTES, Source};

pub fn tidy(source: &Source) -> Result<Source> {
    if let Some(line) = source.text.lines().nth(MAX_LINES) {
        let cause = format!("the file passes the limit of {MAX_LINES} lines");
        return Err(source.error(line, cause, "check that this is the file you meant"));
    }
    let source = without_tab_indents(source)?;
    let mut tidied = String::with_capacity(source.text.len());
    let mut rest = &*source.text;
    while let Some(line) = rest.split_inclusive('\n').next() {
        rest = &rest[line.len()..];
        let line = if line.starts_with("```") { "\n".into() } else { straight_quotes(line) };
        let (key, value) = line.split_once(':').filter(|_| !is_comment(&line)).unwrap_or_default();
        let (anchor, value) = split_anchor(value);
        let column = key_column(key);
        let name = key[column..].trim().trim_matches(['"', '\'']);
        let is_named = |word: &str| name.eq_ignore_ascii_case(word);
        let (mut below, mut picture) = ("", None);
        if is_named("map") || is_named("regions") {
            (below, rest) = split_block(rest, column, !starts_block(value));
            picture = Some(pictures::mended(&source, column, [value, below, rest])?);
        } else if is_named("tile") {
            let (rows, after) = split_block(rest, column, false);
            picture = pictures::mended_tile(value, rows).inspect(|_| rest = after);
        } else if starts_block(value) {
            (below, rest) = split_block(rest, column, false);
        }
        match picture {
            Some(picture) => tidied.extend([key, ":", anchor, &picture]),
            None => tidied.extend([&line, below]),
        }
    }
    Ok(Source { name: source.name, text: tidied.into() })
}

/// A tab in an indent is taken for one level: the smallest indent that the file makes with spaces.
fn without_tab_indents(source: &Source) -> Result<Source> {
    if !source.text.contains('\t') {
        return Ok(source.clone());
    }
    let lines = || source.text.split_inclusive('\n').map(|line| line.split_at(indent(line)));
    let spaced = lines().filter(|(indent, rest)| !indent.contains('\t') && !is_aside(rest));
    let level = spaced.map(|(indent, _)| indent.len()).filter(|&width| width > 0).min();
    let tab = " ".repeat(level.unwrap_or(2).min(8));
    let tabs = lines().flat_map(|(indent, _)| indent.bytes()).filter(|&byte| byte == b'\t');
    if tabs.count() * tab.len() > MAX_BYTES {
        let cause =
            format!("the indents of {} pass the limit of {} MiB", source.name, MAX_BYTES >> 20);
        return Err(Error::input(cause, "check that this is the file you meant"));
    }
    let text: String = lines().map(|(indent, rest)| indent.replace('\t', &tab) + rest).collect();
    Ok(Source { name: source.name.clone(), text: text.into() })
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

/// Splits off the `&name` that a value may start with.
fn split_anchor(value: &str) -> (&str, &str) {
    let (word, _) = first_word(value);
    value.split_at(if word.starts_with('&') { span_in(value, word).end } else { 0 })
}
