use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::{Control, Error, ListFormat, Model, Options, Result, Verified, list, other_boards};
use clap::Args;

use super::count::SelectionArgs;
use crate::cli::board_output::{BoardOutput, BoardWriter};
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::output::is_stream;
use crate::cli::settings::Settings;
use crate::cli::{Ending, note};
use crate::render::format::{Format, json_line};

/// The most boards in one picture.
const MAX_PICTURED: usize = 200;

/// List the optimal placements, or all valid ones, each of them checked
#[derive(Args)]
#[command(after_help = "\
Formats: text, json (an object on each line) and fen, streamed; svg, png, pdf and tikz, up to 200 boards

Examples:
  bezzel list queens --classes
  bezzel list kings --all --format json | head
  bezzel list queens -D n=10 --limit 12 -o sheet.svg")]
pub struct List {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    pub output: BoardOutput,
    #[command(flatten)]
    pub settings: Settings,
}

/// How far a list got.
#[derive(Default)]
struct Listed {
    boards: u64,
    is_stopped: bool,
}

impl Listed {
    fn ending(&self) -> Ending {
        Ending::answered_if(!self.is_stopped)
    }
}

impl List {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let bound = self.model.bound()?;
        let model = bound.model()?;
        let question = format!("list {}", self.selection.question());
        let output = self.output.open(model, Job::new(model, question))?;
        let (options, meter) = self.settings.start(interrupt);
        // Boards that are shown as they come would tangle with the meter's live line.
        let meter = (self.output.output.path().is_some() || self.settings.verbose).then_some(meter);
        let listed = match output.format {
            Format::Text | Format::Json | Format::Fen => self.stream(model, &output, &options)?,
            _ => self.picture(model, &output, &options)?,
        };
        drop(meter);
        if listed.is_stopped {
            let plural = if listed.boards == 1 { "" } else { "s" };
            note(format!("incomplete: stopped after {} placement{plural}", listed.boards));
        } else if listed.boards == 0 && !self.settings.quiet {
            note("no placement is valid");
        }
        Ok(listed.ending())
    }

    /// Gives `show` each board, with its place in the list, until it breaks or the limit is reached.
    fn each(
        &self,
        model: &Model,
        options: &Options,
        mut show: impl FnMut(u64, Verified) -> ControlFlow<()>,
    ) -> Result<Listed> {
        let mut boards = 0;
        let ending = list(model, self.selection.get(), options, |board| {
            boards += 1;
            show(boards, board)
        });
        match ending {
            Ok(()) => Ok(Listed { boards, is_stopped: false }),
            Err(Error::Stopped) => Ok(Listed { boards, is_stopped: true }),
            Err(error) => Err(error),
        }
    }

    fn stream(&self, model: &Model, output: &BoardWriter, options: &Options) -> Result<Listed> {
        let format = output.format;
        let job = &output.job;
        let is_watched = self.output.output.path().is_none_or(is_stream);
        let boards = ListFormat::new(model);
        let show = |out: &mut dyn Write, place: u64, board: &Verified| {
            let fen = || boards.picture(std::slice::from_ref(board))?.fen();
            let text = match format {
                Format::Json => json_line(&boards.json(board)),
                Format::Fen => fen().map_err(io::Error::other)?,
                _ => boards.text(place, board),
            };
            out.write_all(text.as_bytes())?;
            if is_watched { out.flush() } else { Ok(()) }
        };
        let mut listed = Listed::default();
        self.output.output.stream(Some(job), |out| {
            let mut written = Ok(());
            let mut last = None;
            let ending = self.each(model, options, |place, board| {
                written = show(out, place, &board);
                last = Some(board);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            listed = ending.map_err(io::Error::other)?;
            written?;
            let limit = self.selection.get().limit;
            let is_whole =
                !listed.is_stopped && limit.is_none_or(|limit| listed.boards < limit.get());
            if let Some(best) = last
                && is_whole
                && format == Format::Text
            {
                let others = other_boards(model, self.selection.get(), &best, options);
                let remark = others.map_err(io::Error::other)?.note();
                if let Some(remark) = remark {
                    writeln!(out, "note: {remark}")?;
                }
            }
            Ok(listed.ending())
        })?;
        Ok(listed)
    }

    fn picture(&self, model: &Model, output: &BoardWriter, options: &Options) -> Result<Listed> {
        let mut boards = Vec::new();
        let listed = self.each(model, options, |_, board| {
            boards.push(board);
            if boards.len() > MAX_PICTURED {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        if boards.len() > MAX_PICTURED {
            return Err(Error::input(
                format!("there are more placements than the limit of {MAX_PICTURED} for a picture"),
                format!(
                    "pass `--limit {MAX_PICTURED}` or `--classes`, or list them as text or JSON"
                ),
            ));
        }
        output.draw(listed.ending(), ListFormat::new(model).picture(&boards)?)?;
        Ok(listed)
    }
}
