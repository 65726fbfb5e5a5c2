//! The parts that many results share as text for a terminal.

use num_traits::{Signed, ToPrimitive};

use super::diagram::diagram;
use crate::kernel::check::{Rejected, Verified};
use crate::kernel::model::{Model, Number, Placed, whole};
use crate::read::expr::decimal;
use crate::read::words::counted;
use crate::run::record::Params;

/// A user's text on one line, with nothing in it that a terminal would obey.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `m = 4, n = 8`.
pub fn params(model: &Model) -> String {
    Params::of(model).to_string()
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

/// `36 (maximize pieces)`, or `8 (maximize pieces), then 2 (minimize rook)`.
pub fn values(goals: impl IntoIterator<Item = impl ToString>, values: &[Number]) -> String {
    let pairs = goals.into_iter().zip(values);
    let each =
        pairs.map(|(goal, value)| format!("{} ({})", decimal(value), one_line(&goal.to_string())));
    each.collect::<Vec<_>>().join(", then ")
}

/// The first objective, such as `maximize pieces`.
pub fn goal(model: &Model) -> String {
    one_line(&model.objective.to_string())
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

pub fn verdict(model: &Model, verdict: &Result<Verified, Rejected>) -> String {
    match verdict {
        Ok(board) => {
            format!("valid, with the value {}\n", values(model.all_objectives(), board.values()))
        }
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

/// A number from the LP, with two decimals, or more where those would hide it.
pub fn rounded(value: &Number) -> String {
    let is_clear = |places: &usize| {
        let fraction = (value - value.round()).abs().to_f64().unwrap_or(0.0);
        fraction == 0.0 || fraction >= 0.1_f64.powi(*places as i32)
    };
    let scale = whole(10).pow((2..18).find(is_clear).unwrap_or(18) as i32);
    decimal(&((value * &scale).round() / scale))
}

/// `Qg1 Qh2`, as `check` reads it.
pub fn listed(model: &Model, pieces: &[Placed]) -> String {
    let named = pieces.iter().map(|placed| {
        format!("{}{}", model.piece(placed.piece).letter, model.board.name(placed.cell))
    });
    named.collect::<Vec<_>>().join(" ")
}

/// What an LP has on a violated clique, which is never rounded to 1.
pub fn excess(total: f64) -> String {
    let scale = if total < 1.01 { 1e4 } else { 1e2 };
    ((total * scale).round() / scale).to_string()
}
