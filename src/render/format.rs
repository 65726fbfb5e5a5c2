//! The formats in which results are written.
#![allow(missing_docs, reason = "only the front ends see these names")]

use serde::{Deserialize, Serialize};

use super::{Picture, Table};
use crate::kernel::error::{Error, Result};

/// A form in which a result is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[cfg_attr(feature = "cli", value(alias = "txt"))]
    Text,
    #[cfg_attr(feature = "cli", value(alias = "jsonl", alias = "ndjson"))]
    Json,
    Csv,
    #[cfg_attr(feature = "cli", value(alias = "md"))]
    Markdown,
    #[cfg_attr(feature = "cli", value(alias = "tex"))]
    Latex,
    Beamer,
    #[cfg_attr(feature = "cli", value(alias = "htm"))]
    Html,
    Bfile,
    #[cfg_attr(feature = "cli", value(alias = "yml"))]
    Yaml,
    Lp,
    Mps,
    Opb,
    #[cfg_attr(feature = "cli", value(alias = "col", alias = "clq"))]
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

    /// Those in which an answer may be written as text.
    pub const TEXTS: [Format; 9] = [
        Format::Text,
        Format::Json,
        Format::Csv,
        Format::Markdown,
        Format::Latex,
        Format::Beamer,
        Format::Html,
        Format::Bfile,
        Format::Yaml,
    ];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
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

    /// `result` as text or as JSON, if this is one of those two formats.
    pub fn printed(self, result: &(impl Serialize + ToString)) -> Option<String> {
        match self {
            Format::Text => Some(result.to_string()),
            Format::Json => Some(json_line(result)),
            _ => None,
        }
    }

    pub fn is_for_pictures(self) -> bool {
        Format::PICTURES.contains(&self) || self == Format::Fen
    }

    /// `picture` in this format.
    pub fn picture(self, picture: &Picture) -> Result<Vec<u8>> {
        match self {
            #[cfg(feature = "png")]
            Format::Png => picture.png(),
            #[cfg(feature = "pdf")]
            Format::Pdf => picture.pdf(),
            Format::Tikz => picture.tikz().map(Vec::from),
            Format::Fen => picture.fen().map(Vec::from),
            Format::Svg => picture.svg().map(Vec::from),
            _ => Err(Error::input(
                format!("a picture has no form as {}", self.name()),
                "ask for svg",
            )),
        }
    }
}

pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string") + "\n"
}

/// One way to show an answer.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    pub format: Format,
    /// Which of its pictures, if it has several.
    #[cfg_attr(test, ts(optional))]
    pub figure: Option<String>,
    #[cfg_attr(test, ts(optional))]
    pub look: Option<Look>,
}

/// How a picture looks.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Look {
    pub has_title: bool,
    pub shades_attacks: bool,
    pub is_grey: bool,
}

impl From<Format> for View {
    fn from(format: Format) -> View {
        View { format, figure: None, look: None }
    }
}

impl Look {
    pub fn apply(self, picture: Picture) -> Picture {
        picture.with_title(self.has_title).with_attacks(self.shades_attacks).with_grey(self.is_grey)
    }
}
