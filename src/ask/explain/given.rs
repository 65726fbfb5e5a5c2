//! An optimum that the model itself sets, as `queen: 8` does. The row that says so is no proof.

use std::time::Duration;

use super::certificate::Certificate;
use crate::ask::relaxation::Lp;
use crate::engines::options::Options;
use crate::kernel::error::Result;
use crate::kernel::model::PieceSet;
use crate::problem::compile::{Compiled, RowKind};
use crate::problem::geometry::Slot;
use crate::problem::ilp::{Family, Ilp, Row};

pub struct Given {
    /// The rows that set it, by their family and their place in that.
    pub rows: Vec<(usize, usize)>,
    /// The LP without any row of that sort.
    pub rest: Lp,
}

/// If the rows on totals alone keep every score down to `best`: those, and a proof without them if there is one.
pub fn find(
    compiled: &Compiled,
    best: i64,
    options: &Options,
) -> Result<Option<(Given, Option<Certificate>)>> {
    let mut families = compiled.kinds.iter().zip(&compiled.ilp.families);
    if !families.any(|(&kind, family)| family.rows().any(|row| is_total(compiled, kind, row))) {
        return Ok(None);
    }
    // This LP is tiny, and without its answer such a row could pass for a proof.
    let unhurried = &Options { control: options.control.renewed(Duration::MAX), ..options.clone() };
    let (_, by_totals) =
        proof_from(compiled, best, |kind, row| is_total(compiled, kind, row), unhurried)?;
    let Some(Certificate { rows, .. }) = by_totals.filter(|proof| !proof.rows.is_empty()) else {
        return Ok(None);
    };
    // The rows on crossings hold only because the pieces are few.
    let is_other = |kind, row: Row| kind != RowKind::Crossing && !is_total(compiled, kind, row);
    let (rest, proof) = proof_from(compiled, best, is_other, options)?;
    Ok(Some((Given { rows: rows.into_iter().map(|row| row.0).collect(), rest }, proof)))
}

/// Whether a rule of the model limits the objective itself in this row, or the number of pieces of some types.
fn is_total(compiled: &Compiled, kind: RowKind, row: Row) -> bool {
    let geometry = &compiled.geometry;
    let objective = &compiled.ilp.objective.terms;
    let (RowKind::Count | RowKind::Require, Some(&(_, first))) = (kind, row.terms.first()) else {
        return false;
    };
    let in_step = |(own, theirs): (&(Slot, i64), &(Slot, i64))| {
        own.0 == theirs.0
            && i128::from(own.1) * i128::from(objective[0].1)
                == i128::from(theirs.1) * i128::from(first)
    };
    let counts_types = || {
        let types: PieceSet = row.terms.iter().map(|term| geometry.piece_of(term.0)).collect();
        let slots = (0..geometry.slot_count() as Slot)
            .filter(|&slot| types.contains(geometry.piece_of(slot)));
        slots.count() == row.terms.len()
    };
    row.terms.len() == objective.len() && row.terms.iter().zip(objective).all(in_step)
        || row.terms.iter().all(|term| term.1 == first && (term.0 as usize) < geometry.slot_count())
            && counts_types()
}

/// The LP of the rows that are `kept`, and its proof that no score passes `best`.
fn proof_from(
    compiled: &Compiled,
    best: i64,
    kept: impl Fn(RowKind, Row) -> bool,
    options: &Options,
) -> Result<(Lp, Option<Certificate>)> {
    let mut rows = Family::new("kept");
    let mut are_kept = Vec::new();
    for (&kind, family) in compiled.kinds.iter().zip(&compiled.ilp.families) {
        for row in family.rows() {
            let is_kept = kept(kind, row);
            if is_kept {
                rows.push(row);
            }
            are_kept.push(is_kept);
        }
    }
    let ilp = Ilp {
        variables: compiled.ilp.variables,
        objective: compiled.ilp.objective.clone(),
        families: vec![rows],
    };
    let lp = Lp::new(&ilp, Lp::scale(compiled), options)?;
    let Lp::Solved { optimum, .. } = &lp else { return Ok((lp, None)) };
    let mut whole = optimum.clone();
    let mut duals = optimum.duals.iter().copied();
    whole.duals = are_kept
        .into_iter()
        .map(|is_kept| if is_kept { duals.next().unwrap_or(0.0) } else { 0.0 })
        .collect();
    Certificate::find(compiled, &whole, best).map(|proof| (lp, proof))
}
