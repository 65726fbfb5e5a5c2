use crate::{ModelFile, Result, Table};
use clap::Args;
use serde_json::{Map, Value, json};

use crate::cli::Ending;
use crate::cli::output::OutputArgs;
use crate::render::format::{Format, json_line};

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
        let file = ModelFile::bundled(name)?;
        // A model's own extension names no format, so only `--format` is asked.
        if self.output.format.is_some()
            && self.output.choose(&[Format::Text, Format::Json])? == Format::Json
        {
            return self.output.write(json_line(&json!({"name": name, "text": file.text()})));
        }
        self.output.write(file.text())
    }

    fn list(&self) -> Result<()> {
        let format = self.output.choose(&[Format::Text, Format::Json])?;
        let mut rows = Vec::new();
        let mut listed = Vec::new();
        for name in ModelFile::bundled_names() {
            let model = ModelFile::bundled(name)?.model(&[])?;
            let params: Vec<String> =
                model.params().map(|(name, value)| format!("{name}={value}")).collect();
            rows.push([name.into(), params.join(" "), model.title().unwrap_or_default().into()]);
            let params: Map<String, Value> =
                model.params().map(|(name, value)| (name.into(), value.into())).collect();
            listed.push(json!({"name": name, "title": model.title(), "params": params}));
        }
        self.output.write(match format {
            Format::Json => json_line(&json!({"models": listed})),
            _ => Table::new(["name", "params", "title"], rows).text(),
        })
    }
}
