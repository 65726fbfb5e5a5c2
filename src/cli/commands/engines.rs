use crate::{EngineInfo, Result, Table, engines};
use clap::Args;
use serde_json::{Value, json};

use crate::cli::Ending;
use crate::cli::output::OutputArgs;
use crate::render::format::{Format, json_line};

/// List the engines, with what each gives and which models it suits
#[derive(Args)]
#[command(after_help = "\
Formats: text, json, csv, markdown, latex

Examples:
  bezzel engines
  bezzel solve kings --engine frontier
  bezzel solve mixed --without highs,pattern -v")]
pub struct Engines {
    #[command(flatten)]
    output: OutputArgs,
}

impl Engines {
    pub fn run(&self) -> Result<Ending> {
        let entry = |one: EngineInfo| json!({"name": one.name(), "title": one.title(), "gives": one.gives(), "suits": one.suits()});
        let row = |one: EngineInfo| [one.name().into(), one.gives().join(", "), one.suits().into()];
        let text = match self.output.choose(&Format::TABLES)? {
            Format::Json => json_line(&json!({"engines": engines().map(entry).collect::<Value>()})),
            format => format.table(&Table::new(["name", "gives", "suits"], engines().map(row))),
        };
        self.output.write(text)?;
        Ok(Ending::Answered)
    }
}
