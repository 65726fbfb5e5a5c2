//! What a command does that is given many files: each gets a line, and a bad one stops no other.

use crate::{Batch, Error, Result, Table};
use serde::Serialize;

use super::format::{Format, json_line};
use super::job::Job;
use super::output::OutputArgs;
use super::{Ending, note};

pub const FORMATS: [Format; 5] =
    [Format::Csv, Format::Text, Format::Json, Format::Markdown, Format::Latex];

/// Writes `batch`, or its `table`. The command ends as its worst file does: with a fault, bad input,
/// a failed check, or work that was stopped.
pub fn write<T: Serialize>(
    (output, format, job): (&OutputArgs, Format, &Job),
    batch: &Batch<T>,
    table: &Table,
    ending: impl Fn(&T) -> Ending,
) -> Result<Ending> {
    let results = || batch.results.iter().map(|(_, result)| result);
    let has = |wanted| {
        results().any(|result| {
            result.as_ref().map_or_else(
                |error| matches!(error, Error::Stopped) && wanted == Ending::Stopped,
                |result| ending(result) == wanted,
            )
        })
    };
    let text = if format == Format::Json { json_line(batch) } else { format.table(table) };
    output.answer(job, Ending::answered_if(!has(Ending::Stopped)), text)?;

    let mut errors = Vec::from_iter(
        results()
            .filter_map(|result| result.as_ref().err())
            .filter(|error| !matches!(error, Error::Stopped)),
    );
    errors.sort_by_key(|error| !matches!(error, Error::Input(_)));
    if let Some((&last, others)) = errors.split_last() {
        others.iter().for_each(note);
        return Err(last.clone());
    }
    Ok([Ending::NoValidBoard, Ending::Stopped]
        .into_iter()
        .find(|&wanted| has(wanted))
        .unwrap_or(Ending::Answered))
}
