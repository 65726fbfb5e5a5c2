//! The `weights` of a board's cells.

use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::picture::Picture;
use crate::error::Result;
use crate::expr::MAX_DIGITS;
use crate::model::{Board, Number};
use crate::spec::params::Params;
use crate::spec::yaml::Node;

/// A weight for each position, which is zero where there is no cell.
pub fn read(node: &Node, board: &Board, params: &Params) -> Result<Vec<Number>> {
    let mut weights = vec![Number::zero(); board.positions()];
    let mut denominator = 1;
    Picture::of_lists(node)?.lay(board, |row, indices| {
        for (entry, &index) in row.node().items().iter().zip(indices) {
            let weight = params.number(entry)?;
            denominator = common_denominator(denominator, &weight).ok_or_else(|| {
                let cause = format!("the weights' common denominator passes {MAX_DIGITS} digits");
                entry.error(cause, "round the weights to a few decimal places")
            })?;
            if board.terrain[index].is_cell() {
                weights[index] = weight;
            }
        }
        Ok(())
    })?;
    Ok(weights)
}

fn common_denominator(known: u128, weight: &Number) -> Option<u128> {
    let own = weight.denom().to_u128()?;
    if known.is_multiple_of(own) {
        return Some(known);
    }
    (known / known.gcd(&own)).checked_mul(own).filter(|&common| common < 10u128.pow(MAX_DIGITS))
}
