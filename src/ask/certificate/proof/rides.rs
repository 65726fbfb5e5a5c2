//! Limits on the number of riders that may each attack only so many pieces.
//!
//! On a line, each rider but the last attacks some piece. So along j directions with L lines in all, n riders make at
//! least j n - L attacks.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_integer::Integer;

use super::claim::{Lemma, Reason};
use super::writer::{Derivation, Id, Writer};
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::kernel::formula::{FALSE, Formula, Literal, Row};
use crate::kernel::model::Topology;
use crate::kernel::rules::{AttackCount, Role, Rule};
use crate::problem::geometry::{Geometry, Line, lines};

/// What the lemma of one count is derived from.
pub struct Rides {
    most: i64,
    riders: BTreeMap<usize, Rider>,
    /// Those of all the directions that are used.
    lines: Vec<Line>,
}

/// The piece on one cell.
struct Rider {
    is_there: Literal,
    /// Each cell that it may attack, and whether it would.
    attacks: Vec<(usize, Literal)>,
    /// The formula's limit on those, unless it always holds.
    limit: Option<Id>,
}

pub fn find(formula: &Formula, geometry: &Geometry, control: &Control) -> Result<Vec<Arc<Lemma>>> {
    let model = formula.model;
    let mut lemmas = Vec::new();
    let counts = model
        .rules
        .iter()
        .flat_map(|rule| if let Rule::AttackCounts(counts) = rule { &counts.0[..] } else { &[] });
    for count in counts.filter(|count| {
        count.role == Role::Attacks && geometry.in_play.is_subset(count.counted(model))
    }) {
        let Some(most) = count.limits.max.map(i64::from) else { continue };
        let Some((directions, lines)) = best_lines(geometry, count, most) else { continue };
        // A formula gives the gates that it has when it is asked for them again.
        let copy = &mut Formula::new(model, control)?;
        let mut riders = BTreeMap::new();
        for (_, cell) in formula.candidates().into_iter().filter(|one| one.0 == count.piece) {
            let is_there = formula.holds(count.piece, cell);
            let attacks = count.targets(copy, cell)?;
            let row = Row::at_most(most, attacks.iter().map(|one| one.1)).unless(&[!is_there]);
            let limit = formula.circuit.rows.get_index_of(&row).map(|index| index as Id + 1);
            riders.insert(cell, Rider { is_there, attacks, limit });
        }
        let terms = riders.values().map(|rider| (rider.is_there, most - directions));
        let row = Row::new(terms, -(lines.len() as i64));
        lemmas.push(Lemma::new(row, Reason::Rides(Rides { most, riders, lines })));
    }
    Ok(lemmas)
}

/// The number of directions that gives the lowest limit, with their lines. `None` if there is no limit.
fn best_lines(geometry: &Geometry, count: &AttackCount, most: i64) -> Option<(i64, Vec<Line>)> {
    let board = &geometry.problem.board;
    let piece = geometry.problem.piece(count.piece);
    if board.topology != Topology::Plane
        || piece.range.is_some()
        || geometry.problem.has_found_moves
    {
        return None;
    }
    // Rides of different lengths in one direction could attack the same piece.
    let mut by_direction = BTreeMap::new();
    for &step in &piece.rides {
        let by = step.by_axis();
        let length = by[0].gcd(&by[1]).gcd(&by[2]);
        by_direction
            .entry(by.map(|by| by / length))
            .or_insert_with(|| lines(board, step, |_| false));
    }
    let mut directions = Vec::from_iter(by_direction.into_values());
    directions.sort_by_key(Vec::len);
    let limit = |used: usize| {
        directions[..used].iter().map(Vec::len).sum::<usize>() as i64 / (used as i64 - most)
    };
    let used = (most as usize + 1..=directions.len()).min_by_key(|&used| limit(used))?;
    Some((used as i64, directions[..used].concat()))
}

pub fn derive(writer: &mut Writer, rides: &Rides) -> Id {
    writer.comment("A rider attacks some piece along each line on which another rider follows.");
    let mut total = Vec::new();
    // For each cell, whether its rider is followed on each line, and the rows that it then attacks along that line.
    let mut followed = BTreeMap::<usize, (Vec<Literal>, Vec<Id>)>::new();
    for line in &rides.lines {
        let mut is_any_later = FALSE;
        for (place, cell) in line.cells.iter().enumerate().rev() {
            let Some(rider) = rides.riders.get(cell) else { continue };
            let is_followed =
                writer.define(&Row::at_least(2, [rider.is_there, is_any_later])).literal;
            let is_any = writer.define(&Row::clause([rider.is_there, is_any_later])).literal;
            let step = Row::new(
                [(is_any, 1), (is_followed, 1), (rider.is_there, -1), (is_any_later, -1)],
                0,
            );
            total.push(writer.probed(&step, &[rider.is_there]));
            let ahead = rider.attacks.iter().filter(|one| line.cells[place + 1..].contains(&one.0));
            let attack =
                writer.propagated(&Row::clause(ahead.map(|one| one.1).chain([!is_followed])));
            let own = followed.entry(*cell).or_default();
            own.0.push(is_followed);
            own.1.push(attack);
            is_any_later = is_any;
        }
        total.push(writer.propagated(&Row::at_most(1, [is_any_later])));
    }
    for (cell, (ways, attacks)) in followed {
        let rider = &rides.riders[&cell];
        let terms = ways.iter().map(|&way| (way, -1)).chain([(rider.is_there, rides.most)]);
        total.push(writer.by_contradiction(&Row::new(terms, 0), |writer, denial| {
            writer.propagated(&Row::clause([rider.is_there]));
            writer.sum(Derivation::of(attacks.into_iter().chain(rider.limit).chain([denial])));
            writer.propagated(&Row::clause([]));
        }));
    }
    writer.sum(Derivation::of(total))
}
