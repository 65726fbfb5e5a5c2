//! Each question that the page asks, and the call into the library that answers it.

use std::ops::ControlFlow;
use std::time::Duration;

use bezzel::{
    Comparison, Drawing, Entries, Error, Formulation, Grader, IlpFormat, Judgement, LinearProgram,
    Model, ModelFile, Options, PatternFile, Progress, Rejected, Result, Selection, Sweep, Verified,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::describe;
use crate::host::tell;

/// A page cannot show a larger board in good time.
const MOST_POSITIONS: usize = 40_000;
const MOST_VIOLATIONS: usize = 40;
const MOST_SIZES: usize = 1_000;

#[derive(Deserialize)]
pub struct Request {
    /// The text of its file.
    model: String,
    seconds: Option<f64>,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    Catalogue,
    Describe,
    /// A board is in any form that `check` reads.
    Read {
        board: String,
    },
    Check {
        board: String,
        attacks: bool,
    },
    Draw {
        board: String,
        format: String,
    },
    Solve,
    Count {
        all: bool,
        classes: bool,
    },
    List {
        all: bool,
        classes: bool,
        skip: usize,
        take: usize,
    },
    Construct {
        pattern: Option<String>,
    },
    Compare {
        pattern: Option<String>,
        param: String,
        from: i64,
        to: i64,
    },
    Explain {
        formulation: String,
        tree: bool,
        cuts: bool,
        compare: bool,
    },
    Grade {
        program: String,
        template: String,
    },
    Export {
        formulation: String,
    },
}

fn selection(all: bool, classes: bool) -> Selection {
    let mut selection = Selection::default();
    selection.all = all;
    selection.classes = classes;
    selection
}

/// By its text, or by the name of a bundled one.
fn chosen(pattern: Option<String>) -> Result<Option<PatternFile>> {
    let read = |one: String| {
        if one.contains('\n') {
            PatternFile::parse("the pattern", &one)
        } else {
            PatternFile::bundled(&one)
        }
    };
    pattern.map(read).transpose()
}

fn named(formulation: &str) -> Formulation {
    [Formulation::Pairwise, Formulation::Lecture]
        .into_iter()
        .find(|one| one.name() == formulation)
        .unwrap_or_default()
}

/// Sends each piece of news that the page can show. Boards are shown only if there is a `model` for them.
fn watched(mut options: Options, model: Option<Model>) -> Options {
    options.control = options.control.with_progress(move |progress| {
        let news = match (progress, &model) {
            (Progress::Board(board), Some(model)) => json!({"best": describe::board(model, board)}),
            (Progress::Bounds { bound, .. }, Some(_)) => json!({"bound": bound}),
            (Progress::Share(share), None) => json!({"share": share}),
            (Progress::Entry { params, .. }, None) => json!({"entry": params}),
            _ => return,
        };
        tell(json!({"news": news}));
    });
    options
}

impl Request {
    pub fn answer(self, mut options: Options) -> Result<Value> {
        if matches!(self.question, Question::Catalogue) {
            return describe::catalogue();
        }
        let file = ModelFile::parse("the model", &self.model)?;
        let model = &file.model(&[])?;
        if model.size().iter().product::<usize>() > MOST_POSITIONS {
            let cause = format!(
                "the board is too large for the playground, which takes {MOST_POSITIONS} cells"
            );
            return Err(Error::input(
                cause,
                "make it smaller, or download the model for the bezzel program",
            ));
        }
        let limit = self.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        if let Some(limit) = limit.filter(|_| !matches!(self.question, Question::Compare { .. })) {
            options.control = options.control.with_time_limit(limit);
        }
        let mut options =
            watched(options, matches!(self.question, Question::Solve).then(|| model.clone()));
        Ok(match self.question {
            Question::Catalogue | Question::Describe => describe::model(model),
            Question::Read { board } => {
                describe::pieces(model, &bezzel::read_board(model, &board)?)
            }
            Question::Check { board, attacks } => check(model, &board, attacks)?,
            Question::Draw { board, format } => {
                let drawing = Drawing::read(model, "the board", board.as_bytes())?;
                match format.as_str() {
                    "png" => json!(drawing.picture().png()?),
                    "tikz" => json!(drawing.picture().tikz()?),
                    _ => json!(drawing.picture().svg()?),
                }
            }
            Question::Solve => {
                let solution = bezzel::solve(model, &options)?;
                json!({
                    "status": solution.status.name(),
                    "best": solution.board.as_ref().map(|board| describe::board(model, board)),
                    "bound": json!(solution)["bound"],
                })
            }
            Question::Count { all, classes } => {
                json!(bezzel::count(model, selection(all, classes), &options)?)
            }
            Question::List { all, classes, skip, take } => {
                let mut boards = Vec::new();
                let mut seen = 0;
                bezzel::list(model, selection(all, classes), &options, |board| {
                    seen += 1;
                    if seen > skip {
                        boards.push(describe::board(model, &board));
                    }
                    if boards.len() < take {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                })?;
                boards.into()
            }
            Question::Construct { pattern } => {
                let built = bezzel::construct(model, chosen(pattern)?.as_ref(), &options)?;
                let refusal = || {
                    Error::input(
                        "no construction gives a valid board for this model",
                        "solve it, or try another size",
                    )
                };
                describe::board(model, built.board().ok_or_else(refusal)?)
            }
            Question::Compare { pattern, param, from, to } => {
                let sizes = Vec::from_iter((from..=to).take(MOST_SIZES));
                compare(&file, chosen(pattern)?.as_ref(), &param, &sizes, limit, &options)?
            }
            Question::Explain { formulation, tree, cuts, compare } => {
                options.formulation = named(&formulation);
                let explanation = bezzel::explain(model, &options, compare)?;
                let explanation = if cuts { explanation.with_cuts(&options)? } else { explanation };
                json!(if tree { explanation.with_tree(&options)? } else { explanation }.html()?)
            }
            Question::Grade { program, template } => {
                let grader = template
                    .split_whitespace()
                    .try_fold(Grader::new(model)?, Grader::with_variables)?;
                let grade = grader.grade(
                    &LinearProgram::read("Your ILP", program.as_bytes(), &options)?,
                    &options,
                )?;
                json!({"verdict": grade.verdict.name(), "reason": json!(grade)["reason"], "html": grade.html()?})
            }
            Question::Export { formulation } => {
                options.formulation = named(&formulation);
                json!(bezzel::export(model, IlpFormat::Lp, &options)?)
            }
        })
    }
}

/// Tells the plot and the table after each size, since Stop ends the worker with all that it holds.
fn compare(
    file: &ModelFile,
    pattern: Option<&PatternFile>,
    param: &str,
    sizes: &[i64],
    limit: Option<Duration>,
    options: &Options,
) -> Result<Value> {
    let whole = Sweep::new(file, [(param, sizes.iter().copied())])?;
    let mut finished: Vec<Comparison> = Vec::new();
    let mut shown = Value::Null;
    for &size in sizes {
        let mut sweep = Sweep::new(file, [(param, [size])])?;
        if let Some(limit) = limit {
            sweep = sweep.with_time_limit(limit);
        }
        let mut entries = sweep.compare(pattern, options)?;
        if let Some((params, error)) = entries.standing.refusal {
            if finished.is_empty() {
                return Err(error);
            }
            shown["refusal"] = json!(format!("It ends at {params}, with this {error}"));
            break;
        }
        finished.append(&mut entries.results);
        entries.results.clone_from(&finished);
        shown = plot_and_table(&whole, &entries)?;
        tell(json!({"news": {"compared": shown}}));
    }
    Ok(shown)
}

fn plot_and_table(sweep: &Sweep, entries: &Entries<Comparison>) -> Result<Value> {
    let table = entries.table();
    Ok(json!({
        "svg": sweep.plot(entries)?.svg()?,
        "header": table.header(),
        "rows": table.rows(),
        "refusal": null,
    }))
}

fn check(model: &Model, board: &str, shades_attacks: bool) -> Result<Value> {
    let judgement = Judgement::read(model, "the board", board.as_bytes())?;
    let values = judgement.verdict.as_ref().map_or_else(Rejected::values, Verified::values);
    let rejected = judgement.verdict.as_ref().err();
    let named = rejected.iter().flat_map(|rejected| rejected.violations()).take(MOST_VIOLATIONS);
    Ok(json!({
        "values": Vec::from_iter(values.iter().map(ToString::to_string)),
        "violations": Vec::from_iter(named.map(|violation| violation.message(model))),
        "violationCount": rejected.map_or(0, Rejected::violation_count),
        "svg": judgement.picture().with_title(false).with_attacks(shades_attacks).svg()?,
    }))
}
