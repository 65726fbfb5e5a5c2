use std::fmt::Display;

use crate::{
    ConflictGraph, Control, Error, IlpFormat, IntegerProgram, Result, export_numbered_opb,
    export_opb,
};
use clap::Args;

use crate::cli::Ending;
use crate::cli::format::Format;
use crate::cli::input::ModelArgs;
use crate::cli::output::OutputArgs;
use crate::cli::settings::Settings;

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
        let model = self.model.model()?;
        let format = self.output.choose(&[Format::Lp, Format::Mps, Format::Opb, Format::Dimacs])?;
        if self.numbered && format != Format::Opb {
            return Err(Error::input("only an OPB file can be numbered", "add `--format opb`"));
        }
        let (options, meter) = self.settings.start(interrupt);
        if format == Format::Dimacs {
            let graph = ConflictGraph::new(&model, &options)?;
            drop(meter);
            return self.write(graph.dimacs());
        } else if self.numbered {
            let formula = export_numbered_opb(&model, &options)?;
            drop(meter);
            return self.write(formula);
        } else if format == Format::Opb {
            let formula = export_opb(&model, &options)?;
            drop(meter);
            return self.write(formula);
        }
        let format = if format == Format::Lp { IlpFormat::Lp } else { IlpFormat::Mps };
        let program = IntegerProgram::new(&model, &options)?;
        drop(meter);
        self.write(program.text(format))
    }

    fn write(&self, text: impl Display) -> Result<Ending> {
        self.output.stream(None, |out| write!(out, "{text}").map(|()| Ending::Answered))?;
        Ok(Ending::Answered)
    }
}
