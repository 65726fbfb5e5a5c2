//! The model argument and its `-D` params.

use std::path::Path;

use clap::Args;

use crate::error::{Error, Result};
use crate::model::Model;
use crate::spec::{MAX_BYTES, ModelFile, Source, bundled_model};

/// The most entries that ranges may give.
const MAX_ENTRIES: usize = 100_000;

#[derive(Args)]
pub struct ModelArgs {
    /// A model file, `-` for standard input, or the name of a bundled model
    #[arg(value_name = "MODEL")]
    pub model: String,
    /// Set a param: `n=12`; where many sizes are taken, also `n=1..8` or `n=4,6,8`
    #[arg(short = 'D', long = "define", value_name = "NAME=VALUE", value_parser = define)]
    pub defines: Vec<Define>,
}

/// One `-D`: a param and its values.
#[derive(Clone, Debug)]
pub struct Define {
    pub name: String,
    pub values: Vec<i64>,
}

/// One value for each `-D`.
pub type Params<'a> = Vec<(&'a str, i64)>;

/// A file, or standard input for `-`.
pub fn read(path: &str) -> Result<Source> {
    read_within(path, MAX_BYTES)
}

/// Like [`read`], for a file of up to `limit` bytes.
pub fn read_within(path: &str, limit: usize) -> Result<Source> {
    match path {
        "-" => Source::read_within("standard input", std::io::stdin().lock(), limit),
        path => Source::open(Path::new(path), limit),
    }
}

/// Whether `name` means a file or standard input, and not something bundled.
pub fn is_file(name: &str) -> bool {
    let path = Path::new(name);
    name == "-" || name.contains(['/', '\\', '.']) || (path.exists() && !path.is_dir())
}

impl ModelArgs {
    /// The model's text. A file of that name comes before a bundled model.
    pub fn source(&self) -> Result<Source> {
        let name = self.model.as_str();
        if is_file(name) { read(name) } else { bundled_model(name) }
    }

    pub fn file(&self) -> Result<ModelFile> {
        ModelFile::from_source(self.source()?)
    }

    /// The one model that the arguments name.
    pub fn model(&self) -> Result<Model> {
        self.file()?.model(&self.params()?)
    }

    /// The one value of each `-D`.
    pub fn params(&self) -> Result<Params<'_>> {
        if let Some(define) = self.defines.iter().find(|define| define.values.len() > 1) {
            let cause =
                format!("`-D {}` has several values, and this command takes one", define.name);
            return Err(Error::input(cause, "give one value, or use `bezzel sweep`"));
        }
        Ok(self.entries()?.remove(0))
    }

    /// Every choice of one value for each `-D`. The last one varies fastest.
    pub fn entries(&self) -> Result<Vec<Params<'_>>> {
        let mut entries = vec![Params::new()];
        for Define { name, values } in &self.defines {
            if entries[0].iter().any(|(earlier, _)| earlier == name) {
                return Err(Error::input(
                    format!("`-D {name}` is given twice"),
                    "keep one of them",
                ));
            }
            if entries.len() * values.len() > MAX_ENTRIES {
                let cause = format!("the ranges give more than the limit of {MAX_ENTRIES} entries");
                return Err(Error::input(cause, "shorten the ranges"));
            }
            let extend = |params| {
                values.iter().map(move |&value| [params, &[(name.as_str(), value)][..]].concat())
            };
            entries = entries.iter().map(Vec::as_slice).flat_map(extend).collect();
        }
        Ok(entries)
    }
}

fn define(text: &str) -> std::result::Result<Define, String> {
    let (name, list) = text.split_once('=').ok_or("write NAME=VALUE, such as n=8")?;
    let whole = |text: &str| {
        let cause = format!("`{text}` is no whole number; write such as n=8, n=1..8 or n=4,6,8");
        text.trim().parse::<i64>().map_err(|_| cause)
    };
    let mut values = Vec::new();
    for item in list.split(',') {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let (first, last) = (whole(first)?, whole(last.strip_prefix('=').unwrap_or(last))?);
        if first > last {
            return Err(format!("the range {item} is empty; write {last}..{first}"));
        }
        if last.abs_diff(first) >= (MAX_ENTRIES - values.len()) as u64 {
            return Err(format!("that is more than the limit of {MAX_ENTRIES} values"));
        }
        values.extend(first..=last);
    }
    let mut seen = std::collections::HashSet::new();
    values.retain(|&value| seen.insert(value));
    Ok(Define { name: name.trim().to_string(), values })
}
