//! What a line of YAML is, as far as that shows before the file is parsed.

use crate::read::words::span_in;

/// Splits off the lines that belong to a key: those indented further, and perhaps a list's items.
pub fn split_block(text: &str, key_indent: usize, may_be_list: bool) -> (&str, &str) {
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

pub fn indent(line: &str) -> usize {
    line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// What follows the dash of a list's item.
pub fn item(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('-').filter(|rest| rest.starts_with(' '))
}

pub fn uncommented(value: &str) -> &str {
    value.split_once(" #").map_or(value, |(before, _)| before)
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Whether the line is blank or a comment.
pub fn is_aside(line: &str) -> bool {
    is_comment(line) || line.trim().is_empty()
}

/// The column at which a key starts, after any dashes of lists.
pub fn key_column(key: &str) -> usize {
    item(key).map_or(indent(key), |rest| key.len() - rest.trim_start_matches([' ', '-']).len())
}

/// Whether a key's `value` is the `|` or `>` that starts a block of text.
pub fn starts_block(value: &str) -> bool {
    let is_option = |character| matches!(character, '+' | '-' | '1'..='9');
    matches!(uncommented(value).trim().trim_end_matches(is_option), "|" | ">")
}
