//! The plain copy of an MPS file. Lines are read from the right, so that names may hold spaces.

use rustc_hash::FxHashSet;

use super::PlainCopy;
use crate::error::{Error, Result};
use crate::model::Sense;
use crate::spec::Source;
use crate::spec::words::{first_word, quoted};

const SECTIONS: [&str; 8] =
    ["NAME", "OBJSENSE", "ROWS", "COLUMNS", "RHS", "RANGES", "BOUNDS", "ENDATA"];
const LONGEST_NAME: usize = 255;

type Names<'a> = FxHashSet<&'a str>;

pub fn resembles(text: &str) -> bool {
    let (first, _) = first_word(text);
    first.starts_with('*') || SECTIONS[..3].contains(&first)
}

pub fn copy(source: &Source) -> Result<PlainCopy<'_>> {
    let (mut copy, mut section) = (PlainCopy::new(source), "");
    let (mut rows, mut columns) = (Names::default(), Names::default());
    for line in source.text.lines().filter(|line| !line.trim().is_empty()) {
        let (first, rest) = first_word(line);
        let is_heading = SECTIONS.contains(&first)
            && (rest.is_empty() || line.starts_with(first) && section != first);
        match section {
            // PuLP gives the sense in a comment alone.
            _ if first.starts_with('*') => {
                copy.sense = line.trim().strip_prefix("*SENSE:").and_then(sense).or(copy.sense);
                continue;
            }
            _ if is_heading => {
                section = first;
                copy.sense = sense(rest).filter(|_| first == "OBJSENSE").or(copy.sense);
                (first != "OBJSENSE").then(|| copy.push(first));
            }
            _ if line.starts_with(first)
                && first.bytes().all(|byte| byte.is_ascii_uppercase())
                && is_foreign(first) =>
            {
                let remedy = "give a linear program, with ordinary constraints alone";
                return Err(source.error(first, "this section is not supported", remedy));
            }
            "OBJSENSE" => {
                let refusal = || source.error(first, "this is no sense", "write `MAX` or `MIN`");
                copy.sense = Some(sense(first).ok_or_else(refusal)?);
            }
            "ROWS" => push_row(&mut copy, (first, rest), &mut rows)?,
            "COLUMNS" if line.contains("'MARKER'") => {
                copy.text += " marker 'MARKER' ";
                copy.push(last_word(line).1);
            }
            "COLUMNS" | "RHS" | "RANGES" => {
                let (owner, entries) = entries(source, line, &rows, section == "COLUMNS")?;
                for (row, value) in entries {
                    copy.text += " ";
                    match section {
                        "COLUMNS" => copy.push_name(owner),
                        _ => copy.push_for(row, "set"),
                    }
                    copy.push_name(row);
                    copy.push(value);
                    copy.text.push('\n');
                }
                columns.extend((section == "COLUMNS").then_some(owner));
            }
            "BOUNDS" => push_bound(&mut copy, (first, rest), &columns)?,
            _ => {
                return Err(source.error(
                    first,
                    "this line is in no section",
                    "write the file again",
                ));
            }
        }
        copy.text.push('\n');
    }
    if section != "ENDATA" {
        let cause = format!("{} ends before `ENDATA`, so it is cut short", source.name);
        return Err(Error::input(cause, "write the file again"));
    }
    Ok(copy)
}

/// Whether this heads a section that is not linear, or not part of one plain program.
fn is_foreign(heading: &str) -> bool {
    let foreign = "SOS SETS QUADOBJ QMATRIX QSECTION QCMATRIX CSECTION INDICATORS GENCONS PWLOBJ LAZYCONS USERCUTS";
    foreign.split(' ').any(|other| other == heading)
}

fn sense(word: &str) -> Option<Sense> {
    match word.trim().get(..3)?.to_ascii_uppercase().as_str() {
        "MAX" => Some(Sense::Maximize),
        "MIN" => Some(Sense::Minimize),
        _ => None,
    }
}

fn push_row<'a>(
    copy: &mut PlainCopy<'a>,
    (kind, name): (&'a str, &'a str),
    rows: &mut Names<'a>,
) -> Result<()> {
    if !["N", "L", "G", "E"].contains(&kind) || name.is_empty() {
        let remedy = "write `N`, `L`, `G` or `E`, and then a name";
        return Err(copy.source.error(kind, "this line declares no constraint", remedy));
    } else if !rows.insert(name) {
        let cause = format!("two constraints are named {}", quoted(name));
        return Err(copy.source.error(name, cause, "give each its own name, or write an LP file"));
    }
    copy.text += " ";
    copy.push(kind);
    copy.push_name(name);
    Ok(())
}

/// What stands first on `line`, and the one or two rows with their values that follow it.
fn entries<'a>(
    source: &Source,
    line: &'a str,
    rows: &Names,
    needs_owner: bool,
) -> Result<(&'a str, Vec<(&'a str, &'a str)>)> {
    let entry = |text: &'a str| {
        let (before, value) = last_number(text)?;
        let (before, row) = last_name(before, rows)?;
        (!needs_owner || !before.is_empty()).then_some((before, (row, value)))
    };
    let cause = "this line does not end in a constraint under `ROWS` and a number";
    let refusal = || source.error(line.trim(), cause, "write the file again");
    let (before, last) = entry(line).ok_or_else(refusal)?;
    match entry(before) {
        Some((owner, first)) => Ok((owner, vec![first, last])),
        // Otherwise a misspelt constraint would pass for part of the name.
        None if before.contains("  ") && last_number(before).is_some() => Err(refusal()),
        None => Ok((before, vec![last])),
    }
}

fn push_bound<'a>(
    copy: &mut PlainCopy<'a>,
    (kind, rest): (&'a str, &'a str),
    columns: &Names,
) -> Result<()> {
    let valued = last_number(rest)
        .and_then(|(before, value)| Some((last_name(before, columns)?.1, Some(value))));
    let found = valued.or_else(|| Some((last_name(rest, columns)?.1, None)));
    let cause = "this bound names no variable under `COLUMNS`";
    let (column, value) =
        found.ok_or_else(|| copy.source.error(rest, cause, "write the file again"))?;
    copy.text += " ";
    copy.push(kind);
    copy.push_for(kind, "set");
    copy.push_name(column);
    value.into_iter().for_each(|value| copy.push(value));
    Ok(())
}

/// What comes before the last word of `text`, and that word.
fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (before, word) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
    (before.trim_end(), word)
}

fn last_number(text: &str) -> Option<(&str, &str)> {
    Some(last_word(text)).filter(|(_, word)| word.parse::<f64>().is_ok_and(|value| !value.is_nan()))
}

/// What comes before the longest of `names` that `text` ends in, and that name.
fn last_name<'a>(text: &'a str, names: &Names) -> Option<(&'a str, &'a str)> {
    let gaps = text.match_indices(char::is_whitespace).map(|(at, gap)| at + gap.len());
    let mut starts = [0].into_iter().chain(gaps).filter(|start| text.len() - start <= LONGEST_NAME);
    let start = starts.find(|&start| names.contains(&text[start..]))?;
    Some((text[..start].trim(), &text[start..]))
}
