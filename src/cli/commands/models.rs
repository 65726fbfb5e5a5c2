use clap::Args;
use serde_json::{Value, json};

use crate::cli::Ending;
use crate::cli::format::Format;
use crate::cli::output::OutputArgs;
use crate::error::Result;
use crate::render::json;
use crate::render::table::Table;
use crate::spec::{ModelFile, bundled_model, bundled_models};

/// List the bundled models, or print one to start from
#[derive(Args)]
#[command(after_help = "\
Formats: text, json

Examples:
  bezzel models
  bezzel models mixed -o my-model.yaml")]
pub struct Models {
    /// The model to print
    name: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
}

impl Models {
    pub fn run(&self) -> Result<Ending> {
        match &self.name {
            Some(name) => self.print(name)?,
            None => self.list()?,
        }
        Ok(Ending::Answered)
    }

    fn print(&self, name: &str) -> Result<()> {
        let text = bundled_model(name)?.text;
        // A model's own extension names no format, so only `--format` is asked.
        match self
            .output
            .format
            .map(|_| self.output.choose(&[Format::Text, Format::Json]))
            .transpose()?
        {
            Some(Format::Json) => {
                self.output.write(json::line(&json!({"name": name, "text": *text})))
            }
            _ => self.output.write(&*text),
        }
    }

    fn list(&self) -> Result<()> {
        let format = self.output.choose(&[Format::Text, Format::Json])?;
        let mut table = Table {
            header: ["name", "params", "title"].map(String::from).into(),
            rows: Vec::new(),
        };
        let mut listed: Vec<Value> = Vec::new();
        for (name, _) in bundled_models() {
            let model = ModelFile::bundled(name)?.model(&[])?;
            let params: Vec<String> =
                model.params().map(|(name, value)| format!("{name}={value}")).collect();
            table.rows.push(vec![
                name.into(),
                params.join(" "),
                model.title().unwrap_or_default().into(),
            ]);
            listed.push(
                json!({"name": name, "title": model.title(), "params": json::params(&model)}),
            );
        }
        self.output.write(if format == Format::Json {
            json::line(&json!({"models": listed}))
        } else {
            table.text()
        })
    }
}
