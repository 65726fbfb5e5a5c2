//! The one way from a model's rules to a problem's constraints.

mod minimal;
mod sums;

use std::sync::Arc;

pub use sums::scoring;

use super::Problem;
use super::constraint::{
    AttackCounts, CellOrbits, Constraint, CountedAttacks, Cover, Kind, Logic, Peace, Source,
};
use crate::kernel::error::Result;
use crate::kernel::model::{Area, Model, PieceId, PieceSet};
use crate::kernel::rules::{Among, AttackCount, CoverCells, Covering, NonAttacking, Rule};

/// The problem that has the valid boards of `model`, and its objectives. It fails only where the
/// factors of a sum are too large.
pub fn lower(model: &Model) -> Result<Problem> {
    let mut problem = Problem {
        board: model.board.clone(),
        pieces: model.pieces.clone(),
        blocking: model.blocking,
        areas: vec![Area::Everywhere; model.pieces.len()],
        placed: model.placed.clone(),
        constraints: Vec::new(),
        objective: scoring(model, &model.objective)?,
        tie_breakers: Vec::new(),
    };
    for objective in &model.later_objectives {
        problem.tie_breakers.push(scoring(model, objective)?.tally);
    }
    for (place, rule) in model.rules.iter().enumerate() {
        let kinds = match rule {
            Rule::Only(only) => {
                let area = &mut problem.areas[only.piece.index()];
                *area = unnamed(&area.intersection(&only.area));
                Vec::new()
            }
            // The maps make their orbits together, so the first stands for them all.
            Rule::Symmetric(_) if problem.kinds().any(|kind| matches!(kind, Kind::Orbits(_))) => {
                Vec::new()
            }
            Rule::Symmetric(_) => {
                let motions = Vec::from_iter(model.motions());
                vec![Kind::Orbits(CellOrbits::new(&model.board, &motions))]
            }
            Rule::NonAttacking(setting) => {
                let victims = model.piece_ids().map(|id| victims(model, *setting, id)).collect();
                vec![Kind::Peace(Peace { victims })]
            }
            Rule::Cover(covering) => vec![Kind::Cover(cover(model, *covering))],
            Rule::Minimal(rule) => {
                let gates = minimal::NeededPieces { rule: *rule, cover: cover(model, rule.cover) };
                vec![Kind::Logic(Logic(Arc::new(gates)))]
            }
            Rule::AttackCounts(counts) => {
                let counts = counts.0.iter().map(|count| counted_attacks(model, count));
                vec![Kind::AttackCounts(AttackCounts(counts.collect()))]
            }
            Rule::Require(requirement) => {
                sums::rows(model, requirement)?.into_iter().map(Kind::Row).collect()
            }
        };
        for (area, kind) in kinds.into_iter().enumerate() {
            problem
                .constraints
                .push(Constraint { kind, source: Some(Source { rule: place, area }) });
        }
    }
    Ok(problem)
}

/// Problems that differ only in the names of their areas are the same.
fn unnamed(area: &Area) -> Area {
    match area {
        Area::Everywhere => Area::Everywhere,
        Area::Part { cells, .. } => Area::Part { name: String::new(), cells: cells.clone() },
    }
}

fn blockers(model: &Model) -> PieceSet {
    model.types_where(|piece| piece.blocker)
}

fn victims(model: &Model, setting: NonAttacking, attacker: PieceId) -> PieceSet {
    match setting {
        NonAttacking::All => types_among(model, attacker, Among::All),
        NonAttacking::None => PieceSet::EMPTY,
        NonAttacking::Enemies => types_among(model, attacker, Among::Enemies),
        NonAttacking::SameType => types_among(model, attacker, Among::Type(attacker)),
    }
}

/// The types that `among` means to `piece`.
fn types_among(model: &Model, piece: PieceId, among: Among) -> PieceSet {
    let army = &model.piece(piece).army;
    let types = match among {
        Among::All => model.piece_ids().collect(),
        Among::Type(other) => PieceSet::of(other),
        Among::Enemies => model.types_where(|other| other.army != *army),
        Among::Friends => model.types_where(|other| other.army == *army),
    };
    types - blockers(model)
}

fn cover(model: &Model, covering: Covering) -> Cover {
    let exempting = match covering.cells {
        CoverCells::Empty => model.piece_ids().collect(),
        CoverCells::All => blockers(model),
    };
    Cover { cells: Area::Everywhere, exempting, limits: covering.limits }
}

fn counted_attacks(model: &Model, count: &AttackCount) -> CountedAttacks {
    let AttackCount { piece, role, limits, among } = *count;
    CountedAttacks { piece, role, limits, others: types_among(model, piece, among) }
}
