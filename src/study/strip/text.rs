//! Reads from a model's text that a param sets one side of the board, and nothing else.
//! Binding it to a few values could not show that: `max: m / 1000` looks constant for a long time.

use crate::error::Result;
use crate::expr::continues_name;
use crate::spec::Source;
use crate::spec::words::fold;
use crate::spec::yaml::{self, Node, Value};

/// The keys whose values are never expressions.
const WORDING: [&str; 7] = ["title", "description", "$schema", "letter", "army", "like", "of"];
/// The keys that tie a board to one size.
const FIXED: [&str; 4] = ["map", "regions", "weights", "place"];

/// `given` are the params whose declared values are overridden.
pub fn require_only_in_size(source: &Source, along: &str, given: &[(&str, i64)]) -> Result<()> {
    let root = yaml::parse(source)?;
    let mut growing = vec![along];
    let declared = field(&root, "params").map_or(&[][..], entries);
    // Beside `<<`, a param may use a later one, so each round may find more.
    for (key, value) in declared.iter().flat_map(|_| declared) {
        let name = key.text("a name")?;
        let is_open = !growing.contains(&name) && given.iter().all(|(other, _)| *other != name);
        if is_open && mention(value, &growing).is_some() {
            growing.push(name);
        }
    }
    let board = field(&root, "board").unwrap_or(&root);
    if let Some((key, _)) = entries(board).iter().find(|(key, _)| is_one_of(key, &FIXED)) {
        let cause = format!("`{}` does not repeat along a strip", key.text("a key")?);
        return Err(key.error(cause, "remove it, or use `bezzel sweep` for some lengths"));
    }
    for side in field(board, "size").unwrap_or(board).items() {
        require_plain_side(side, along, &growing)?;
    }
    let mut rules = entries(&root).iter().filter(|(key, _)| !is_one_of(key, &["params", "board"]));
    match rules.find_map(|entry| mention_in_entry(entry, &growing)) {
        None => Ok(()),
        Some((node, name)) => Err(node.error(
            format!("this rule depends on `{name}`, so it does not repeat along the strip"),
            format!(
                "use `{along}` in the board's size only, or use `bezzel sweep` for some lengths"
            ),
        )),
    }
}

/// One entry of a size, or a whole one such as `m x 4`, must not work anything out from the length.
fn require_plain_side(side: &Node, along: &str, growing: &[&str]) -> Result<()> {
    let text = side.as_text().unwrap_or_default();
    let factors = words(text).flat_map(|word| std::iter::once(word).chain(word.split(['x', 'X'])));
    let is_plain = text.chars().all(|c| continues_name(c) || c.is_whitespace() || c == '×');
    // `lenx4` has no factor `len` if that name has an x of its own.
    let is_joined = |name: &&&str| name.contains(['x', 'X']) && text.contains(**name);
    let used = factors.filter(|word| growing.contains(word));
    match used
        .chain(growing.iter().filter(is_joined).copied())
        .find(|&name| name != along || !is_plain)
    {
        None => Ok(()),
        Some(name) if name == along => Err(side.error(
            format!("the strip's length must be `{along}` itself"),
            format!("write the size like `[{along}, 4]`"),
        )),
        Some(name) => Err(side.error(
            format!("`{name}` grows with `{along}`, and a strip has a fixed width"),
            format!("fix it, such as with `-D {name}=4`"),
        )),
    }
}

/// The first value within `node` that has one of `names`, and that name.
fn mention<'a>(node: &'a Node, names: &[&str]) -> Option<(&'a Node, &'a str)> {
    match &node.value {
        Value::Empty => None,
        Value::Text(text) => words(text).find(|word| names.contains(word)).map(|name| (node, name)),
        Value::List(items) => items.iter().find_map(|item| mention(item, names)),
        Value::Map(entries) => entries.iter().find_map(|entry| mention_in_entry(entry, names)),
    }
}

fn mention_in_entry<'a>(
    (key, value): &'a (Node, Node),
    names: &[&str],
) -> Option<(&'a Node, &'a str)> {
    mention(value, names).filter(|_| !(is_one_of(key, &WORDING) && entries(value).is_empty()))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !continues_name(character))
}

fn entries(node: &Node) -> &[(Node, Node)] {
    node.entries("").unwrap_or_default()
}

fn is_one_of(key: &Node, names: &[&str]) -> bool {
    key.as_text().is_some_and(|key| names.contains(&fold(key).as_str()))
}

fn field<'a>(node: &'a Node, name: &str) -> Option<&'a Node> {
    entries(node).iter().find(|(key, _)| is_one_of(key, &[name])).map(|(_, value)| value)
}
