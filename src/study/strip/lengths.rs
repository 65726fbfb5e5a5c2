//! One model at every length, once it is established that its rules repeat.
//!
//! The length appears in the size alone, no block is long, and the model can be read at length 1. So
//! every area either lies near one end, is one of an `in each` family, or is told by a test on one
//! long board to repeat every two lines.

use super::uses::{require_only_in_size, require_short_blocks};
use crate::error::{Error, Result};
use crate::geometry::{Reach, Tally, axes, longest_step, reach};
use crate::model::{Area, Constraint, Model, Piece, Shape, Term};
use crate::spec::ModelFile;

/// The most cells across a strip, and the most lines that a move of limited length may span.
const MAX_WIDTH: usize = 64;
const MAX_REACH: usize = 64;
/// The length of the board on which areas are tested. No board that is repeated is longer.
pub const LONG: usize = 400;

pub struct Lengths<'a> {
    file: &'a ModelFile,
    params: &'a [(&'a str, i64)],
    pub along: &'a str,
    pub axis: usize,
    /// The model at the length [`LONG`].
    pub long: Model,
}

/// For a model whose rules a strip cannot follow.
pub fn refusal(cause: impl Into<String>) -> Error {
    Error::input(cause, "use `bezzel sweep` to solve this model for some lengths")
}

impl<'a> Lengths<'a> {
    pub fn new(
        file: &'a ModelFile,
        params: &'a [(&'a str, i64)],
        along: &'a str,
    ) -> Result<Lengths<'a>> {
        if params.iter().any(|(name, _)| *name == along) {
            let cause = format!("`{along}` takes every value along the strip");
            return Err(Error::input(cause, format!("leave out `-D {along}`")));
        }
        let log = file.log(&[params, &[(along, 2)]].concat());
        require_only_in_size(file, along, &log)?;
        let [first, second] = [1, 2].map(|length| bind(file, params, along, length));
        let (first, second) = (first?.board, second?.board);
        let growing: Vec<usize> =
            (0..3).filter(|&a| axes::sides(&first)[a] != axes::sides(&second)[a]).collect();
        let &[axis] = &growing[..] else {
            let cause = format!("`{along}` must be the length of exactly one side of the board");
            return Err(Error::input(cause, format!("write the size like `[{along}, 4]`")));
        };
        if axes::wraps(&first, axis) {
            return Err(refusal(format!(
                "the board wraps along `{along}`, and a strip must have two ends"
            )));
        }
        if first.shape != Shape::Full {
            return Err(refusal("the board's `shape` does not repeat along a strip"));
        }
        if first.positions() > MAX_WIDTH {
            return Err(refusal(format!("the strip is wider than the limit of {MAX_WIDTH} cells")));
        }
        require_short_blocks(&log, axis, axes::longest_side(&first))?;
        let long = bind(file, params, along, LONG)?;
        let lengths = Lengths { file, params, along, axis, long };
        lengths.require_local_rules()?;
        lengths.require_repeating_pieces()?;
        lengths.require_repeating_sums()?;
        Ok(lengths)
    }

    pub fn at(&self, length: usize) -> Result<Model> {
        bind(self.file, self.params, self.along, length)
    }

    /// The bound takes pieces away and expects no new attack, and it follows one sum along the strip.
    fn require_local_rules(&self) -> Result<()> {
        let model = &self.long;
        let rules = [
            (
                model.pieces.iter().any(|piece| !piece.screened.is_empty()),
                "lame leaps, hops or shots",
            ),
            (!model.symmetric.is_empty(), "`symmetric`"),
            (model.has_minimal_cover(), "a `minimal` cover"),
            (!model.later_objectives.is_empty(), "several objectives"),
            (
                model.expressions().any(|sum| !sum.scoped.is_empty()),
                "a term with an area of its own",
            ),
        ];
        let found = rules.into_iter().find(|&(is_used, _)| is_used);
        found.map_or(Ok(()), |(_, rule)| Err(refusal(format!("a strip cannot follow {rule}"))))
    }

    fn require_repeating_pieces(&self) -> Result<()> {
        for piece in &self.long.pieces {
            let (name, reach) = (&piece.name, self.reach(piece));
            if let (Area::Part { name: area, .. }, false) = (&piece.only, self.repeats(&piece.only))
            {
                return Err(refusal(format!(
                    "the area `{area}` of `{name}` does not repeat along the strip"
                )));
            }
            if reach.lines > MAX_REACH {
                return Err(refusal(format!(
                    "a move of `{name}` spans more than the limit of {MAX_REACH} lines"
                )));
            }
            if let (Some(rule), false) = (self.rule_that_needs_attacks(), reach.endless.is_empty())
            {
                return Err(Error::input(
                    format!(
                        "`{name}` rides the whole strip, and `{rule}` needs its attacks, so it cannot be shortened"
                    ),
                    "give it a `range`, or use `bezzel sweep` for some lengths",
                ));
            }
        }
        Ok(())
    }

    fn rule_that_needs_attacks(&self) -> Option<&'static str> {
        let pieces = &self.long.pieces;
        let rules = [
            ("cover", self.long.cover.is_some()),
            ("attacks", pieces.iter().any(|piece| !piece.attacks.is_empty())),
            ("attacked_by", pieces.iter().any(|piece| !piece.attacked_by.is_empty())),
        ];
        rules.into_iter().find_map(|(rule, is_set)| is_set.then_some(rule))
    }

    fn require_repeating_sums(&self) -> Result<()> {
        if !Tally::objective(&self.long)?.is_sum_over_slots() {
            let text = &self.long.objective.text;
            return Err(refusal(format!(
                "the objective `{text}` is no sum over the occupied cells"
            )));
        }
        let widest = axes::longest_side(&self.at(1)?.board);
        for Constraint { sum, area, text, .. } in &self.long.constraints {
            if sum.mentions(Term::Attacked) || sum.mentions(Term::Safe) {
                return Err(refusal(format!(
                    "`{text}` counts attacked cells, which a strip cannot follow"
                )));
            }
            let extent = || axes::extent(&self.long.board, self.axis, area);
            let is_short = || extent().is_none_or(|(first, last)| last - first < widest);
            if let Area::Part { name, .. } = area
                && !(is_short() || self.repeats(area))
            {
                return Err(refusal(format!("`{text} in {name}` does not repeat along the strip")));
            }
        }
        Ok(())
    }

    /// Whether an area of the long board is the same every two lines.
    pub fn repeats(&self, area: &Area) -> bool {
        let board = &self.long.board;
        board.cell_indices().filter(|&cell| axes::line(board, self.axis, cell) >= 2).all(|cell| {
            let mut before = axes::coordinates(board, cell);
            before[self.axis] -= 2;
            area.contains(cell) == area.contains(board.index(axes::cell(before)))
        })
    }

    pub fn reach(&self, piece: &Piece) -> Reach {
        reach(piece, self.axis, Some(&self.long.board))
    }

    /// The most lines that a move of `model` spans, apart from the endless rides.
    pub fn longest_reach(&self, model: &Model) -> usize {
        let reaches = model.pieces.iter().map(|piece| self.reach(piece).lines);
        reaches.max().unwrap_or(0).max(longest_step(model, self.axis) as usize)
    }
}

fn bind(file: &ModelFile, params: &[(&str, i64)], along: &str, length: usize) -> Result<Model> {
    file.model(&[params, &[(along, length as i64)]].concat())
}
