use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;

use clap::Args;
use serde_json::Value;

use super::count::SelectionArgs;
use crate::check::Verified;
use crate::cli::board_output::{BoardOutput, BoardWriter};
use crate::cli::format::Format;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::output::is_stream;
use crate::cli::settings::Settings;
use crate::cli::{Ending, note};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::render::count::{board_as_json, caption, others_note};
use crate::render::picture::fen;
use crate::render::{json, text};
use crate::spec::words::counted;
use crate::study::Options;
use crate::study::count::{list, others};

/// The most boards in one picture.
const MAX_PICTURED: usize = 200;

/// List the optimal placements, or all valid ones, each of them checked
#[derive(Args)]
#[command(after_help = "\
Formats: text, json (an object on each line) and fen, streamed; svg, png and tikz, up to 200 boards

Examples:
  bezzel list queens --classes
  bezzel list kings --all --format json | head
  bezzel list queens -D n=10 --limit 12 -o sheet.svg")]
pub struct List {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    /// Stop after this many placements
    #[arg(long, value_name = "N", value_parser = limit)]
    limit: Option<NonZeroU64>,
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
        let model = self.model.model()?;
        let question = format!("list {} {:?}", self.selection.question(), self.limit);
        let output = self.output.open(&model, Job::new(&model, question))?;
        let (options, meter) = self.settings.start(interrupt);
        // Boards that are shown as they come would tangle with the meter's live line.
        let meter = (self.output.output.path().is_some() || self.settings.verbose).then_some(meter);
        let listed = match output.format {
            Format::Text | Format::Json | Format::Fen => self.stream(&model, &output, &options)?,
            _ => self.picture(&model, &output, &options)?,
        };
        drop(meter);
        if listed.is_stopped {
            note(format!("incomplete: stopped after {}", counted(listed.boards, "placement")));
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
            show(boards, board)?;
            let is_last = self.limit.is_some_and(|limit| limit.get() == boards);
            if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match ending {
            Ok(()) => Ok(Listed { boards, is_stopped: false }),
            Err(Error::Stopped) => Ok(Listed { boards, is_stopped: true }),
            Err(error) => Err(error),
        }
    }

    fn stream(&self, model: &Model, output: &BoardWriter, options: &Options) -> Result<Listed> {
        let (format, job) = (output.format, &output.job);
        let is_watched = self.output.output.path().is_none_or(is_stream);
        let show = |out: &mut dyn Write, place: u64, board: &Verified| {
            if format == Format::Json {
                out.write_all(json::line(&job.stamped(board_as_json(model, board))).as_bytes())?;
            } else if format == Format::Fen {
                out.write_all(fen::line(model, board.placement()).as_bytes())?;
            } else {
                let heading = if place == 1 { text::heading(model) } else { String::new() };
                let (caption, diagram) = (caption(place, board), text::board(model, Some(board)));
                write!(out, "{heading}{caption}\n{diagram}")?;
            }
            if is_watched { out.flush() } else { Ok(()) }
        };
        let mut listed = Listed::default();
        self.output.output.stream(Some(job), |out| {
            let (mut written, mut last) = (Ok(()), None);
            let ending = self.each(model, options, |place, board| {
                written = show(out, place, &board);
                last = Some(board);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            listed = ending.map_err(io::Error::other)?;
            written?;
            let is_whole =
                !listed.is_stopped && self.limit.is_none_or(|limit| listed.boards < limit.get());
            if let Some(best) = last.filter(|_| is_whole && format == Format::Text) {
                let others = others(model, self.selection.get(), Some(&best), options);
                let remark = others_note(others.map_err(io::Error::other)?);
                remark.into_iter().try_for_each(|remark| writeln!(out, "note: {remark}"))?;
            }
            Ok(listed.ending())
        })?;
        Ok(listed)
    }

    fn picture(&self, model: &Model, output: &BoardWriter, options: &Options) -> Result<Listed> {
        let mut boards = Vec::new();
        let listed = self.each(model, options, |place, board| {
            boards.push((caption(place, &board), board));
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
        let boards: Vec<_> = boards.iter().map(|(caption, b)| (caption.clone(), b)).collect();
        output.write(listed.ending(), model, &boards, String::new, Value::default)?;
        Ok(listed)
    }
}

fn limit(text: &str) -> std::result::Result<NonZeroU64, String> {
    text.parse().map_err(|_| "write a whole number from 1, such as 10".into())
}
