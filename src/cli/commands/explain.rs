use crate::ask::explain::question;
use crate::ask::question::{Answer, Context, Question};
use crate::cli::Ending;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::look::LookArgs;
use crate::cli::output::OutputArgs;
use crate::cli::settings::Settings;
use crate::render::format::Format;
use crate::render::format::View;
use crate::{Control, Error, Explanation, Result};
use clap::Args;

const FORMATS: [Format; 6] =
    [Format::Text, Format::Markdown, Format::Latex, Format::Beamer, Format::Html, Format::Json];

/// Write the formulation as a lecture would, with its LP bound and a proof
#[derive(Args)]
#[command(after_help = "\
Formats: text, markdown, latex, beamer, html, json. With --figure: svg, png, pdf, tikz

Examples:
  bezzel explain kings --formulation lecture
  bezzel explain queens --compare -o handout.tex
  bezzel explain queens -D n=5 --cuts --format beamer -o slides.tex
  bezzel explain queen-domination -D n=4 --tree --figure tree -o tree.svg
  bezzel explain mixed -D n=5 -o mixed.html")]
pub struct Explain {
    #[command(flatten)]
    pub model: ModelArgs,
    /// Also solve all three formulations, and set their sizes, bounds and times side by side
    #[arg(long)]
    compare: bool,
    /// Also show a plain branch and bound on the ILP, node by node
    #[arg(long)]
    tree: bool,
    /// Also add violated cliques to the pairwise LP, round by round
    #[arg(long)]
    cuts: bool,
    /// Write only this figure, such as `lp`, `proof`, `tree`, `node-3` or `round-1`
    #[arg(long, value_name = "NAME")]
    figure: Option<String>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    pub settings: Settings,
}

impl Explain {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let bound = self.model.bound()?;
        let model = bound.model()?;
        let format = self.choose()?;
        let (options, meter) = self.settings.start(interrupt);
        let question =
            question::Explain { compare: self.compare, tree: self.tree, cuts: self.cuts };
        let explanation = question.ask(&Context::of(&bound, &options))?;
        drop(meter);

        let mut words = format!("explain {:?} {}", options.formulation, self.compare);
        if self.cuts {
            words += " cuts";
        }
        if self.tree {
            words += " tree";
        }
        if let Some(name) = &self.figure {
            require_figure(&explanation, name)?;
            words += name;
        }
        let view = View { format, figure: self.figure.clone(), look: Some(self.look.get()) };
        let ending = Ending::answered_if(explanation.is_complete());
        self.output.answer(&Job::new(model, words), ending, explanation.render(&view)?)
    }

    fn choose(&self) -> Result<Format> {
        if self.figure.is_none()
            && self.output.chosen().is_some_and(|format| Format::PICTURES.contains(&format))
        {
            return Err(Error::input(
                "a picture holds one figure of the document",
                "name one, as in `--figure lp`",
            ));
        }
        let format =
            self.output.choose(if self.figure.is_some() { &Format::PICTURES } else { &FORMATS })?;
        self.look.check(format)?;
        Ok(format)
    }
}

fn require_figure(explanation: &Explanation, wanted: &str) -> Result<()> {
    let names = Vec::from_iter(explanation.figures().into_iter().map(|(name, _)| name));
    if names.iter().any(|name| name == wanted) {
        return Ok(());
    }
    let remedy = if names.is_empty() {
        "use a board that is small enough to draw".into()
    } else {
        format!("add `--tree` or `--cuts` for theirs, or name one of: {}", names.join(", "))
    };
    Err(Error::input(format!("the document has no figure `{wanted}`"), remedy))
}
