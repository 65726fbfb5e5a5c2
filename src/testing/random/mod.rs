//! Seeded random model files. A failing test should print the file, which `solve` runs as it is.

mod board;
mod dice;
mod grid;
pub mod local;
mod notation;
mod pieces;
pub mod planted;
pub mod planted_strip;
mod probe;
mod rules;
#[cfg(test)]
mod tests;
mod two_axes;

use std::ops::Range;

use crate::kernel::control::Control;
use crate::kernel::formula::Formula;
use crate::kernel::model::Model;
use crate::read::ModelFile;
use board::{Board, Size};
use dice::Dice;
use grid::Grid;
pub use two_axes::cover_along_two_axes;

/// The part of the format that a random model draws from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Non-attacking placement: every board, piece, area, weight and constraint, and no blockers.
    Placement,
    /// The whole format.
    Whole,
    /// `cover` in all its forms, mostly with the fewest pieces.
    Domination,
    /// Two or more armies that may not attack each other.
    Armies,
    /// The whole format, on boards and with rules that mostly keep some symmetry.
    Symmetric,
    /// The others' rules with `symmetric`, hoppers, minimal covers, clues, blocks, terms with areas,
    /// swaps of types and objectives in order.
    Extended,
    /// Sums, loops and logic, `data`, `connected` and twisted boards, with some of all the rest.
    Notation,
}

impl Family {
    pub const ALL: [Family; 7] = [
        Family::Placement,
        Family::Whole,
        Family::Domination,
        Family::Armies,
        Family::Symmetric,
        Family::Extended,
        Family::Notation,
    ];
}

/// A valid model file that is small enough for brute force.
pub fn yaml(family: Family, seed: u64) -> String {
    let dice = &mut Dice::new(family, seed);
    // Rules drawn blindly clash about a third of the time, so most seeds get a few more draws.
    let spare_draws = if matches!(family, Family::Extended | Family::Notation) { 8 } else { 4 };
    let spare_draws = if dice.chance(25) { 0 } else { spare_draws };
    for _ in 0..spare_draws {
        let text = file(dice, None);
        if probe::finds_two_values(dice, &super::model(&text)) {
            return text;
        }
    }
    file(dice, None)
}

/// A valid model file whose board has about `cells` cells.
pub fn yaml_sized(family: Family, seed: u64, cells: usize) -> String {
    file(&mut Dice::new(family, seed), Some(cells))
}

/// The seeds of a property test: `default_count` of them, or what `BEZZEL_RANDOM_SEEDS` says, which is a
/// count or a range such as `500..1000`.
pub fn seeds(default_count: u64) -> Range<u64> {
    let Ok(wanted) = std::env::var("BEZZEL_RANDOM_SEEDS") else { return 0..default_count };
    let (first, end) = wanted.split_once("..").unwrap_or(("0", &wanted));
    let number = |text: &str| text.parse().expect("BEZZEL_RANDOM_SEEDS must be a count or a range");
    number(first)..number(end)
}

/// All families, or just the one that `BEZZEL_RANDOM_FAMILY` names.
pub fn families() -> impl Iterator<Item = Family> {
    let wanted = std::env::var("BEZZEL_RANDOM_FAMILY").ok();
    let is_wanted = move |family: &Family| {
        wanted.as_ref().is_none_or(|name| format!("{family:?}").eq_ignore_ascii_case(name))
    };
    Family::ALL.into_iter().filter(is_wanted)
}

/// Each of those with each of the [`seeds`].
pub fn draws(default_count: u64) -> impl Iterator<Item = (Family, u64)> {
    let of = move |family| seeds(default_count).map(move |seed| (family, seed));
    families().flat_map(of)
}

/// The [`yaml`] of each of those [`draws`].
pub fn files(default_count: u64) -> impl Iterator<Item = String> {
    draws(default_count).map(|(family, seed)| yaml(family, seed))
}

/// The formula of a random model. `None` in the rare case that its several objectives do not fit in one sum.
pub fn formula(model: &Model) -> Option<Formula<'_>> {
    match Formula::new(model, &Control::new()) {
        Err(error) if !model.later_objectives.is_empty() && error.to_string().contains("2^60") => {
            None
        }
        formula => Some(formula.unwrap()),
    }
}

fn file(dice: &mut Dice, cells: Option<usize>) -> String {
    let Draft { board, rules, .. } = draft(dice, cells);
    let text = board.yaml() + &rules;
    if dice.extended(45) { text.clone() + &symmetric(dice, &text) } else { text }
}

/// The parts of a random model.
struct Draft {
    board: Board,
    types: Vec<pieces::Type>,
    /// The text of every key but `board` and `symmetric`. The objectives come last.
    rules: String,
}

fn draft(dice: &mut Dice, cells: Option<usize>) -> Draft {
    let type_count = pieces::type_count(dice);
    let size = cells.map_or_else(|| brute_force_size(dice, type_count), Size::About);
    let cells = size.cells_to_draw(dice);
    let grid = Grid::draw(dice, cells);
    let types = pieces::draw(dice, &grid, type_count);
    let board = Board::draw(dice, grid, size, &types);
    let rules = rules::yaml(dice, &board, &types);
    Draft { board, types, rules }
}

/// The key `symmetric`, with one or two of the maps that the board in `text` has.
fn symmetric(dice: &mut Dice, text: &str) -> String {
    let names =
        "half_turn quarter_turn third_turn sixth_turn left_right up_down diagonal antidiagonal";
    let shifts = ["[0, 1]", "[0, 2]", "[1, 1]", "[1, 2]", "[2, 0]", "[0, 1, 0]", "[1, 0, 1]"];
    let shifts = shifts.map(|by| format!("{{shift: {by}}}"));
    let mut maps: Vec<&str> = names.split(' ').chain(shifts.iter().map(String::as_str)).collect();
    let with = |maps: &str| format!("{text}symmetric: [{maps}]\n");
    maps.retain(|map| ModelFile::parse("", &with(map)).and_then(|file| file.model(&[])).is_ok());
    dice.shuffle(&mut maps);
    maps.truncate(dice.pick(&[1, 1, 1, 2]));
    format!("symmetric: [{}]\n", maps.join(", "))
}

/// Mostly a thousand placements or so, and now and then all those of one type on 4x4.
fn brute_force_size(dice: &mut Dice, type_count: usize) -> Size {
    let placements: usize =
        dice.weighted(&[(130, 750), (225, 1 << 10), (40, 1 << 12), (2, 20_000), (3, 1 << 16)]);
    Size::OpenAtMost(placements.ilog(type_count + 1) as usize)
}
