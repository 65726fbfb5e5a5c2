//! The solution files that HiGHS, SCIP and CBC write for an exported ILP.

use rustc_hash::{FxHashMap, FxHashSet};

use super::picture::truth;
use super::reader::{Reader, Reading};
use crate::kernel::error::Result;
use crate::kernel::model::{Cell, Lattice, Placed};
use crate::read::words::quoted;

/// Whether `text` starts as one of them does, or with the name of a variable and its value.
pub fn resembles(text: &str) -> bool {
    let first = super::first_line(text);
    let starts = ["Model status", "solution status:", "objective value:", "no solution available"];
    let words: Vec<&str> = first.split_whitespace().take(3).collect();
    starts.iter().any(|start| first.starts_with(start))
        || first.contains(" - objective value ")
        || first.trim_end() == "Columns"
            && text.lines().nth(1).is_some_and(|line| line.contains("Primal"))
        || matches!(words[..], [name, value, ..] if name.starts_with("x_") && value.parse::<f64>().is_ok())
}

pub fn read(reader: &Reader, text: &str) -> Result<Reading> {
    let model = reader.model;
    let types: FxHashMap<String, _> =
        model.piece_ids().map(|piece| (model.setting().variable_stem(piece), piece)).collect();
    let mut pieces = Vec::new();
    let mut seen = FxHashSet::default();
    let mut announced = None;
    let mut listed = 0;
    // After the values, HiGHS names the variables again.
    let lines = text.lines().take_while(|line| {
        !["# Rows", "# Dual", "# Basis"].iter().any(|end| line.starts_with(end))
    });
    refuse_failure(reader, text)?;
    for line in lines {
        listed += usize::from(announced.is_some() && !line.trim().is_empty());
        if let Some(rest) = line.strip_prefix("# Columns ") {
            announced = rest
                .split_whitespace()
                .next()
                .and_then(|count| count.trim_start_matches('-').parse::<usize>().ok())
                .map(|count| (line, count));
        }
        let words: Vec<&str> = line.split_whitespace().take(10).collect();
        let Some((at, (stem, cell))) =
            words.iter().enumerate().find_map(|(at, word)| Some((at, split_name(reader, word)?)))
        else {
            continue;
        };
        let name = words[at];
        let remedy = "check the board against the model and params that were exported";
        let unknown =
            || reader.error(name, format!("{} is no variable of this model", quoted(name)), remedy);
        let (piece, cell) = types.get(stem).copied().zip(cell).ok_or_else(unknown)?;
        if !seen.insert(name) {
            return Err(super::several_boards(reader, name));
        }
        // HiGHS's table for readers ends with the name, and has the value after both bounds.
        let numbers = || words[..at].iter().filter(|word| word.parse::<f64>().is_ok());
        let value = words.get(at + 1).or_else(|| numbers().nth(3)).copied();
        let cause = || format!("{} is neither 0 nor 1 here", quoted(name));
        let not_whole = || {
            reader.error(
                value.unwrap_or(name),
                cause(),
                "solve the ILP itself, and not its LP relaxation",
            )
        };
        if value.and_then(truth).ok_or_else(not_whole)? {
            reader.check_count(name, pieces.len())?;
            pieces.push(Placed::new(cell, piece));
        }
    }
    if let Some((line, _)) = announced.filter(|&(_, count)| listed < count) {
        return Err(reader.error(
            line,
            "the file ends before all these columns are listed",
            "write it again",
        ));
    }
    Ok(Reading::new(pieces, Some("a solver's solution of the exported ILP")))
}

/// Refuses a file that says that the solver has no solution.
fn refuse_failure(reader: &Reader, text: &str) -> Result<()> {
    let tells_failure = |line: &&str| {
        let line = line.to_lowercase();
        ["infeasible", "no solution", "no integer solution"]
            .iter()
            .any(|words| line.contains(words))
    };
    let statuses = text
        .lines()
        .take(2)
        .filter(|line| !line.contains("x_"))
        .chain(text.lines().filter(|line| line.starts_with("Model status:")));
    let none = text
        .split_once("# Primal solution values\n")
        .map(|(_, rest)| super::first_line(rest))
        .filter(|line| line.trim() == "None");
    let Some(line) = statuses.clone().find(tells_failure).or(none) else { return Ok(()) };
    Err(reader.error(
        line,
        "this solution file holds no board",
        "give the file of a run that found a solution",
    ))
}

/// The type's part of a name such as `x_queen_c2`, and its cell if that suits the board.
fn split_name<'a>(reader: &Reader, name: &'a str) -> Option<(&'a str, Option<Cell>)> {
    name.strip_prefix('x')
        .filter(|rest| rest.starts_with(|c: char| c == '_' || c.is_ascii_digit()))?;
    if reader.model.board.lattice != Lattice::Cube {
        return name.rsplit_once('_').map(|(stem, cell)| (stem, Cell::named(cell)));
    }
    let mut parts = name.rsplitn(4, '_');
    let [layer, column, row] = [(); 3].map(|()| parts.next().and_then(|part| part.parse().ok()));
    let cell = || Some(Cell { layer: layer?, row: row?, column: column? });
    Some((parts.next().unwrap_or(name), cell()))
}
