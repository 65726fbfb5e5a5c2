//! The parts of the format that pattern files have too.

pub use super::board::{CELL_KINDS, TOPOLOGIES, shape};
pub use super::pieces::find as find_type;
use super::{letters, pieces};
use crate::kernel::error::Result;
use crate::kernel::model::{Lattice, Piece, whole};
use crate::read::expr;
use crate::read::params::Params;
use crate::read::words::fold;
use crate::read::yaml::{Fields, Node, Value};

/// The top-level keys of a file in version 1 of its format.
pub fn versioned_fields(root: &Node, known: &[&'static str], example: &str) -> Result<Fields> {
    // A later version may have other keys, so the version is judged before them.
    for (key, value) in root.entries(example)? {
        if fold(key.text("a key")?) == "version" {
            check_version(value)?;
        }
    }
    Fields::new(root, known, example)
}

fn check_version(node: &Node) -> Result<()> {
    match expr::number(node.text("a version")?) {
        Some(version) if version == whole(1) => Ok(()),
        Some(version) if version > whole(1) => {
            let version = expr::decimal(&version);
            let cause =
                format!("the file is in version {version} of the format, later than version 1");
            Err(node.error(cause, "install a newer bezzel"))
        }
        _ => Err(node.expected("a version", "write `version: 1`, or leave it out")),
    }
}

pub fn free_text(node: &Node) -> Result<Option<String>> {
    match &node.value {
        Value::Empty => Ok(None),
        Value::Text(text) => Ok(Some(text.trim().to_owned())),
        _ => Err(node.expected("text", "put the text in quotes")),
    }
}

/// The types of a `pieces` key that sets no rules, each with its `count` unread.
pub fn bare_types(node: &Node, lattice: Lattice) -> Result<Vec<(Piece, Option<Node>)>> {
    const RULES: [&str; 6] = ["min", "max", "only", "army", "attacks", "attacked_by"];
    let listed = pieces::list(node)?;
    let mut keys = listed.iter().flat_map(|entry| RULES.map(|rule| entry.options.key(rule)));
    if let Some(key) = keys.find_map(|key| key) {
        let remedy = "a pattern gives a type only its moves, `letter` and `count`";
        return Err(key.error("this key belongs in a model", remedy));
    }
    let types = pieces::read(&listed, &letters::choose(&listed)?, lattice, &Params::default())?;
    let counts = listed.iter().map(|entry| entry.options.get("count").cloned());
    Ok(types.into_iter().zip(counts).collect())
}
