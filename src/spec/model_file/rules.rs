//! The settings `non_attacking` and `cover`, and the counts that many keys take.

use crate::error::Result;
use crate::model::{Cover, CoverCells, Limits, NonAttacking};
use crate::spec::params::Params;
use crate::spec::yaml::{Fields, Node, Value};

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

pub fn cover(node: &Node, params: &Params) -> Result<Option<Cover>> {
    let settings =
        [("empty", Some(CoverCells::Empty)), ("all", Some(CoverCells::All)), ("none", None)];
    let fields = match node.value {
        _ if node.as_flag() == Some(false) => return Ok(None),
        Value::Map(_) => {
            Fields::new(node, &["cells", "min", "max", "count", "minimal"], "{min: 2}")?
        }
        _ => Fields::only("cells", node),
    };
    let cells = fields.read("cells", |node| node.choice("`cover` setting", &settings))?;
    let limits = limits(&fields, 1, params)?;
    let minimal = fields.read("minimal", Node::flag)?.unwrap_or(false);
    if let Some(key) = fields.key("minimal").filter(|_| minimal && cells == Some(None)) {
        return Err(
            key.error("there is no cover to be minimal", "write `cells: empty` or `cells: all`")
        );
    }
    Ok(cells.unwrap_or(Some(CoverCells::Empty)).map(|cells| Cover { cells, limits, minimal }))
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
    let (min, max) = (read("min")?.unwrap_or(default_min), read("max")?);
    if let Some((max, node)) = max.zip(fields.get("max")).filter(|&(max, _)| max < min) {
        let cause = format!("`max` is {max}, which is less than the `min` of {min}");
        return Err(node.error(cause, "give a smaller `min` or a larger `max`"));
    }
    Ok(Limits { min, max })
}
