//! A board that keeps count of how far it is from obeying its rules.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::kernel::model::{PieceId, PieceSet, Step};
use crate::kernel::rules::Role;
use crate::problem::Span;
use crate::problem::constraint::{CountedAttacks, Kind};
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::geometry::{Geometry, Slot, step};

const NOWHERE: u32 = u32::MAX;
const MAX_ENTRIES: usize = 4_000_000;
/// The work of a look along one axis, and of the change to one row.
const WORK_PER_AXIS: usize = 25;
const WORK_PER_ROW: usize = 4;

/// So many violations are a forbidden attack, and one piece too many or too few in a row. Two pieces that attack each
/// other then count for less than the lack of one, so the walk moves them and does not just take one away.
const CLASH: i64 = 2;
const BROKEN_ROW: i64 = 6;

/// A step and its opposite.
struct Axis {
    /// For both, the next cell from each.
    next: [Vec<u32>; 2],
    /// For both, how many of them each type takes.
    ranges: [Vec<u32>; 2],
    longest: u32,
}

/// A piece that is so many steps away.
#[derive(Clone, Copy)]
struct Seen {
    cell: usize,
    piece: PieceId,
    steps: u32,
}

/// A sum that must lie in a span. One piece adds at most the `unit`.
struct Row {
    sum: i64,
    span: Span,
    unit: i64,
}

pub struct Position<'a> {
    geometry: &'a Geometry,
    pub violations: i64,
    pub work: usize,
    occupants: Vec<Option<PieceId>>,
    /// For each cell, the forbidden attacks that its piece makes or suffers.
    clashes: Vec<i64>,
    axes: Vec<Axis>,
    stoppers: PieceSet,
    counted: &'a [CountedAttacks],
    /// For each cell, the attacks that each of `counted` has met.
    counts: Vec<i64>,
    rows: Vec<Row>,
    /// For each slot, its rows with its factor in each.
    rows_of: Vec<Vec<(usize, i64)>>,
}

fn distance(span: Span, sum: i64) -> i64 {
    span.min.map_or(0, |min| min - sum).max(span.max.map_or(0, |max| sum - max)).max(0)
}

impl Row {
    fn violations(&self) -> i64 {
        let distance = distance(self.span, self.sum).min(i32::MAX.into());
        let pieces = if self.unit == 1 { distance } else { (distance + self.unit - 1) / self.unit };
        BROKEN_ROW * pieces
    }
}

impl<'a> Position<'a> {
    /// The empty board.
    pub fn new(geometry: &'a Geometry, effort: &mut Effort) -> Attempt<Position<'a>> {
        let problem = &*geometry.problem;
        let board = &problem.board;
        require(
            geometry.screened.is_empty() && !board.topology.is_twisted(),
            "some move is not straight",
        )?;
        require(
            problem.objective.tally.is_sum_over_slots(),
            "the objective is no sum over the pieces",
        )?;
        let mut counted: &[CountedAttacks] = &[];
        for kind in problem.kinds() {
            match kind {
                Kind::Peace(_) | Kind::Orbits(_) => {}
                Kind::AttackCounts(counts) => counted = &counts.0,
                Kind::Row(row) if row.tally.is_sum_over_slots() => {}
                _ => {
                    return Err(Halt::declined(
                        "a rule is no count of attacks and no sum over the pieces",
                    ));
                }
            }
        }
        let steps: usize = problem.pieces.iter().map(|piece| piece.step_count()).sum();
        let terms: usize = problem.rows().map(|row| row.tally.area.size(board)).sum();
        let entries = board.positions() * (steps + counted.len()) + terms * problem.pieces.len();
        require(entries <= MAX_ENTRIES, "the tables would be too large")?;
        effort.afford(30 * entries as u64)?;

        let mut rows = Vec::new();
        let mut rows_of = vec![Vec::new(); geometry.slot_count()];
        for row in problem.rows() {
            let mut unit = 1;
            for (slot, factor) in row.tally.slot_factors(geometry) {
                rows_of[slot as usize].push((rows.len(), factor));
                unit = unit.max(factor.abs());
            }
            rows.push(Row { sum: 0, span: row.span, unit });
        }
        Ok(Position {
            geometry,
            violations: rows.iter().map(Row::violations).sum(),
            work: 0,
            occupants: vec![None; board.positions()],
            clashes: vec![0; board.positions()],
            axes: axes(geometry),
            stoppers: if problem.blocking { geometry.all_types() } else { geometry.blockers },
            counted,
            counts: vec![0; board.positions() * counted.len()],
            rows,
            rows_of,
        })
    }

    pub fn is_empty(&self, cell: usize) -> bool {
        self.occupants[cell].is_none()
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.occupants
            .iter()
            .enumerate()
            .filter_map(|(cell, &piece)| self.geometry.slot(piece?, cell))
    }

    /// Whether the piece in a filled `slot` is in a forbidden attack, or is a blocker, which might stop one.
    pub fn is_suspect(&self, slot: Slot) -> bool {
        self.clashes[self.geometry.cell_of(slot)] > 0
            || self.geometry.blockers.contains(self.geometry.piece_of(slot))
    }

    /// A slot of the same type that is some steps along an axis. The way turns round at an edge.
    pub fn slot_in_reach(&self, slot: Slot, random: &mut Rng) -> Option<Slot> {
        let axis = random.choice(&self.axes)?;
        let mut way = random.usize(..2);
        let mut cell = self.geometry.cell_of(slot);
        for _ in 0..random.u32(1..=axis.longest) {
            if axis.next[way][cell] == NOWHERE {
                way = 1 - way;
            }
            if axis.next[way][cell] != NOWHERE {
                cell = axis.next[way][cell] as usize;
            }
        }
        self.geometry.slot(self.geometry.piece_of(slot), cell)
    }

    /// Fills a slot on an empty cell, or empties a filled one.
    pub fn set(&mut self, slot: Slot, is_filled: bool) {
        let sign = if is_filled { 1 } else { -1 };
        let here = Seen {
            cell: self.geometry.cell_of(slot),
            piece: self.geometry.piece_of(slot),
            steps: 0,
        };
        for &(row, factor) in &self.rows_of[slot as usize] {
            let row = &mut self.rows[row];
            self.violations -= row.violations();
            row.sum += sign * factor;
            self.violations += row.violations();
        }
        for count in self.counted.iter().filter(|count| count.piece == here.piece) {
            self.violations += sign * i64::from(count.limits.min);
        }
        self.occupants[here.cell] = None;
        let axes = std::mem::take(&mut self.axes);
        for axis in &axes {
            self.meet_along(axis, here, sign);
        }
        self.work += WORK_PER_AXIS * axes.len() + WORK_PER_ROW * self.rows_of[slot as usize].len();
        self.axes = axes;
        self.occupants[here.cell] = Some(here.piece).filter(|_| is_filled);
    }

    /// Counts the attacks along an `axis` that the piece `here` makes, suffers and stops, with this `sign`.
    fn meet_along(&mut self, axis: &Axis, here: Seen, sign: i64) {
        let nearest = [self.next_seen(axis, 0, here, here), self.next_seen(axis, 1, here, here)];
        for way in 0..2 {
            let mut ahead = nearest[way];
            while let Some(other) = ahead {
                if axis.ranges[way][here.piece.index()] >= other.steps {
                    self.count(here, other, sign);
                }
                let range = axis.ranges[1 - way][other.piece.index()];
                if range >= other.steps {
                    self.count(other, here, sign);
                }
                let mut behind = nearest[1 - way].filter(|_| self.stoppers.contains(here.piece));
                while let Some(hidden) = behind.filter(|hidden| range >= other.steps + hidden.steps)
                {
                    if hidden.cell == other.cell {
                        break;
                    }
                    self.count(other, hidden, -sign);
                    behind = self.next_seen(axis, 1 - way, here, hidden);
                }
                ahead = self.next_seen(axis, way, here, other);
            }
        }
    }

    /// The next piece that is in sight from `here`, after the `last`.
    #[inline(always)]
    fn next_seen(&self, axis: &Axis, way: usize, here: Seen, last: Seen) -> Option<Seen> {
        if last.steps > 0 && self.stoppers.contains(last.piece) {
            return None;
        }
        let mut cell = last.cell;
        for steps in last.steps + 1..=axis.longest {
            cell = axis.next[way][cell] as usize;
            if let Some(piece) = *self.occupants.get(cell).filter(|_| cell != here.cell)? {
                return Some(Seen { cell, piece, steps });
            }
        }
        None
    }

    fn count(&mut self, attacker: Seen, target: Seen, sign: i64) {
        if self.geometry.victims(attacker.piece).contains(target.piece) {
            self.violations += CLASH * sign;
            self.clashes[attacker.cell] += sign;
            self.clashes[target.cell] += sign;
        }
        for (place, rule) in self.counted.iter().enumerate() {
            let (own, other) =
                if rule.role == Role::Attacks { (attacker, target) } else { (target, attacker) };
            if own.piece == rule.piece && rule.others.contains(other.piece) {
                let span =
                    Span { min: Some(rule.limits.min.into()), max: rule.limits.max.map(i64::from) };
                let count = &mut self.counts[own.cell * self.counted.len() + place];
                self.violations += distance(span, *count + sign) - distance(span, *count);
                *count += sign;
            }
        }
    }
}

fn axes(geometry: &Geometry) -> Vec<Axis> {
    let problem = &*geometry.problem;
    let board = &problem.board;
    let mut ranges = BTreeMap::<Step, [Vec<u32>; 2]>::new();
    for id in geometry.in_play.iter() {
        let piece = problem.piece(id);
        let endless = board.positions() as u32;
        let rides = piece.rides.iter().map(|&by| (by, piece.range.unwrap_or(endless).min(endless)));
        for (by, range) in piece.leaps.iter().map(|&by| (by, 1)).chain(rides) {
            let both = ranges
                .entry(by.max(-by))
                .or_insert_with(|| [0, 1].map(|_| vec![0; problem.pieces.len()]));
            let own = &mut both[usize::from(by < -by)][id.index()];
            *own = range.max(*own);
        }
    }
    let next = |by: Step| {
        (0..board.positions())
            .map(|cell| step(board, cell, by).map_or(NOWHERE, |to| to as u32))
            .collect()
    };
    let longest_line = if board.wraps(0) { board.positions() } else { board.longest_side() } as u32;
    let axis = |(by, ranges): (Step, [Vec<u32>; 2])| {
        let longest = ranges.iter().flatten().copied().fold(1, u32::max).min(longest_line);
        Axis { next: [next(by), next(-by)], ranges, longest }
    };
    ranges.into_iter().map(axis).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::control::Control;
    use crate::testing::{lowered, model};

    #[test]
    fn a_board_has_no_violation_just_if_it_is_valid() {
        let random = &mut Rng::with_seed(0);
        for rules in [
            "pieces: {queen: {attacks: {max: 1}}}\nnon_attacking: none",
            "pieces: {rook: {attacked_by: {max: 1}}, blocker: {}}\nnon_attacking: none\nblocking: false",
            "pieces: {pawn: {attacks: 1}, knight: {attacked_by: {max: 1}}}\nnon_attacking: none",
            "pieces: [bishop, black_rook]\nnon_attacking: enemies\nrequire: [pieces <= 1 in each row]",
        ] {
            let geometry = Geometry::new(lowered(&model(&format!("board: 4\n{rules}"))));
            let mut position =
                Position::new(&geometry, &mut Effort::unlimited(&Control::new())).unwrap();
            let mut valid = 0;
            for _ in 0..2_000 {
                let filled = Vec::from_iter(position.slots());
                let slot = random.u32(..geometry.slot_count() as Slot);
                if let Some(&old) = filled.get(random.usize(..6)) {
                    position.set(old, false);
                } else if position.is_empty(geometry.cell_of(slot)) {
                    position.set(slot, true);
                }
                let is_valid =
                    geometry.problem.score(&geometry.placement(position.slots())).is_some();
                assert_eq!(position.violations == 0, is_valid, "{rules}");
                valid += usize::from(is_valid);
            }
            assert!((50..1_950).contains(&valid), "{valid} for {rules}");
        }
    }
}
