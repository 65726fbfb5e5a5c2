//! Every question that Python can ask, and the call into the library that answers it.

use std::io::{Cursor, Read};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use bezzel::{
    Certifier, ConflictGraph, Drawing, Entries, Entry, Error, Grader, IlpFormat, IntegerProgram,
    Judgement, LinearProgram, Merged, Options, PatternFile, Result, Selection, Shard, ShardJob,
    ShardResult, Sweep,
};
use serde::Deserialize;
use serde_json::json;

use crate::answer::{Answer, Views};
use crate::format::json_line;
use crate::source::Bound;
use crate::{facts, input};

/// A file, or with `text` just its name.
#[derive(Deserialize)]
pub struct Input {
    name: String,
    text: Option<String>,
}

impl Input {
    fn read<T>(self, reader: impl FnOnce(&str, Box<dyn Read>) -> Result<T>) -> Result<T> {
        match self.text {
            Some(text) => reader(&self.name, Box::new(Cursor::new(text))),
            None => input::read(&self.name, reader),
        }
    }

    fn pattern(self) -> Result<PatternFile> {
        if self.text.is_some() || input::is_file(&self.name) {
            self.read(PatternFile::read)
        } else {
            PatternFile::bundled(&self.name)
        }
    }
}

/// The fields of a [`Selection`].
#[derive(Clone, Copy, Deserialize)]
pub struct Which {
    all: bool,
    classes: bool,
    limit: Option<NonZeroU64>,
}

impl From<Which> for Selection {
    fn from(which: Which) -> Selection {
        let mut selection = Selection::default();
        selection.all = which.all;
        selection.classes = which.classes;
        selection.limit = which.limit;
        selection
    }
}

type Ranges = Vec<(String, Vec<i64>)>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Solve {
        proof: Option<PathBuf>,
    },
    Count {
        which: Which,
    },
    List {
        which: Which,
    },
    Draw {
        board: Option<Input>,
    },
    Check {
        board: Input,
        optimum: bool,
    },
    Explain {
        compare: bool,
        tree: bool,
        cuts: bool,
    },
    Grade {
        program: Input,
        templates: Vec<String>,
        /// What the names of the pieces' variables start with.
        prefix: String,
    },
    Construct {
        pattern: Option<Input>,
    },
    Strip {
        along: String,
        proof: Option<PathBuf>,
    },
    Separate {
        blockers: usize,
    },
    Blockers {
        target: String,
        most: Option<usize>,
        upper: bool,
    },
    Program {},
    Export {
        format: String,
        numbered: bool,
    },
    Verify {
        ranges: Ranges,
        folders: Vec<PathBuf>,
    },
    /// A sweep's time limit is for each entry.
    Sweep {
        ranges: Ranges,
        seconds: Option<f64>,
        each: Each,
    },
    Shard {
        ranges: Option<Ranges>,
        seconds: Option<f64>,
        index: usize,
        of: usize,
        count: Option<Which>,
        proof: Option<PathBuf>,
    },
    Merge {
        shards: Vec<Input>,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Each {
    Solve { proof: Option<PathBuf> },
    Count { which: Which },
    Construct { pattern: Option<Input> },
    Compare { pattern: Option<Input> },
}

pub fn duration(seconds: f64) -> Result<Duration> {
    let refusal = |_| {
        Error::input(
            format!("the time limit is {seconds}"),
            "give a number of seconds, such as 60 or 0.5",
        )
    };
    Duration::try_from_secs_f64(seconds).map_err(refusal)
}

fn certifier(folder: Option<PathBuf>) -> Result<Option<Certifier>> {
    folder.map(Certifier::new).transpose()
}

impl Question {
    /// A list gives each of its boards to `send` first.
    pub fn ask(
        self,
        source: Option<&Bound>,
        options: &Options,
        mut send: impl FnMut(Answer) -> bool,
    ) -> Result<Answer> {
        if let Question::Merge { shards } = self {
            return merge(shards);
        }
        let source @ Bound { file, model, .. } =
            source.ok_or_else(|| Error::Fault("a question has no model".into()))?;
        let params = &source.params(|_| false);
        let sweep = |ranges: &Ranges, seconds: Option<f64>| {
            Ok::<_, Error>(
                seconds
                    .map(duration)
                    .transpose()?
                    .into_iter()
                    .fold(source.sweep(ranges)?, Sweep::with_time_limit),
            )
        };
        Ok(match self {
            Question::Solve { proof } => facts::solution(match certifier(proof)? {
                Some(certifier) => certifier.solve(file, params, options)?,
                None => bezzel::solve(model, options)?,
            }),
            Question::Count { which } => facts::count(bezzel::count(model, which.into(), options)?),
            Question::List { which } => {
                let mut is_heard = true;
                bezzel::list(model, which.into(), options, |board| {
                    is_heard = send(facts::listed(model, &board));
                    if is_heard { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })?;
                is_heard.then(facts::nothing).ok_or(Error::Stopped)?
            }
            Question::Draw { board: None } => facts::drawing(Drawing::unsolved(model)),
            Question::Draw { board: Some(board) } => {
                facts::drawing(board.read(|name, text| Drawing::read(model, name, text))?)
            }
            Question::Check { board, optimum } => {
                let judgement = board.read(|name, text| Judgement::read(model, name, text))?;
                match optimum.then(|| bezzel::solve(model, options)).transpose()? {
                    Some(best) => facts::judgement(
                        judgement.with_optimum(&best)?,
                        best.value().filter(|_| best.status.is_proven()).cloned(),
                    ),
                    None => facts::judgement(judgement, None),
                }
            }
            Question::Explain { compare, tree, cuts } => {
                let explanation = bezzel::explain(model, options, compare)?;
                let explanation = if cuts { explanation.with_cuts(options)? } else { explanation };
                facts::explanation(if tree { explanation.with_tree(options)? } else { explanation })
            }
            Question::Grade { program, templates, prefix } => {
                let mut grader = Grader::new(model)?.with_prefix(&prefix);
                for template in &templates {
                    grader = grader.with_variables(template)?;
                }
                facts::grade(grader.grade(
                    &program.read(|name, text| LinearProgram::read(name, text, options))?,
                    options,
                )?)
            }
            Question::Construct { pattern } => facts::construction(bezzel::construct(
                model,
                pattern.map(Input::pattern).transpose()?.as_ref(),
                options,
            )?),
            Question::Strip { along, proof } => {
                let params = &source.params(|name| name == along);
                facts::strip(match certifier(proof)? {
                    Some(certifier) => certifier.strip(file, params, &along, options)?,
                    None => bezzel::strip(file, params, &along, options)?,
                })
            }
            Question::Separate { blockers } => {
                facts::separation(bezzel::separate(model, blockers, options)?)
            }
            Question::Blockers { target, most, upper } => {
                let refusal = || {
                    Error::input(
                        format!("the target `{target}` is no number"),
                        "give an int or a Fraction",
                    )
                };
                let target = &bezzel::parse_number(&target).ok_or_else(refusal)?;
                if upper {
                    Views::printed(bezzel::most_blockers(model, target, most, options)?)
                        .with_picture("picture", |one| Ok(one.picture()))
                        .answer(|one| json!(one))
                } else {
                    Views::printed(bezzel::fewest_blockers(model, target, most, options)?)
                        .with_picture("picture", |one| Ok(one.picture()))
                        .answer(|one| json!(one))
                }
            }
            Question::Program {} => facts::program(model, IntegerProgram::new(model, options)?),
            Question::Export { format, numbered } => text(match format.as_str() {
                "opb" if numbered => bezzel::export_numbered_opb(model, options)?.to_string(),
                _ if numbered => {
                    return Err(Error::input(
                        "only an OPB file can be numbered",
                        "ask for \"opb\"",
                    ));
                }
                "lp" => bezzel::export(model, IlpFormat::Lp, options)?,
                "mps" => bezzel::export(model, IlpFormat::Mps, options)?,
                "opb" => bezzel::export_opb(model, options)?.to_string(),
                "dimacs" => ConflictGraph::new(model, options)?.dimacs().to_string(),
                _ => {
                    return Err(Error::input(
                        format!("no format is named `{format}`"),
                        "write one of: lp, mps, opb, dimacs",
                    ));
                }
            }),
            Question::Verify { ranges, folders } => {
                Views::printed(bezzel::verify(&source.sweep(&ranges)?, &folders, options)?)
                    .answer(|one| json!(one))
            }
            Question::Sweep { ranges, seconds, each } => {
                each.ask(sweep(&ranges, seconds)?, options)?
            }
            Question::Shard { ranges, seconds, index, of, count, proof } => {
                let shard = Shard::new(index, of)?;
                let job = match (ranges, count) {
                    (None, None) => ShardJob::solve(file, params, shard),
                    (None, Some(which)) => ShardJob::count(file, params, which.into(), shard),
                    (Some(ranges), None) => ShardJob::solves(&sweep(&ranges, seconds)?, shard),
                    (Some(ranges), Some(which)) => {
                        ShardJob::counts(&sweep(&ranges, seconds)?, which.into(), shard)
                    }
                }?;
                text(json_line(&certifier(proof)?.map_or_else(
                    || job.run(options),
                    |certifier| certifier.shard(&job, options),
                )?))
            }
            Question::Merge { shards } => merge(shards)?,
        })
    }
}

impl Each {
    fn ask(self, sweep: Sweep, options: &Options) -> Result<Answer> {
        let chosen = |pattern: Option<Input>| pattern.map(Input::pattern).transpose();
        Ok(match self {
            Each::Solve { proof } => {
                let entries = certifier(proof)?.map_or_else(
                    || sweep.solve(options),
                    |certifier| certifier.sweep(&sweep, options),
                )?;
                table(entries)?.answer(|all| facts::rows(all, facts::solved))
            }
            Each::Count { which } => table(sweep.count(which.into(), options)?)?
                .answer(|all| facts::rows(all, facts::counted)),
            Each::Construct { pattern } => {
                table(sweep.construct(chosen(pattern)?.as_ref(), options)?)?
                    .answer(|all| facts::rows(all, facts::constructed))
            }
            Each::Compare { pattern } => table(sweep.compare(chosen(pattern)?.as_ref(), options)?)?
                .with_picture("picture", move |all| sweep.plot(all))
                .answer(|all| facts::rows(all, facts::compared)),
        })
    }
}

/// A refusal is the error only if there is no entry before it, which would be lost.
fn table<T: Entry + Send + Sync + 'static>(entries: Entries<T>) -> Result<Views<Entries<T>>> {
    match &entries.standing.refusal {
        Some((_, error)) if entries.results.is_empty() => Err(error.clone()),
        _ => Ok(facts::table(entries)),
    }
}

fn text(text: String) -> Answer {
    Views::of(text).with("text", |text| Ok(text.clone())).answer(|_| json!({}))
}

fn merge(shards: Vec<Input>) -> Result<Answer> {
    let shards = shards.into_iter().map(|shard| shard.read(ShardResult::read));
    Ok(match bezzel::merge(&shards.collect::<Result<Vec<_>>>()?)? {
        Merged::Solve(solution) => facts::solution(*solution),
        Merged::Count(count) => facts::count(*count),
        Merged::Counts(entries) => {
            facts::table(entries).answer(|all| facts::rows(all, facts::counted))
        }
        Merged::Solves(entries) => {
            facts::table(entries).answer(|all| facts::rows(all, facts::solved))
        }
        _ => return Err(Error::Fault("the merge is of an unknown kind".into())),
    })
}
