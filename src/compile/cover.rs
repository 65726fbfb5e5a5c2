//! The rules that ask for attacks: `cover`, `attacks` and `attacked_by`.

use super::{Attacks, Builder, Kind};
use crate::effort::Attempt;
use crate::geometry::Geometry;
use crate::ilp::Sum;
use crate::model::{Cover, CoverCells, Limits, PieceSet};

/// For each cell: its attackers are within the limits, unless what stands on it exempts it.
pub fn cover(builder: &mut Builder, attacks: &mut Attacks) -> Attempt<()> {
    let geometry = builder.geometry;
    let Some(cover) = geometry.model.cover else { return Ok(()) };
    for cell in geometry.model.board.cell_indices() {
        builder.proceed()?;
        builder.subject = cell;
        let signals = if cover.limits.min <= 1 && cover.limits.max.is_none() {
            attacks.ways(builder, cell)?
        } else {
            attacks.attackers(builder, geometry.all_types(), cell)?
        };
        let needs_cover = !builder.holds(exempting(geometry, cover), cell);
        limit_when(builder, [Kind::Cover, Kind::CoverLimit], needs_cover, signals, cover.limits);
    }
    Ok(())
}

/// For each piece: those that it attacks, and those that attack it, are within its type's limits.
pub fn attack_counts(builder: &mut Builder, attacks: &mut Attacks) -> Attempt<()> {
    let geometry = builder.geometry;
    let counting =
        geometry.model.types_where(|p| !p.attacks.is_empty() || !p.attacked_by.is_empty());
    for cell in geometry.model.board.cell_indices() {
        for piece in (geometry.types(cell) & counting).iter() {
            builder.proceed()?;
            builder.subject = cell;
            let there = builder.holds(PieceSet::of(piece), cell);
            let is_alone = geometry.in_play.len() == 1 && attacks.has_strong_flows(builder);
            let rules = geometry.model.piece(piece);
            for (kind, rules) in
                [(Kind::Attacks, &rules.attacks), (Kind::AttackedBy, &rules.attacked_by)]
            {
                for rule in rules {
                    let types = geometry.among(piece, rule.among);
                    let signals = match kind {
                        Kind::Attacks => attacks.targets(builder, piece, types, cell)?,
                        _ => attacks.attackers(builder, types, cell)?,
                    };
                    is_alone.then(|| limit_ends(builder, cell, &there, &signals, rule.limits));
                    limit_when(builder, [kind; 2], there.clone(), signals, rule.limits);
                }
            }
        }
    }
    Ok(())
}

/// The same limits on the flows that end at a piece, which are those that arrive less those that pass.
/// Along a line they add up to its pieces less one, so the LP can count the attacks.
fn limit_ends(builder: &mut Builder, cell: usize, there: &Sum, arriving: &[Sum], limits: Limits) {
    let mut ending = Sum::default();
    for signal in arriving {
        ending = ending + signal.clone()
            - builder.all(Kind::Flow, Some(cell), vec![signal.clone(), !there.clone()]);
    }
    let beyond = |limit: u32| {
        ending.clone() - there.clone() * i64::from(limit).min(arriving.len() as i64 + 1)
    };
    (limits.min > 0).then(|| builder.at_least(Kind::Ending, beyond(limits.min), 0));
    limits.max.into_iter().for_each(|max| builder.at_most(Kind::Ending, beyond(max), 0));
}

/// The types whose cells need no cover.
pub fn exempting(geometry: &Geometry, cover: Cover) -> PieceSet {
    match cover.cells {
        CoverCells::Empty => geometry.all_types(),
        CoverCells::All => geometry.blockers,
    }
}

/// With `S` the sum of the `U` signals and `g` the signal `given`:
/// `S >= min * g` and `S + (U - max) * g <= U`, in the two `kinds`.
fn limit_when(
    builder: &mut Builder,
    kinds: [Kind; 2],
    given: Sum,
    mut signals: Vec<Sum>,
    limits: Limits,
) {
    signals.retain(|signal| !signal.is(0));
    let most = signals.len() as i64;
    let total: Sum = signals.into_iter().sum();
    if limits.min > 0 {
        let min = i64::from(limits.min).min(most + 1);
        builder.at_least(kinds[0], total.clone() - given.clone() * min, 0);
    }
    if let Some(max) = limits.max.map(i64::from).filter(|&max| max < most) {
        builder.at_most(kinds[1], total + given * (most - max), most);
    }
}
