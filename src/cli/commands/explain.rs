use crate::{Control, Error, Explanation, Picture, Result, explain};
use clap::Args;

use crate::cli::Ending;
use crate::cli::format::Format;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::look::LookArgs;
use crate::cli::output::OutputArgs;
use crate::cli::settings::Settings;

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
        let model = self.model.model()?;
        let format = self.choose()?;
        let (options, meter) = self.settings.start(interrupt);
        let mut explanation = explain(&model, &options, self.compare)?;
        if self.cuts {
            explanation = explanation.with_cuts(&options)?;
        }
        if self.tree {
            explanation = explanation.with_tree(&options)?;
        }
        drop(meter);
        let mut question = format!("explain {:?} {}", options.formulation, self.compare);
        question.extend(
            [(self.cuts, " cuts"), (self.tree, " tree")]
                .map(|(is_on, name)| if is_on { name } else { "" }),
        );
        question.extend(self.figure.as_deref());
        let job = Job::new(&model, question);
        let ending = Ending::answered_if(explanation.is_complete());
        let bytes = match (&self.figure, format) {
            (Some(name), _) => format.picture(&self.look.apply(figure(&explanation, name)?))?,
            (_, Format::Markdown) => explanation.markdown().into(),
            (_, Format::Latex) => explanation.latex().into(),
            (_, Format::Beamer) => explanation.beamer().into(),
            (_, Format::Html) => explanation.html()?.into(),
            _ => format.result(&explanation).into(),
        };
        self.output.answer(&job, ending, bytes)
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

fn figure<'a>(explanation: &'a Explanation, name: &str) -> Result<Picture<'a>> {
    let (names, pictures): (Vec<String>, Vec<Picture>) = explanation.figures().into_iter().unzip();
    let found = names.iter().zip(pictures).find(|figure| figure.0 == name);
    found.map(|figure| figure.1).ok_or_else(|| {
        let remedy = if names.is_empty() {
            "use a board that is small enough to draw".into()
        } else {
            format!("add `--tree` or `--cuts` for theirs, or name one of: {}", names.join(", "))
        };
        Error::input(format!("the document has no figure `{name}`"), remedy)
    })
}
