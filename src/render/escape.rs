//! Users' text as plain text in each markup language.

use super::text::one_line;

pub fn markdown_text(text: &str) -> String {
    let escaped =
        |c: char| if "\\`*_[]<>|&$#~!".contains(c) { format!("\\{c}") } else { c.to_string() };
    one_line(text).chars().map(escaped).collect()
}

pub fn latex_text(text: &str) -> String {
    let escaped = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '[' | ']' | '*' => format!("{{{c}}}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        other => other.to_string(),
    };
    one_line(text).chars().map(escaped).collect()
}
