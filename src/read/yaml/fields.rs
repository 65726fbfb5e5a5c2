//! A mapping whose keys come from a fixed list.

use super::Node;
use crate::kernel::error::{Error, Result};
use crate::read::words::{fold, quoted, suggestion};

/// The entries of a mapping, each under the format's spelling of its key.
#[derive(Clone, Debug)]
pub struct Fields {
    whole: Node,
    entries: Vec<(&'static str, Node, Node)>,
}

impl Fields {
    /// Reads a mapping like `example`, and refuses any key that is not `known` or comes twice.
    pub fn new(node: &Node, known: &[&'static str], example: &str) -> Result<Fields> {
        let mut fields = Fields::none(node);
        for (key, value) in node.entries(example)? {
            let written = key.text("a key")?;
            let folded = fold(written);
            let Some(&name) = known.iter().find(|&&name| name == folded) else {
                let remedy = suggestion(written, known.iter().copied());
                return Err(key.error(format!("unknown key {}", quoted(written)), remedy));
            };
            if fields.get(name).is_some() {
                return Err(given_twice(key, name));
            }
            fields.entries.push((name, key.clone(), value.clone()));
        }
        Ok(fields)
    }

    /// No entries, for a `node` that is written in a short form.
    pub fn none(node: &Node) -> Fields {
        Fields { whole: node.clone(), entries: Vec::new() }
    }

    /// The short form `node` for the mapping `{name: node}`.
    pub fn only(name: &'static str, node: &Node) -> Fields {
        Fields { whole: node.clone(), entries: vec![(name, node.clone(), node.clone())] }
    }

    pub fn get(&self, name: &str) -> Option<&Node> {
        self.entries.iter().find(|entry| entry.0 == name).map(|(_, _, value)| value)
    }

    /// The key itself, for an error to point at.
    pub fn key(&self, name: &str) -> Option<&Node> {
        self.entries.iter().find(|entry| entry.0 == name).map(|(_, key, _)| key)
    }

    /// The value of `name` as `read` reads it, if the key is there.
    pub fn read<'a, T>(
        &'a self,
        name: &str,
        read: impl FnOnce(&'a Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }

    pub fn required(&self, name: &str, example: &str) -> Result<&Node> {
        let missing = || format!("the key `{name}` is missing");
        self.get(name).ok_or_else(|| self.whole.error(missing(), format!("add `{example}`")))
    }
}

pub(super) fn given_twice(key: &Node, name: &str) -> Error {
    key.error(format!("the key {} is given twice", quoted(name)), "keep one of the two")
}
