//! Limits on how many pieces each piece attacks, or is attacked by.

use std::collections::BTreeMap;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::{Behaviour, Demand, Kind, Mark, Signatures, Subject};
use crate::kernel::check::Position;
use crate::kernel::model::{Cell, Limits, PieceId, PieceSet, Topology};
use crate::kernel::rules::Role;
use crate::problem::Problem;
use crate::problem::compile::{Attacks, Builder, Formulation, RowKind};
use crate::problem::cut::Cut;
use crate::problem::effort::Attempt;
use crate::problem::geometry::{Geometry, lines};
use crate::problem::ilp::Sum;
use crate::problem::partition::Partition;

/// They are in the order of their types.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AttackCounts(pub Vec<CountedAttacks>);

/// Each `piece` has this `role` in attacks with a number of the `others` that is within the `limits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CountedAttacks {
    pub piece: PieceId,
    pub role: Role,
    pub others: PieceSet,
    pub limits: Limits,
}

impl AttackCounts {
    fn of(&self, piece: PieceId) -> impl Iterator<Item = &CountedAttacks> {
        self.0.iter().filter(move |count| count.piece == piece)
    }

    /// Rows on the numbers of pieces that follow from the upper limits: a factor for each type in play, and the least
    /// sum. On a line, each rider but the last attacks the next piece, unless that is a blocker. So every rider beyond one
    /// for each line makes an attack, and the limits allow only so many.
    pub fn limits_on_numbers(&self, geometry: &Geometry) -> Vec<(Vec<i64>, i64)> {
        let problem = &*geometry.problem;
        let fighters = geometry.in_play - geometry.blockers;
        let mut rows = Vec::new();
        for role in [Role::Attacks, Role::AttackedBy] {
            let most = |piece: PieceId| {
                let whole = self
                    .of(piece)
                    .filter(|count| count.role == role && fighters.is_subset(count.others));
                whole.filter_map(|count| count.limits.max).min().map(i64::from)
            };
            let limited: PieceSet =
                fighters.iter().filter(|&piece| most(piece).is_some()).collect();
            if role == Role::AttackedBy && limited != fighters {
                continue;
            }
            // Where no side wraps, rides in different directions attack different pieces.
            let mut rides = BTreeMap::new();
            for step in limited
                .iter()
                .flat_map(|piece| &problem.piece(piece).rides)
                .filter(|_| problem.board.topology == Topology::Plane)
            {
                let by = step.by_axis();
                let length = by[0].gcd(&by[1]).gcd(&by[2]);
                let lines = lines(&problem.board, *step, |_| false).len() as i64;
                rides
                    .entry(by.map(|by| by / length))
                    .or_insert((lines, geometry.riding(*step, None) & limited));
            }
            let mut rides = Vec::from_iter(rides.into_values());
            rides.sort_by_key(|ride| ride.0);
            let mut factors =
                Vec::from_iter(geometry.in_play.iter().map(|piece| most(piece).unwrap_or(0)));
            let mut least = 0;
            for (lines, riders) in rides {
                for (factor, piece) in factors.iter_mut().zip(geometry.in_play.iter()) {
                    *factor += i64::from(geometry.blockers.contains(piece))
                        - i64::from(riders.contains(piece));
                }
                least -= lines;
                rows.push((factors.clone(), least));
            }
        }
        rows
    }
}

impl Behaviour for AttackCounts {
    fn holds(&self, _: &Problem, position: &Position) -> bool {
        let mut met = FxHashMap::<(Cell, Role), Vec<PieceId>>::default();
        for (attacker, target) in position.attacks() {
            met.entry((attacker.cell, Role::Attacks)).or_default().push(target.piece);
            met.entry((target.cell, Role::AttackedBy)).or_default().push(attacker.piece);
        }
        position.pieces.iter().all(|one| {
            self.of(one.piece).all(|count| {
                let others = met.get(&(one.cell, count.role)).into_iter().flatten();
                count.limits.allows(others.filter(|&&other| count.others.contains(other)).count())
            })
        })
    }

    fn write(&self, builder: &mut Builder, attacks: &mut Attacks) -> Attempt<()> {
        let geometry = builder.geometry;
        for cell in geometry.problem.board.cell_indices() {
            for count in self.0.iter().filter(|count| geometry.types(cell).contains(count.piece)) {
                builder.proceed()?;
                builder.subject = cell;
                let CountedAttacks { piece, role, others, limits } = *count;
                let is_there = builder.holds(PieceSet::of(piece), cell);
                let (kind, signals) = match role {
                    Role::Attacks => {
                        (RowKind::Attacks, attacks.targets(builder, piece, others, cell)?)
                    }
                    Role::AttackedBy => {
                        (RowKind::AttackedBy, attacks.attackers(builder, others, cell)?)
                    }
                };
                if geometry.in_play.len() == 1 && attacks.has_strong_flows(builder) {
                    limit_ends(builder, cell, &is_there, &signals, limits);
                }
                builder.limit_when([kind; 2], is_there, signals, limits);
            }
        }
        if builder.formulation == Formulation::Strong {
            for (factors, least) in self.limits_on_numbers(geometry) {
                let mut sum = Sum::default();
                for cell in geometry.problem.board.cell_indices() {
                    for (piece, &factor) in geometry.in_play.iter().zip(&factors) {
                        sum = sum + builder.holds(PieceSet::of(piece), cell) * factor;
                    }
                }
                builder.at_least(RowKind::Riders, sum, least);
            }
        }
        Ok(())
    }

    fn join_cells(&self, _: &Problem, _: &mut Partition) {}

    fn sign(&self, _: &Problem, signatures: &mut Signatures) {
        for count in &self.0 {
            let owner = Mark::everywhere(Subject::Owner(count.piece));
            let demand = Demand::AttackCount(count.role, count.limits);
            signatures.add(demand, Mark::of_types(count.others).chain([owner]));
        }
    }

    fn is_uniform(&self) -> bool {
        true
    }

    fn needs_attacks(&self) -> bool {
        true
    }

    fn allows_swap(&self, _: &Problem, _: PieceId, _: PieceId) -> bool {
        false
    }

    /// The upper limits, if all moves are plain leaps. Taking pieces away then adds no attack.
    fn local(&self, problem: &Problem) -> Option<Kind> {
        if problem.pieces.iter().any(|piece| piece.step_count() > piece.leaps.len()) {
            return None;
        }
        let mut caps = Vec::new();
        for &count in self.0.iter().filter(|count| count.limits.max.is_some()) {
            caps.push(CountedAttacks { limits: Limits { min: 0, ..count.limits }, ..count });
        }
        if caps.is_empty() { None } else { Some(Kind::AttackCounts(AttackCounts(caps))) }
    }

    fn within(&self, _: &Problem, _: &Cut) -> Option<Kind> {
        Some(Kind::AttackCounts(self.clone()))
    }
}

/// The same limits on the flows that end at a piece, which are those that arrive less those that pass.
/// Along a line they add up to its pieces less one, so the LP can count the attacks.
fn limit_ends(
    builder: &mut Builder,
    cell: usize,
    is_there: &Sum,
    arriving: &[Sum],
    limits: Limits,
) {
    let mut ending = Sum::default();
    for signal in arriving {
        let passing =
            builder.all(RowKind::Flow, Some(cell), vec![signal.clone(), !is_there.clone()]);
        ending = ending + signal.clone() - passing;
    }
    let beyond = |limit: u32| {
        ending.clone() - is_there.clone() * i64::from(limit).min(arriving.len() as i64 + 1)
    };
    if limits.min > 0 {
        builder.at_least(RowKind::Ending, beyond(limits.min), 0);
    }
    if let Some(max) = limits.max {
        builder.at_most(RowKind::Ending, beyond(max), 0);
    }
}
