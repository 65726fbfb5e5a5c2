//! The formats in which results are written.

use clap::ValueEnum;

use crate::render::table::Table;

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
    #[value(alias = "htm")]
    Html,
    Lp,
    Mps,
    Svg,
    Png,
    Tikz,
    Fen,
}

impl Format {
    pub const TABLES: [Format; 5] =
        [Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Latex];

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
}
