//! Where the quoted texts and blocks of a file lie. The parser cannot tell that of a file it refuses.

use std::ops::Range;

use super::lines::{indent, key_column, split_block, starts_block};
use crate::read::words::span_in;

#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    /// With its quotes.
    Quoted,
    /// A whole key or value in curly quotes, with them.
    Curly,
    /// The lines below `|` or `>`.
    Block,
}

/// Each of them, in order.
pub fn scalars(text: &str) -> Vec<(Scalar, Range<usize>)> {
    let mut found = Vec::new();
    let mut rest = text;
    let mut at_start = true;
    let mut depth = 0_usize;
    let mut line_start = 0;
    while let Some(first) = rest.chars().next() {
        let at = text.len() - rest.len();
        let after = &rest[first.len_utf8()..];
        let line = || rest.split('\n').next().unwrap_or(rest);
        let stands_alone = after.is_empty() || after.starts_with(char::is_whitespace);
        let quoted = match first {
            '"' | '\'' if at_start => Some((Scalar::Quoted, quoted_length(rest, first))),
            '“' | '”' | '„' if at_start => {
                curly_length(rest, &['”', '“']).map(|length| (Scalar::Curly, length))
            }
            '‘' | '’' if at_start => {
                curly_length(rest, &['’']).map(|length| (Scalar::Curly, length))
            }
            _ => None,
        };
        let mut length = first.len_utf8();
        match first {
            _ if let Some((kind, quoted)) = quoted => {
                found.push((kind, at..at + quoted));
                length = quoted;
                at_start = false;
            }
            '\n' => {
                at_start = at_start || depth == 0;
                line_start = at + 1;
            }
            ' ' | '\t' => {}
            '#' if at == line_start || text[..at].ends_with([' ', '\t']) => length = line().len(),
            '&' | '!' if at_start => length = rest.find(char::is_whitespace).unwrap_or(rest.len()),
            '|' | '>' if at_start && depth == 0 && starts_block(line()) => {
                let before = &text[line_start..at];
                let column = if before.contains(':') { key_column(before) } else { indent(before) };
                let (block, _) = split_block(
                    rest.get(line().len() + 1..).unwrap_or(&rest[rest.len()..]),
                    column,
                    false,
                );
                found.push((Scalar::Block, span_in(text, block)));
                line_start = span_in(text, block).end;
                length = line_start - at;
            }
            '-' | '?' if at_start && stands_alone => {}
            ':' if stands_alone || depth > 0 => at_start = true,
            '[' | '{' if at_start || depth > 0 => {
                depth += 1;
                at_start = true;
            }
            ',' if depth > 0 => at_start = true,
            ']' | '}' => {
                depth = depth.saturating_sub(1);
                at_start = false;
            }
            _ => at_start = false,
        }
        rest = &rest[length..];
    }
    found
}

/// The bytes of the text in `quote`s that `rest` starts with; all that are left if it never ends.
fn quoted_length(rest: &str, quote: char) -> usize {
    let mut characters = rest.char_indices().skip(1).peekable();
    while let Some((at, character)) = characters.next() {
        if character == '\\' && quote == '"' {
            characters.next();
        } else if character == quote
            && characters.next_if(|&(_, next)| quote == '\'' && next == quote).is_none()
        {
            return at + 1;
        }
    }
    rest.len()
}

/// Likewise up to one of `closers` that ends a value on the same line, if there is one.
fn curly_length(rest: &str, closers: &[char]) -> Option<usize> {
    const MAX_BYTES: usize = 20_000;
    let line = rest[..rest.floor_char_boundary(MAX_BYTES)].split('\n').next()?;
    let ends_value = |&end: &usize| {
        line[end..].trim_start().chars().next().is_none_or(|next| ":,]}#".contains(next))
    };
    line.match_indices(closers)
        .filter(|&(at, _)| at > 0)
        .map(|(at, mark)| at + mark.len())
        .find(ends_value)
}
