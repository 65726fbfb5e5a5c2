//! Cliques, which take the place of the formula's rows for pairs in conflict.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::claim::{Lemma, Reason};
use super::writer::{Derivation, Id, Writer};
use crate::kernel::control::Control;
use crate::kernel::error::{Error, Result};
use crate::kernel::formula::{Formula, Literal, Row, Variable};
use crate::problem::geometry::{Geometry, LineClique, Slot, line_cliques, window_cliques};

fn at_most_one(members: &[Variable]) -> Row {
    Row::at_most(1, members.iter().copied().map(Literal::of))
}

/// The engines' cliques, as far as the formula bears them out, and for each row of the formula
/// whether one of them implies it. `variable` gives that of a slot, unless it is of no use.
pub fn find(
    formula: &Formula,
    geometry: &Geometry,
    variable: impl Fn(Slot) -> Option<Variable>,
    control: &Control,
) -> Result<(Vec<Arc<Lemma>>, Vec<bool>)> {
    let rows = &formula.circuit.rows;
    let mut lemmas = Vec::new();
    let mut is_implied = vec![false; rows.len()];
    let mut known = FxHashSet::default();
    let cell = |variable| formula.meaning(variable).map(|(_, cell)| cell);
    let mut pair = at_most_one(&[0, 1]);
    let mut take = |groups: [&[Slot]; 2]| -> Result<()> {
        let groups =
            groups.map(|slots| Vec::from_iter(slots.iter().copied().filter_map(&variable)));
        let members = groups.concat();
        let row = at_most_one(&members);
        let mut pairs = Vec::new();
        if members.len() < 3 || !known.insert(row.clone()) {
            return Ok(());
        }
        for (place, &(one, _)) in row.terms.iter().enumerate() {
            for &(other, _) in
                row.terms[place + 1..].iter().filter(|term| cell(term.0) != cell(one))
            {
                pair.terms[0].0 = one;
                pair.terms[1].0 = other;
                let Some(index) = rows.get_index_of(&pair) else { return Ok(()) };
                pairs.push(index);
            }
        }
        for index in pairs {
            is_implied[index] = true;
        }
        lemmas.push(Lemma::new(row, Reason::Clique(groups)));
        control.proceed()
    };

    let threats = geometry.threats();
    for (group, own) in threats.iter().enumerate() {
        if own.exclude_each_other() && !own.cuts.meets(geometry.addable) {
            for LineClique { riders, targets } in line_cliques(geometry, &threats, group) {
                if targets.is_empty() {
                    take([&riders, &[]])?;
                }
                for victims in &targets {
                    take([&riders, victims])?;
                }
            }
        }
    }
    window_cliques::<Error>(geometry, control, |clique| take([&clique, &[]]))?;
    Ok((lemmas, is_implied))
}

pub fn derive(writer: &mut Writer, [first, second]: &[Vec<Variable>; 2]) -> Id {
    let step = |writer: &mut Writer, members: &[Variable]| {
        writer.propagated(&last_excludes_others(members))
    };
    let shared = at_most_one(first);
    let start =
        writer.lemmas.get(&shared).copied().or_else(|| grow(writer, first, (None, 1), step));
    writer.lemmas.extend(start.map(|id| (shared, id)));
    let members = [&first[..], second].concat();
    grow(writer, &members, (start, first.len().max(1)), step).expect("a clique has several members")
}

/// If the last of `members` holds, no other does.
pub fn last_excludes_others(members: &[Variable]) -> Row {
    let (&last, others) = members.split_last().expect("there are members");
    Row::at_most(0, others.iter().copied().map(Literal::of)).unless(&[!Literal::of(last)])
}

/// The row that at most one of `members` holds, if they are several. `known` is that row for the
/// first so many, and `step` derives [`last_excludes_others`].
///
/// The row for j members, taken j - 1 times, and that step add up to j times the row for j + 1.
pub fn grow(
    writer: &mut Writer,
    members: &[Variable],
    (known, count): (Option<Id>, usize),
    mut step: impl FnMut(&mut Writer, &[Variable]) -> Id,
) -> Option<Id> {
    let mut latest = known;
    for before in count..members.len() {
        let excluded = step(writer, &members[..=before]);
        let Some(earlier) = latest.replace(excluded) else { continue };
        latest = Some(
            writer.sum(Derivation::of([excluded]).plus(earlier, before as i128 - 1).over(before)),
        );
        writer.delete([excluded].into_iter().chain((Some(earlier) != known).then_some(earlier)));
    }
    latest
}
