//! A sweep as a b-file of the OEIS: a line for each term, with its index and its value.

use serde_json::Value;

use super::report::{Entry, cell, param_names};
use crate::ask::sweep::{Entries, Sweep};
use crate::kernel::error::{Error, Result};

fn needs_one_index() -> Error {
    Error::input(
        "a b-file needs just one param that varies",
        "give one range, such as `-D n=1..10`",
    )
}

impl Sweep {
    /// The error that [`Entries::bfile`] would give, if no one param numbers the entries.
    pub fn check_bfile(&self) -> Result<()> {
        let varying = self.ranges.iter().filter(|(_, values)| *values > 1).count();
        let params = || self.file.model(&self.entries[0].pairs()).map(|one| one.params().count());
        (varying == 1 || varying == 0 && params()? == 1).then_some(()).ok_or_else(needs_one_index)
    }
}

impl<T: Entry> Entries<T> {
    /// As a b-file of the OEIS. A term is an optimum, a count, or the number of classes where those
    /// were asked for. One that is not proven, or is no whole number, has only a comment.
    pub fn bfile(&self) -> Result<String> {
        let mut entries = self.values();
        let index = |entry: &Value, name: &String| entry["params"][name].as_i64();
        // A param that follows from another comes after it.
        let names = param_names(&entries);
        let varies =
            |name: &&String| entries.iter().any(|one| index(one, name) != index(&entries[0], name));
        let Some(name) = names.iter().find(varies).or(names.first()) else {
            return entries.is_empty().then(String::new).ok_or_else(needs_one_index);
        };
        entries.sort_by_key(|entry| index(entry, name));
        if entries.windows(2).any(|pair| index(&pair[0], name) == index(&pair[1], name)) {
            return Err(needs_one_index());
        }
        let line = |entry: &Value| match (cell(&entry["params"][name]), term(entry)) {
            (index, Ok(term)) => format!("{index} {term}\n"),
            (index, Err(reason)) => format!("# a({index}) {reason}\n"),
        };
        Ok(entries.iter().map(line).collect())
    }
}

fn term(entry: &Value) -> std::result::Result<String, &'static str> {
    let exact = entry.get("exact_value").unwrap_or(&entry["value"]);
    match entry["status"].as_str() {
        _ if entry["complete"] == true => Ok(cell(entry.get("classes").unwrap_or(&entry["count"]))),
        Some("optimal") if cell(exact).contains('/') => Err("is no whole number"),
        Some("optimal") => Ok(cell(exact)),
        Some("infeasible") => Err("has no valid board"),
        _ => Err("is not proven"),
    }
}
