//! The factors up to which HiGHS is believed.
//!
//! Its tolerances are about a millionth. Its presolve and cuts multiply factors with each other,
//! so two large ones in a row can hide a whole unit, and its bound is then false.
//! `docs/trust.md` has the measurements behind these limits.

use crate::problem::ilp::{Ilp, Row};

pub const MAX_ROW_FACTOR: i64 = 100;
/// For the one factor that switches a row on, where all the others are 1 or -1.
pub const MAX_LONE_FACTOR: i64 = 1_000;
pub const MAX_OBJECTIVE_FACTOR: i64 = 10_000;

/// Whether HiGHS's bounds on `ilp` count as proofs.
pub fn is_trusted(ilp: &Ilp) -> bool {
    let is_plain = |row: Row| {
        let sizes = row.terms.iter().map(|term| term.1.abs()).filter(|&size| size > 1);
        let most = if sizes.clone().nth(1).is_some() { MAX_ROW_FACTOR } else { MAX_LONE_FACTOR };
        sizes.max() <= Some(most)
    };
    ilp.rows().all(is_plain)
        && ilp.objective.terms.iter().all(|term| term.1.abs() <= MAX_OBJECTIVE_FACTOR)
}
