//! Whether a default objective has left valid boards out of a count.
//!
//! A puzzle's file seldom gives an objective. Its setter wants all solutions, and would take the
//! number of those with the most pieces for that.

use super::Selection;
use crate::check::{Verified, check};
use crate::error::{Error, Result};
use crate::model::{Area, Constraint, Linear, Model, Origin, Relation};
use crate::study::Options;
use crate::study::solve::{Status, any_board};

/// So many pieces are taken off a board in turn, before a search is made.
const TRIED: usize = 8;

/// What is known of valid boards with fewer pieces than the counted ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Others {
    /// The file has an objective, or plainly every valid board was counted.
    #[default]
    NotAsked,
    Exist,
    None,
    /// A short search did not settle it.
    Unknown,
}

/// `best` is an optimal board, if one is known.
pub fn others(
    model: &Model,
    selection: Selection,
    best: Option<&Verified>,
    options: &Options,
) -> Result<Others> {
    let Some(best) = best.filter(|_| model.objective.is_default && !selection.all) else {
        return Ok(Others::NotAsked);
    };
    let pieces = best.placement().pieces();
    let is_spare = |&spare| {
        let rest = pieces.iter().copied().filter(|&other| other != spare).collect();
        check(model, &rest).is_ok_and(|board| board.value() < best.value())
    };
    if pieces.iter().filter(|piece| model.placed.at(piece.cell).is_none()).take(TRIED).any(is_spare)
    {
        return Ok(Others::Exist);
    }

    let mut smaller = model.clone();
    smaller.constraints.push(Constraint {
        sum: Linear { constant: -best.value(), ..model.objective.sum.clone() },
        relation: Relation::Less,
        area: Area::Everywhere,
        origin: Origin::Require,
        text: format!("pieces < {}", best.value()),
    });
    match any_board(&smaller, options) {
        Ok(found) if found.board.is_some() => Ok(Others::Exist),
        Ok(found) if found.status == Status::Infeasible => Ok(Others::None),
        Ok(_) | Err(Error::Input(_)) => Ok(Others::Unknown),
        Err(error) => Err(error),
    }
}
