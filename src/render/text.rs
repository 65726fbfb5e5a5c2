//! Results as text for a terminal.

use super::diagram::diagram;
use crate::check::{Rejected, Verified};
use crate::expr::decimal;
use crate::model::{Model, Number, Sense};
use crate::spec::words::counted;
use crate::study::separate::{Fewest, Outcome, Survey};
use crate::study::solve::{Solution, Status};

/// A user's text on one line, with nothing in it that a terminal would obey.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `m = 4, n = 8`.
pub fn params(model: &Model) -> String {
    model.params().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}

/// The title and the params, each on a line, and then an empty line. Nothing if there are neither.
pub fn heading(model: &Model) -> String {
    let lines = [one_line(model.title().unwrap_or_default()), params(model)];
    let lines: String =
        lines.iter().filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect();
    if lines.is_empty() { lines } else { lines + "\n" }
}

/// The diagram of `board` and an empty line, or nothing.
pub fn board(model: &Model, board: Option<&Verified>) -> String {
    board
        .map(|board| format!("{}\n\n", diagram(model, board.placement()).trim_end()))
        .unwrap_or_default()
}

/// Lines of `key: value`, with the values in a column.
pub fn fields(fields: &[(&str, String)]) -> String {
    let width = fields.iter().map(|(key, _)| key.len() + 1).max().unwrap_or(0);
    fields.iter().map(|(key, value)| format!("{:width$} {value}\n", format!("{key}:"))).collect()
}

/// `36 (maximize pieces)`.
pub fn value(model: &Model, value: &Number) -> String {
    format!("{} ({})", decimal(value), goal(model))
}

/// `maximize pieces`.
pub fn goal(model: &Model) -> String {
    let verb = match model.objective.sense {
        Sense::Maximize => "maximize",
        Sense::Minimize => "minimize",
    };
    format!("{verb} {}", one_line(&model.objective.text))
}

/// How many of each type stand on `board`: `28 pawn, 8 knight`.
pub fn census(model: &Model, board: &Verified) -> String {
    let pieces = board.placement().pieces();
    let counts = model.piece_ids().map(|id| (pieces.iter().filter(|p| p.piece == id).count(), id));
    let listed = counts.filter(|&(count, _)| count > 0).map(|(count, id)| {
        format!("{count} {} ({})", model.piece(id).name, model.piece(id).letter)
    });
    if pieces.is_empty() { "none".into() } else { listed.collect::<Vec<_>>().join(", ") }
}

pub const CHECKED: &str = "yes, by the independent checker";

/// `extra` fields come last.
pub fn solution(model: &Model, solution: &Solution, extra: &[(&str, String)]) -> String {
    let status = match (solution.proved_by, solution.status) {
        (Some(engine), status) => format!("{}, proved by {engine}", status.name()),
        (None, Status::Feasible) => "feasible; stopped before the gap was closed".into(),
        (None, status) => format!("{}; stopped before a board was found", status.name()),
    };
    let mut lines = vec![("status", status)];
    lines.extend(solution.value().map(|best| ("value", value(model, best))));
    lines.extend(solution.bound.as_ref().map(|bound| ("bound", decimal(bound))));
    if let Some(board) = &solution.board {
        lines.extend([("pieces", census(model, board)), ("checked", CHECKED.into())]);
    }
    lines.extend_from_slice(extra);
    lines.push(("time", format!("{:.2} s", solution.elapsed.as_secs_f64())));
    heading(model) + &board(model, solution.board.as_ref()) + &fields(&lines)
}

pub fn verdict(model: &Model, verdict: &Result<Verified, Rejected>) -> String {
    match verdict {
        Ok(board) => format!("valid, with the value {}\n", value(model, board.value())),
        Err(rejected) => {
            let count = counted(rejected.violation_count, "violation");
            format!("invalid, with {count}:\n{}", violations(model, rejected, usize::MAX))
        }
    }
}

/// A line for each violation up to the `most`, and one for the number of the rest.
pub fn violations(model: &Model, rejected: &Rejected, most: usize) -> String {
    let named = rejected.violations.iter().take(most);
    let rest = rejected.violation_count - named.len() as u64;
    let lines = named.map(|violation| format!("- {}\n", one_line(&violation.message(model))));
    lines.chain((rest > 0).then(|| format!("and {rest} more\n"))).collect()
}

fn optimum(value: Option<&Number>) -> String {
    value.map_or("infeasible".into(), decimal)
}

fn blocker_cells(model: &Model, outcome: &Outcome) -> String {
    let cells: Vec<String> = outcome.blockers.iter().map(|&cell| model.board.name(cell)).collect();
    if cells.is_empty() { "no blockers".into() } else { cells.join(" ") }
}

/// `baseline` is the survey with no blockers.
pub fn survey(model: &Model, baseline: &Survey, survey: &Survey) -> String {
    let known =
        baseline.outcomes.keys().next().map_or("unknown".into(), |value| optimum(value.as_ref()));
    let mut text = format!("{}with no blockers: {known}\n\n", heading(model));
    for (value, outcome) in &survey.outcomes {
        let (ways, example) = (counted(outcome.ways, "way"), blocker_cells(model, outcome));
        text += &format!("{} in {ways}, such as {example}\n\n", optimum(value.as_ref()));
        text += &board(model, outcome.board.as_ref());
    }
    if !(baseline.complete && survey.complete) {
        text += "incomplete: stopped before every way was solved\n";
    }
    format!("{}\n", text.trim_end())
}

pub fn fewest(model: &Model, target: &Number, fewest: &Fewest) -> String {
    let target = decimal(target);
    let Some(found) = &fewest.found else {
        let reason = match (fewest.status, fewest.excluded_below) {
            (Status::Infeasible, _) => format!("no number of blockers makes the optimum {target}"),
            (_, 0) => "stopped before any number of blockers was excluded".into(),
            (_, below) => {
                format!("up to {}, the optimum is never {target}", counted(below - 1, "blocker"))
            }
        };
        return heading(model)
            + &fields(&[("status", format!("{}; {reason}", fewest.status.name()))]);
    };
    let lines = [
        ("status", format!("optimal; no fewer blockers make the optimum {target}")),
        ("blockers", format!("{} ({})", found.blockers.len(), blocker_cells(model, found))),
        ("checked", CHECKED.into()),
    ];
    heading(model) + &board(model, found.board.as_ref()) + &fields(&lines)
}
