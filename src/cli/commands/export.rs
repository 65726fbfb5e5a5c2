use bezzel::{Control, IlpFormat, IntegerProgram, Result};
use clap::Args;

use crate::Ending;
use crate::format::Format;
use crate::input::ModelArgs;
use crate::output::OutputArgs;
use crate::settings::Settings;

/// Write the model's ILP for another solver
#[derive(Args)]
#[command(after_help = "\
Formats: lp, mps. An MPS file always minimises, so a maximum comes out negated.

Examples:
  bezzel export queens --formulation lecture
  bezzel export mixed -D n=12 -o mixed.mps")]
pub struct Export {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub settings: Settings,
}

impl Export {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let model = self.model.model()?;
        let format = self.output.choose(&[Format::Lp, Format::Mps])?;
        let (options, meter) = self.settings.start(interrupt);
        let format = if format == Format::Lp { IlpFormat::Lp } else { IlpFormat::Mps };
        let program = IntegerProgram::new(&model, &options)?;
        drop(meter);
        self.output.stream(None, |out| {
            write!(out, "{}", program.text(format)).map(|()| Ending::Answered)
        })?;
        Ok(Ending::Answered)
    }
}
