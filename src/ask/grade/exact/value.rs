//! The best value that a user's objective can take on one board, in exact arithmetic.

use std::cmp::Ordering;

use num_traits::Signed;

use super::matched::{Matched, is_feasible};
use super::system::{Inequality, System};
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::kernel::model::{Number, Placement, Relation, Sense, whole};
use crate::read::ilp_file::sign_of;

/// An objective that can pass this is taken to be unbounded.
const FAR: i64 = 1 << 55;

impl Matched {
    /// The best value in this `sense` on a `board` that the program allows. `None` if there is no best.
    pub fn value(
        &self,
        board: &Placement,
        sense: Sense,
        control: &Control,
    ) -> Result<Option<Number>> {
        let roles = self.on_board(board);
        let costs = self.program.columns.iter().map(|column| &column.cost).enumerate();
        let objective = Inequality::new(costs, self.program.offset.clone(), &roles);
        if objective.terms.is_empty() {
            return Ok(Some(objective.constant));
        }
        let constraints = self.scoring_constraints();
        // Only the share of the auxiliary variables is searched for, since that is the simpler number.
        let share = Inequality { constant: whole(0), ..objective.clone() }.times(&sign_of(sense));
        let can_be = |relation: Relation, level: &Number| {
            control.proceed()?;
            let mut system = System::new(&self.program, constraints.iter().copied(), &roles);
            system.push(Inequality { constant: -level, relation, ..share.clone() });
            is_feasible(system, control)
        };
        let best = find_number(|level| {
            if can_be(Relation::Greater, level)? {
                Ok(Ordering::Greater)
            } else if can_be(Relation::AtLeast, level)? {
                Ok(Ordering::Equal)
            } else {
                Ok(Ordering::Less)
            }
        })?;
        Ok(best.map(|best| best * sign_of(sense) + objective.constant))
    }
}

/// The fraction of which `compare` says how it stands to any other. `None` if it is beyond [`FAR`].
fn find_number(mut compare: impl FnMut(&Number) -> Result<Ordering>) -> Result<Option<Number>> {
    let mut below: Option<Number> = None;
    let mut above: Option<Number> = None;
    let mut is_time_to_halve = false;
    loop {
        // Halving narrows the range quickly, and the simplest fraction in it is the answer at last.
        let guess = match (&below, &above) {
            (None, None) => whole(0),
            (Some(below), None) => below * whole(4) + whole(1),
            (None, Some(above)) => above * whole(4) - whole(1),
            (Some(below), Some(above)) if is_time_to_halve => middle(below, above),
            (Some(below), Some(above)) => simplest_between(below, above),
        };
        if guess.abs() > whole(FAR) {
            return Ok(None);
        }
        match compare(&guess)? {
            Ordering::Equal => return Ok(Some(guess)),
            Ordering::Greater => below = Some(guess),
            Ordering::Less => above = Some(guess),
        }
        is_time_to_halve = !is_time_to_halve;
    }
}

/// Halfway between two numbers, and whole if that still lies between them.
fn middle(below: &Number, above: &Number) -> Number {
    let middle = (below + above) / whole(2);
    if middle.floor() > *below { middle.floor() } else { middle }
}

/// The fraction with the least denominator that is more than `below` and less than `above`.
fn simplest_between(below: &Number, above: &Number) -> Number {
    let units = below.floor();
    if &units + whole(1) < *above {
        return units + whole(1);
    }
    let least_inverse = (above - &units).recip();
    let inverse = if *below == units {
        least_inverse.floor() + whole(1)
    } else {
        simplest_between(&least_inverse, &(below - &units).recip())
    };
    units + inverse.recip()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_fraction_is_found_in_few_questions() {
        for above in [0_i64, 1, -1, 7, -64, 1_000_003, -123_456_789] {
            for below in [1, 2, 3, 64, 1_000, 999_983] {
                let hidden = whole(above) / whole(below);
                let mut questions = 0;
                let found = find_number(|guess| {
                    questions += 1;
                    Ok(hidden.cmp(guess))
                });
                assert_eq!(found.unwrap(), Some(hidden.clone()));
                assert!(questions <= 150, "{questions} questions for {hidden}");
            }
        }
        assert_eq!(find_number(|_| Ok(Ordering::Greater)).unwrap(), None);
    }
}
