//! The settings `non_attacking` and `cover`, and the counts that many keys take.

use crate::kernel::error::Result;
use crate::kernel::model::Limits;
use crate::kernel::rules::minimal::Minimal;
use crate::kernel::rules::{CoverCells, Covering, NonAttacking, Rule};
use crate::read::params::Params;
use crate::read::yaml::{Fields, Node, Value};

pub fn non_attacking(node: &Node) -> Result<NonAttacking> {
    let settings = [
        ("all", NonAttacking::All),
        ("none", NonAttacking::None),
        ("enemies", NonAttacking::Enemies),
        ("same_type", NonAttacking::SameType),
    ];
    match node.as_flag() {
        Some(true) => Ok(NonAttacking::All),
        Some(false) => Ok(NonAttacking::None),
        None => node.choice("`non_attacking` setting", &settings),
    }
}

/// No rule, the cover alone, or the cover and that it is minimal.
pub fn cover(node: &Node, params: &Params) -> Result<Vec<Rule>> {
    let settings =
        [("empty", Some(CoverCells::Empty)), ("all", Some(CoverCells::All)), ("none", None)];
    let fields = match node.value {
        _ if node.as_flag() == Some(false) => return Ok(Vec::new()),
        Value::Map(_) => {
            Fields::new(node, &["cells", "min", "max", "count", "minimal"], "{min: 2}")?
        }
        _ => Fields::only("cells", node),
    };
    let cells = fields.read("cells", |node| node.choice("`cover` setting", &settings))?;
    let limits = limits(&fields, 1, params)?;
    let minimal = fields.read("minimal", Node::flag)?.unwrap_or(false);
    if let Some(key) = fields.key("minimal")
        && minimal
        && cells == Some(None)
    {
        return Err(
            key.error("there is no cover to be minimal", "write `cells: empty` or `cells: all`")
        );
    }
    let Some(cells) = cells.unwrap_or(Some(CoverCells::Empty)) else { return Ok(Vec::new()) };
    let cover = Covering { cells, limits };
    let mut rules = vec![Rule::Cover(cover)];
    if minimal {
        rules.push(Rule::Minimal(Minimal { cover }));
    }
    Ok(rules)
}

/// A whole number of pieces.
pub fn count(node: &Node, params: &Params) -> Result<u32> {
    const MAX_COUNT: u32 = 1_000_000_000;
    params.whole(node, "the count", 0..=MAX_COUNT)
}

/// The limits that the keys `count`, `min` and `max` set.
pub fn limits(fields: &Fields, default_min: u32, params: &Params) -> Result<Limits> {
    let read = |name| fields.read(name, |node| count(node, params));
    if let Some(exactly) = read("count")? {
        return match fields.key("min").or(fields.key("max")) {
            Some(key) => Err(key.error("`count` already sets both ends", "keep one of the two")),
            None => Ok(Limits { min: exactly, max: Some(exactly) }),
        };
    }
    let min = read("min")?.unwrap_or(default_min);
    let max = read("max")?;
    if let Some((max, node)) = max.zip(fields.get("max")).filter(|&(max, _)| max < min) {
        let cause = format!("`max` is {max}, which is less than the `min` of {min}");
        return Err(node.error(cause, "give a smaller `min` or a larger `max`"));
    }
    Ok(Limits { min, max })
}
