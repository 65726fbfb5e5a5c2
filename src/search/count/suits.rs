//! Whether the frontier program is worth a try. It may spend long on a board that is too wide.

use super::case::{Case, Engine};
use super::sink::Sink;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::geometry::{Slot, axes};
use crate::search::problem::Problem;

/// On boards no wider than this, the frontier is small whatever the pieces are.
const NARROW: usize = 5;
/// On boards wider than this, a search gets so much work to show that it is quick.
const WIDE: usize = 12;
const TRIAL_WORK: usize = 1 << 17;

/// Whether the board is not narrow, and all pieces keep to lines of their own. With three axes, as
/// for queens, two boards under way hardly ever leave the same cells open. With fewer they do, but
/// the best boards of two like `parts`, as for bishops, are still found sooner one part at a time.
pub fn is_for_lines(problem: &Problem, parts: &[Vec<Slot>], wants_best: bool) -> bool {
    let is_halved = matches!(parts, [largest, second, ..] if 2 * second.len() > largest.len());
    let least_axes = if is_halved && wants_best { 1 } else { 3 };
    let geometry = problem.geometry;
    let has_lines = |id| {
        let piece = geometry.model.piece(id);
        piece.rides.len() >= 2 * least_axes
            && piece.range.is_none()
            && geometry.victims(id).contains(id)
    };
    axes::cross_section(&geometry.model.board) > NARROW
        && (geometry.addable - geometry.blockers).iter().all(has_lines)
}

/// Whether the board is wide, and yet `engine` is soon through with `case`.
pub fn is_for_search(
    problem: &Problem,
    engine: &dyn Engine,
    case: &Case,
    control: &Control,
) -> Result<bool> {
    if axes::cross_section(&problem.geometry.model.board) <= WIDE {
        return Ok(false);
    }
    match engine.search(case, &mut Sink::counting(control, &mut |_| Ok(())).within(TRIAL_WORK)) {
        Err(Error::Stopped) => control.proceed().map(|()| false),
        ending => ending.map(|()| true),
    }
}
