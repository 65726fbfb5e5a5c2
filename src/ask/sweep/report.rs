//! The entries of a sweep as tables, whose columns are the fields of their JSON.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::ask::count::Count;
use crate::ask::sweep::Entries;
use crate::render::table::Table;
use crate::run::record::Solved;

/// What a [`Sweep`](crate::Sweep) gives for one entry. Only this crate's types are such.
pub trait Entry: Tabular {}

pub trait Tabular: Serialize + Sized {
    fn table(entries: &[Value]) -> Table {
        short_table(entries)
    }

    fn full_table(entries: &[Value]) -> Table {
        rows(entries, &COLUMNS)
    }

    /// What the JSON has beside the results.
    fn more_fields(_: &Entries<Self>) -> Value {
        json!({})
    }

    /// What the text has below the table.
    fn footer(_: &Entries<Self>) -> String {
        String::new()
    }
}

impl Entry for Solved {}
impl Tabular for Solved {}
impl Entry for Count {}
impl Tabular for Count {}

impl<T: Entry> Entries<T> {
    /// A table for a reader. It is a grid if exactly two params of a solve or a count vary.
    pub fn table(&self) -> Table {
        T::table(&self.values())
    }

    /// A row for each entry, with each field under its name in JSON, for a program to read.
    pub fn full_table(&self) -> Table {
        T::full_table(&self.values())
    }

    pub(crate) fn values(&self) -> Vec<Value> {
        self.results.iter().map(|result| json!(result)).collect()
    }
}

impl<T: Entry> fmt::Display for Entries<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.table().text(), T::footer(self))
    }
}

impl<T: Entry> Serialize for Entries<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.stored(T::more_fields(self)).serialize(serializer)
    }
}

/// The fields of an entry that tables show, where it has them.
const COLUMNS: [&str; 10] = [
    "status",
    "value",
    "values",
    "bound",
    "proved_by",
    "count",
    "classes",
    "complete",
    "seconds",
    "cross_checked_by",
];

/// Marks a count that was stopped.
const AT_LEAST: &str = ">=";

/// A JSON value as a table's cell.
pub fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// The names of the params of `entries`, which all have the same.
pub fn param_names(entries: &[Value]) -> Vec<String> {
    let params = entries.first().and_then(|entry| entry["params"].as_object());
    params.into_iter().flat_map(|params| params.keys().cloned()).collect()
}

/// One row for each entry: its params, then those of `columns` that some entry has.
pub fn rows(entries: &[Value], columns: &[&str]) -> Table {
    let params = param_names(entries);
    // A list of one value only repeats `value`.
    let is_shown = |field: &Value| field.as_array().is_none_or(|items| items.len() > 1);
    let is_used =
        |column: &&str| entries.iter().any(|entry| entry.get(column).is_some_and(is_shown));
    let columns: Vec<&str> = columns.iter().copied().filter(is_used).collect();
    let row = |entry: &Value| {
        let params = params.iter().map(|name| &entry["params"][name]);
        params.chain(columns.iter().map(|column| &entry[column])).map(cell).collect()
    };
    Table { header: header(&params, &columns), rows: entries.iter().map(row).collect() }
}

/// The names of `params` and then of `columns`. A param that has a column's name gets a prefix.
pub fn header(params: &[String], columns: &[&str]) -> Vec<String> {
    let heading = |name: &String| {
        if columns.contains(&name.as_str()) { format!("params.{name}") } else { name.clone() }
    };
    params.iter().map(heading).chain(columns.iter().map(|column| column.to_string())).collect()
}

/// For a reader: a grid if exactly two params vary apart from each other, and otherwise rows.
fn short_table(entries: &[Value]) -> Table {
    let is_open = |entry: &Value| entry["complete"] == false;
    let hidden = |column: &&str| {
        *column == "seconds" || (*column == "complete" && !entries.iter().any(is_open))
    };
    grid(entries).unwrap_or_else(|| {
        let columns: Vec<&str> = COLUMNS.into_iter().filter(|column| !hidden(column)).collect();
        let mut table = rows(entries, &columns);
        let count = table.header.iter().position(|heading| heading == "count");
        for (row, _) in table.rows.iter_mut().zip(entries).filter(|(_, entry)| is_open(entry)) {
            for count in count.into_iter() {
                row[count].insert_str(0, AT_LEAST);
            }
        }
        table
    })
}

fn grid(entries: &[Value]) -> Option<Table> {
    let distinct = |name: &String| {
        let mut values: Vec<i64> =
            entries.iter().filter_map(|entry| entry["params"][name].as_i64()).collect();
        values.sort_unstable();
        values.dedup();
        (values.len() > 1).then(|| (name.clone(), values))
    };
    let mut axes: Vec<(String, Vec<i64>)> =
        param_names(entries).iter().filter_map(distinct).collect();
    // The param that was set last varies fastest, and runs across.
    axes.sort_by_key(|(name, _)| entries[0]["params"][name] != entries[1]["params"][name]);
    let [(down, heads), (across, columns)] = &axes[..] else { return None };
    if heads.len() * columns.len() != entries.len() {
        return None;
    }
    let blank_row =
        |head: &i64| [vec![head.to_string()], vec![String::new(); columns.len()]].concat();
    let mut rows: Vec<Vec<String>> = heads.iter().map(blank_row).collect();
    for entry in entries {
        let place = |name: &String, values: &[i64]| {
            values.binary_search(&entry["params"][name].as_i64()?).ok()
        };
        rows[place(down, heads)?][1 + place(across, columns)?] = summary(entry);
    }
    let header =
        std::iter::once(format!("{down}\\{across}")).chain(columns.iter().map(i64::to_string));
    Some(Table { header: header.collect(), rows })
}

/// An entry in one cell: an optimum, `-` if infeasible, `value..bound` if open, or a count.
fn summary(entry: &Value) -> String {
    let known =
        |field: &str| if entry[field].is_null() { "?".to_string() } else { cell(&entry[field]) };
    match entry["status"].as_str() {
        _ if entry.get("count").is_some() => {
            let at_least = if entry["complete"] == false { AT_LEAST } else { "" };
            let classes = entry["classes"].as_str().map(|classes| format!(" ({classes})"));
            format!("{at_least}{}{}", known("count"), classes.unwrap_or_default())
        }
        Some("optimal") if entry["values"].is_array() => known("values"),
        Some("optimal") => known("value"),
        Some("infeasible") => "-".into(),
        _ => format!("{}..{}", known("value"), known("bound")),
    }
}
