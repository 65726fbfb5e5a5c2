use crate::{Control, Entries, Entry, OtherBoards, Result, ShardJob, ShardResult, Standing};
use clap::Args;

use super::count::SelectionArgs;
use crate::cli::format::{Format, json_line};
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::journal::JournalArgs;
use crate::cli::output::OutputArgs;
use crate::cli::proof::ProofArgs;
use crate::cli::settings::{CrossCheckArgs, Settings};
use crate::cli::shards::ShardArgs;
use crate::cli::sweeps::{self, SweepRun};
use crate::cli::{Ending, note};

/// Tabulate the optimum, or counts, over ranges of params
#[derive(Args)]
#[command(
    mut_arg("all", |flag| flag.requires("count")),
    mut_arg("classes", |flag| flag.requires("count")),
    mut_arg("limit", |flag| flag.requires("count")),
    mut_arg("proof", |flag| flag.conflicts_with("count")),
    after_help = "\
Formats: text, json, csv, markdown, latex, bfile. The time limit is for each entry.

Examples:
  bezzel sweep queen-domination -D n=1..9
  bezzel sweep mixed -D m=1..8 -D n=1..8 -o table.csv
  bezzel sweep queens -D 'n=3..11 step 2' --count --format bfile
  bezzel sweep hex-rooks -D n=3..9 --count --classes"
)]
pub struct Sweep {
    #[command(flatten)]
    pub model: ModelArgs,
    /// Count the placements of each entry
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    journal: JournalArgs,
    #[command(flatten)]
    cross_check: CrossCheckArgs,
    #[command(flatten)]
    proof: ProofArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    settings: Settings,
}

impl Sweep {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let output = &self.output;
        let settings = &self.settings;
        let selection = self.selection.get();
        let sweep = sweeps::timed(&self.model, settings)?;
        let part = self.shard.shard.map(|shard| {
            if self.count {
                ShardJob::counts(&sweep, selection, shard)
            } else {
                ShardJob::solves(&sweep, shard)
            }
        });
        let part = part.transpose()?;
        let options = self.cross_check.apply(settings.options(Control::new()));
        let certifier = self.proof.open(output)?;
        let is_done = |part| self.shard.is_done(part, &options, output, settings);
        if certifier.is_none() && part.as_ref().is_some_and(is_done) {
            return Ok(Ending::Answered);
        }
        let format = self.shard.choose(output, &Format::SWEEPS)?;
        if format == Format::Bfile {
            sweep.check_bfile()?;
        }
        if self.shard.dry_run {
            return Ok(Ending::Answered);
        }

        let question = if self.count { self.selection.question() } else { "solve".into() };
        let job = Job {
            fingerprint: sweep.fingerprint().into(),
            question: self.shard.question(&question),
        };
        let run = SweepRun {
            job,
            interrupt,
            settings,
            journal: self.journal.open(output, part.is_some())?,
            output,
        };
        let checked = |options| self.cross_check.apply(options);
        match part {
            Some(part) => run.run(
                |options| match &certifier {
                    Some(certifier) => certifier.shard(&part, &checked(options)),
                    None => part.run(&checked(options)),
                },
                |result: ShardResult| Ok((result.standing(), json_line(&result))),
            ),
            None if self.count => run.run(
                |options| sweep.count(selection, &checked(options)),
                |entries| {
                    let mut others = entries.results.iter().map(|count| count.other_boards);
                    let exist = others
                        .find(|&others| others == OtherBoards::Exist && settings.is_watched());
                    for text in exist.and_then(OtherBoards::note).into_iter() {
                        note(format!("note: {text}"));
                    }
                    render(format, entries)
                },
            ),
            None => {
                let sweep = if format == Format::Json { sweep } else { sweep.without_boards() };
                let solve = |options| match &certifier {
                    Some(certifier) => certifier.sweep(&sweep, &checked(options)),
                    None => sweep.solve(&checked(options)),
                };
                run.run(solve, |entries| render(format, entries))
            }
        }
    }
}

fn render<T: Entry>(format: Format, entries: Entries<T>) -> Result<(Standing, String)> {
    Ok((entries.standing.clone(), format.entries(&entries)?))
}
