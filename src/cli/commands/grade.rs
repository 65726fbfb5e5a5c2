use crate::ask::grade::question::Names;
use crate::cli::board_output::BoardOutput;
use crate::cli::input::{self, ModelArgs};
use crate::cli::job::Job;
use crate::cli::settings::Settings;
use crate::cli::{Ending, batch};
use crate::read::Input;
use crate::render::format::Format;
use crate::{Batch, Control, Grade, GradeVerdict, LinearProgram, Result};
use clap::Args;

/// Prove whether your own ILP says what a model does, and show where it does not
#[derive(Args)]
#[command(after_help = "\
Formats: text, json, csv, markdown, latex, html, svg, png, pdf, tikz, fen. Many files give a table.
The time limit is for each file.

Examples:
  bezzel grade queens mine.lp
  bezzel grade queens -D n=5 mine.mps --variables 'q_{column0}_{row0}'
  bezzel grade kings class/*.lp -o marks.csv

Exit status: 0 exact or optimum_only, 1 wrong, 2 bad input, 3 undecided")]
pub struct GradeFiles {
    #[command(flatten)]
    pub model: ModelArgs,
    /// An LP or MPS file, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<String>,
    /// The form of the pieces' names, such as `x_{row}_{column}`, `x_{piece}_{cell}` or `rook=r{index0}`; may be repeated
    #[arg(long, value_name = "TEMPLATE")]
    variables: Vec<String>,
    #[command(flatten)]
    pub output: BoardOutput,
    #[command(flatten)]
    pub settings: Settings,
}

impl GradeFiles {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        input::require_one_stream(&self.model, &self.files)?;
        let bound = self.model.bound()?;
        let model = bound.model()?;
        let grader = Names { templates: self.variables.clone(), prefix: None }.grader(model)?;
        let job = Job::new(model, format!("grade {:?} {:?}", self.files, self.variables));
        let grade = |file: &str| {
            let mut control = interrupt.split();
            if let Some(limit) = self.settings.time_limit {
                control = control.with_time_limit(limit);
            }
            let (options, _meter) = self.settings.start(&control);
            grader.grade(&Input::path(file).read(LinearProgram::from_file)?, &options)
        };
        if self.output.is_table(&self.files) {
            let format = self.output.table_format()?;
            let grades =
                Batch::from_iter(self.files.iter().map(|file| (file.clone(), grade(file))));
            return batch::write(
                &self.output.output,
                format,
                &job,
                &grades,
                &grades.table(),
                ending,
            );
        }
        let documents = [Format::Markdown, Format::Latex, Format::Html, Format::Csv];
        let output = self.output.open_with(&documents, model, job)?;
        let grade = grade(&self.files[0])?;
        output.write(ending(&grade), &grade)
    }
}

fn ending(grade: &Grade) -> Ending {
    match grade.verdict {
        GradeVerdict::Exact | GradeVerdict::OptimumOnly => Ending::Answered,
        GradeVerdict::Wrong => Ending::NoValidBoard,
        _ => Ending::Stopped,
    }
}
