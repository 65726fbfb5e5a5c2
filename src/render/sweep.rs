//! The entries of a sweep as tables. They are read from JSON, in which entries are also stored.

use serde_json::Value;

use super::table::Table;

/// The fields of an entry that tables show, where it has them.
const COLUMNS: [&str; 8] =
    ["status", "value", "bound", "proved_by", "count", "classes", "complete", "seconds"];

/// Marks a count that was stopped.
const AT_LEAST: &str = ">=";

/// A JSON value as a table's cell.
pub fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The `params` of an entry as `m = 4, n = 8`.
pub fn named(params: &Value) -> String {
    let params = params.as_object().into_iter().flatten();
    params.map(|(name, value)| format!("{name} = {}", cell(value))).collect::<Vec<_>>().join(", ")
}

/// The names of the params of `entries`, which all have the same.
pub fn param_names(entries: &[Value]) -> Vec<String> {
    let params = entries.first().and_then(|entry| entry["params"].as_object());
    params.into_iter().flat_map(|params| params.keys().cloned()).collect()
}

/// One row for each entry: its params, then those of `columns` that some entry has.
pub fn rows(entries: &[Value], columns: &[&str]) -> Table {
    let params = param_names(entries);
    let is_used = |column: &&str| entries.iter().any(|entry| entry.get(column).is_some());
    let columns: Vec<&str> = columns.iter().copied().filter(is_used).collect();
    let row = |entry: &Value| {
        let params = params.iter().map(|name| &entry["params"][name]);
        params.chain(columns.iter().map(|column| &entry[column])).map(cell).collect()
    };
    Table { header: header(&params, &columns), rows: entries.iter().map(row).collect() }
}

/// The names of `params` and then of `columns`. A param that has a column's name gets a prefix.
pub fn header(params: &[String], columns: &[&str]) -> Vec<String> {
    let heading = |name: &String| match columns.contains(&name.as_str()) {
        true => format!("params.{name}"),
        false => name.clone(),
    };
    params.iter().map(heading).chain(columns.iter().map(|column| column.to_string())).collect()
}

/// Every field, for a program to read.
pub fn full_table(entries: &[Value]) -> Table {
    rows(entries, &COLUMNS)
}

/// For a reader: a grid if exactly two params vary apart from each other, and otherwise rows.
pub fn short_table(entries: &[Value]) -> Table {
    let is_open = |entry: &Value| entry["complete"] == false;
    let hidden = |column: &&str| {
        *column == "seconds" || (*column == "complete" && !entries.iter().any(is_open))
    };
    grid(entries).unwrap_or_else(|| {
        let columns: Vec<&str> = COLUMNS.into_iter().filter(|column| !hidden(column)).collect();
        let mut table = rows(entries, &columns);
        let count = table.header.iter().position(|heading| heading == "count");
        for (row, _) in table.rows.iter_mut().zip(entries).filter(|(_, entry)| is_open(entry)) {
            count.into_iter().for_each(|count| row[count].insert_str(0, AT_LEAST));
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
    axes.sort();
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
        Some("optimal") => known("value"),
        Some("infeasible") => "-".into(),
        _ => format!("{}..{}", known("value"), known("bound")),
    }
}
