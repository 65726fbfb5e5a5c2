//! The one way from a model's rules to a problem's constraints.

mod found_moves;
pub mod growing;
mod minimal;
mod notation;
mod sums;

use std::sync::Arc;

pub use sums::scoring;

use super::constraint::{
    AttackCounts, CellOrbits, Connected, Constraint, CountedAttacks, Cover, Kind, Logic, Peace,
    Source,
};
use super::{Problem, Scoring, Tally};
use crate::kernel::error::Result;
use crate::kernel::model::{Area, Model, PieceId, PieceSet, Term, whole};
use crate::kernel::rules::{self, Among, AttackCount, CoverCells, Covering, NonAttacking, Rule};
use found_moves::Exclusions;

/// The problem that has the valid boards of `model`, and its objectives. It fails only where the
/// factors of a sum are too large.
pub fn lower(model: &Model) -> Result<Problem> {
    lower_with(model, None)
}

/// The same, but where rows only spell out how pieces move, those moves stand in their place. The engines
/// that follow lines and moves can then take it. It may have other symmetries than the model.
pub fn lower_for_search(model: &Model) -> Result<Problem> {
    let Some(mut exclusions) = Exclusions::for_model(model) else { return lower(model) };
    let mut problem = lower_with(model, Some(&mut exclusions))?;
    found_moves::find(&mut problem, exclusions)?;
    Ok(problem)
}

/// The `exclusions` take the rows that they can, in place of the problem.
fn lower_with(model: &Model, mut exclusions: Option<&mut Exclusions>) -> Result<Problem> {
    let mut problem = Problem { objective: scoring(model, &model.objective)?, ..bare(model) };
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
            Rule::Condition(condition) => {
                notation::add_rows(
                    model,
                    condition,
                    place,
                    &mut problem.constraints,
                    exclusions.as_deref_mut(),
                )?;
                Vec::new()
            }
            Rule::Connected(rule) => vec![Kind::Connected(connected(model, rule))],
        };
        for (instance, kind) in kinds.into_iter().enumerate() {
            problem
                .constraints
                .push(Constraint { kind, source: Some(Source { rule: place, instance }) });
        }
    }
    Ok(problem)
}

/// The board and the pieces of `model`, with no rule and nothing to score.
fn bare(model: &Model) -> Problem {
    let per_type = vec![0; model.pieces.len()].into();
    let tally = Tally { area: Area::Everywhere, per_type, extras: Vec::new(), others: Vec::new() };
    Problem {
        board: model.board.clone(),
        pieces: model.pieces.clone(),
        blocking: model.blocking,
        areas: vec![Area::Everywhere; model.pieces.len()],
        placed: model.placed.clone(),
        constraints: Vec::new(),
        objective: Scoring { tally, unit: whole(1), constant: whole(0) },
        tie_breakers: Vec::new(),
        has_found_moves: false,
    }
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

fn connected(model: &Model, rule: &rules::Connected) -> Connected {
    let is_complement = rule.members == Term::Empty;
    Connected { types: types_of(model, rule.members), is_complement, by: rule.by.clone() }
}

/// The types that `term` is about: one, all but blockers, or for `empty` all.
fn types_of(model: &Model, term: Term) -> PieceSet {
    match term {
        Term::Count(piece) => PieceSet::of(piece),
        Term::Empty => model.piece_ids().collect(),
        _ => model.types_where(|piece| !piece.blocker),
    }
}

fn counted_attacks(model: &Model, count: &AttackCount) -> CountedAttacks {
    let AttackCount { piece, role, limits, among } = *count;
    CountedAttacks { piece, role, limits, others: types_among(model, piece, among) }
}
