//! The formats in which results are written.

use crate::{Entries, Entry, Picture, Result, Table};
use clap::ValueEnum;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(alias = "txt")]
    Text,
    #[value(alias = "jsonl", alias = "ndjson")]
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    Beamer,
    #[value(alias = "htm")]
    Html,
    Bfile,
    #[value(alias = "yml")]
    Yaml,
    Lp,
    Mps,
    Opb,
    #[value(alias = "col", alias = "clq")]
    Dimacs,
    Svg,
    Png,
    Pdf,
    Tikz,
    Fen,
}

impl Format {
    pub const TABLES: [Format; 5] =
        [Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Latex];

    pub const SWEEPS: [Format; 6] =
        [Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Latex, Format::Bfile];

    pub const PICTURES: [Format; 4] = [Format::Svg, Format::Png, Format::Pdf, Format::Tikz];

    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_string()).unwrap_or_default()
    }

    /// `table` in this format, or as text if this is no format for tables.
    pub fn table(self, table: &Table) -> String {
        match self {
            Format::Csv => table.csv(),
            Format::Markdown => table.markdown(),
            Format::Latex => table.latex(),
            _ => table.text(),
        }
    }

    pub fn entries<T: Entry>(self, entries: &Entries<T>) -> Result<String> {
        Ok(match self {
            Format::Csv => entries.full_table().csv(),
            Format::Markdown | Format::Latex => self.table(&entries.table()),
            Format::Bfile => entries.bfile()?,
            _ => self.result(entries),
        })
    }

    /// `result` as JSON if that is this format, and otherwise as text.
    pub fn result(self, result: &(impl Serialize + ToString)) -> String {
        if self == Format::Json { json_line(result) } else { result.to_string() }
    }

    /// `picture` in this format, or as SVG if this is no format for pictures.
    pub fn picture(self, picture: &Picture) -> Result<Vec<u8>> {
        match self {
            Format::Png => picture.png(),
            Format::Pdf => picture.pdf(),
            Format::Tikz => picture.tikz().map(Vec::from),
            Format::Fen => picture.fen().map(Vec::from),
            _ => picture.svg().map(Vec::from),
        }
    }
}

pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string") + "\n"
}
