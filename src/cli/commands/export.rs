use crate::ask::export::question;
use crate::ask::question::Context;
use crate::cli::Ending;
use crate::cli::input::ModelArgs;
use crate::cli::output::OutputArgs;
use crate::cli::settings::Settings;
use crate::render::format::Format;
use crate::{Control, Error, Result};
use clap::Args;

/// Write the model's ILP, its pseudo-Boolean formula or its conflict graph, for another solver
#[derive(Args)]
#[command(after_help = "\
Formats: lp, mps, opb, dimacs. MPS and OPB files always minimise, so a maximum comes out negated.

Examples:
  bezzel export queens --formulation lecture
  bezzel export mixed -D n=12 -o mixed.mps
  bezzel export mixed --format opb --numbered
  bezzel export mixed --format dimacs")]
pub struct Export {
    #[command(flatten)]
    pub model: ModelArgs,
    /// Call the variables of an OPB file x1, x2 and so on, as Sat4j and RoundingSat need
    #[arg(long)]
    numbered: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub settings: Settings,
}

impl Export {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let bound = self.model.bound()?;
        bound.model()?;
        let format = self.output.choose(&question::Export::FORMATS)?;
        if self.numbered && format != Format::Opb {
            return Err(Error::input("only an OPB file can be numbered", "add `--format opb`"));
        }
        let (options, meter) = self.settings.start(interrupt);
        let question = question::Export { format, numbered: self.numbered };
        question.stream(&Context::of(&bound, &options), |text| {
            drop(meter);
            self.output.stream(None, |out| write!(out, "{text}").map(|()| Ending::Answered))
        })?;
        Ok(Ending::Answered)
    }
}
