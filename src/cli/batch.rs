//! What a command does that is given many files: each gets a line, and a bad one stops no other.

use crate::{Batch, Error, Result, Table};
use serde::Serialize;

use super::job::Job;
use super::output::OutputArgs;
use super::{Ending, note};
use crate::render::format::{Format, json_line};

pub const FORMATS: [Format; 5] =
    [Format::Csv, Format::Text, Format::Json, Format::Markdown, Format::Latex];

/// Writes `batch`, or its `table`. The command ends as its worst file does: with a fault, bad input,
/// a failed check, or work that was stopped.
pub fn write<T: Serialize>(
    output: &OutputArgs,
    format: Format,
    job: &Job,
    batch: &Batch<T>,
    table: &Table,
    ending: impl Fn(&T) -> Ending,
) -> Result<Ending> {
    let mut endings = Vec::new();
    let mut errors = Vec::new();
    for (_, result) in &batch.results {
        match result {
            Ok(result) => endings.push(ending(result)),
            Err(Error::Stopped) => endings.push(Ending::Stopped),
            Err(error) => errors.push(error),
        }
    }
    let text = if format == Format::Json { json_line(batch) } else { format.table(table) };
    let written =
        output.answer(job, Ending::answered_if(!endings.contains(&Ending::Stopped)), text)?;

    errors.sort_by_key(|error| !matches!(error, Error::Input(_)));
    if let Some((&last, others)) = errors.split_last() {
        for error in others {
            note(error);
        }
        return Err(last.clone());
    }
    Ok(if endings.contains(&Ending::NoValidBoard) { Ending::NoValidBoard } else { written })
}
