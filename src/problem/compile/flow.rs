//! Rides that may be cut, as a flow of attack along each line.

use super::{Builder, RowKind, bent};
use crate::kernel::model::PieceSet;
use crate::problem::effort::Attempt;
use crate::problem::geometry::{Line, Riders};
use crate::problem::ilp::Sum;

/// For each cell of `line`, the signal that the ride of one of `riders` arrives there:
/// `arrives[next] = rider on c + (arrives[c] and no rider or cut on c)`.
///
/// On a closed line that flow ends at the seam, and the ride that goes [`across_the_seam`] is added. A limited range
/// needs a flow for each number of steps left. So does a closed line whose riders do not stop the flow, which could come
/// back to the rider that it left.
pub fn arrivals(builder: &mut Builder, riders: &Riders, line: &Line) -> Attempt<Vec<Sum>> {
    let geometry = builder.geometry;
    // Where one of them never reaches another, the flow need not be stopped at each. That is tighter.
    let never_meet = riders.types.is_subset(geometry.riding(riders.step, riders.range))
        && riders.types.iter().all(|piece| {
            riders.types.is_subset(geometry.victims(piece))
                && (geometry.shields(piece) & geometry.in_play).is_subset(riders.cuts)
        });
    let stops = if never_meet { riders.cuts } else { riders.cuts | riders.types };
    let leaving = |builder: &mut Builder, place: usize, arriving: &Sum| {
        let cell = line.cells[place];
        let passing = vec![arriving.clone(), !builder.holds(stops, cell)];
        builder.holds(riders.types, cell) + builder.all(RowKind::Flow, Some(cell), passing)
    };

    let mut arrivals = vec![Sum::default(); line.cells.len()];
    if !(line.closed && never_meet) && line.spanned_by(riders.range) {
        for place in 1..arrivals.len() {
            builder.proceed()?;
            arrivals[place] = leaving(builder, place - 1, &arrivals[place - 1]);
        }
        if line.closed {
            let last = arrivals.len() - 1;
            let crossing = leaving(builder, last, &arrivals[last]);
            for (arriving, around) in
                arrivals.iter_mut().zip(across_the_seam(builder, line, stops, crossing)?)
            {
                *arriving = arriving.clone() + around;
            }
        }
        return Ok(arrivals);
    }
    for _ in 0..line.reach(riders.range) {
        builder.proceed()?;
        let one_step_further = |place| match line.before(place, 1) {
            Some(previous) => leaving(builder, previous, &arrivals[previous]),
            None => Sum::default(),
        };
        arrivals = (0..arrivals.len()).map(one_step_further).collect();
    }
    Ok(arrivals)
}

/// For each cell of a closed `line`, the signal that the ride which is `crossing` its seam arrives there. That ride
/// starts at the last of the `stops`, so it does not come back to its rider where another one follows.
fn across_the_seam(
    builder: &mut Builder,
    line: &Line,
    stops: PieceSet,
    mut crossing: Sum,
) -> Attempt<Vec<Sum>> {
    let mut is_clear_after = vec![Sum::constant(1)];
    for &cell in line.cells[1..].iter().rev() {
        builder.proceed()?;
        let signals =
            vec![is_clear_after[is_clear_after.len() - 1].clone(), !builder.holds(stops, cell)];
        is_clear_after.push(builder.all(RowKind::Flow, Some(cell), signals));
    }
    let mut arrivals = Vec::new();
    for (&cell, is_clear) in line.cells.iter().zip(is_clear_after.into_iter().rev()) {
        let arriving = builder.all(RowKind::Flow, Some(cell), vec![crossing, !is_clear]);
        crossing = builder.all(
            RowKind::Flow,
            Some(cell),
            vec![arriving.clone(), !builder.holds(stops, cell)],
        );
        arrivals.push(arriving);
    }
    Ok(arrivals)
}

/// For each cell `c` of `line`: `arrives[c] + victims on c <= 1`.
pub fn forbid(builder: &mut Builder, riders: &Riders, line: &Line) -> Attempt<()> {
    for (&cell, arriving) in line.cells.iter().zip(arrivals(builder, riders, line)?) {
        if !arriving.is(0) {
            builder.at_most(RowKind::Unreached, arriving + builder.holds(riders.victims, cell), 1);
        }
    }
    Ok(())
}

/// [`forbid`] on every line of `threats[group]`, or rows of their own where that ride bends.
pub fn forbid_everywhere(builder: &mut Builder, threats: &[Riders], group: usize) -> Attempt<()> {
    let riders = &threats[group];
    if builder.geometry.bends(riders.step) {
        return bent::forbid(builder, riders);
    }
    // If they only threaten each other, one direction meets every conflict.
    if riders.victims == riders.types && threats[..group].contains(&riders.reversed()) {
        return Ok(());
    }
    for line in &riders.lines(builder.geometry) {
        forbid(builder, riders, line)?;
    }
    Ok(())
}
