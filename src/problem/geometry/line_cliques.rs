//! Cliques along lines. A clique is a set of slots of which a valid board fills at most one.

use super::{Geometry, Line, Riders, Slot};

/// Riders on a stretch of one line. They are a clique, alone or with any one group of `targets`.
pub struct LineClique {
    pub riders: Vec<Slot>,
    /// For each cell that all of them reach, its other victims; cells with none are left out.
    pub targets: Vec<Vec<Slot>>,
}

/// Cliques that cover every conflict of `threats[group]`, given its reverse's. Each is made when it
/// is asked for. Valid when those riders exclude each other and no cut can be added.
pub fn line_cliques(
    geometry: &Geometry,
    threats: &[Riders],
    group: usize,
) -> impl Iterator<Item = LineClique> {
    let riders = threats[group];
    let reverse = threats.iter().position(|other| *other == riders.reversed());
    // What both directions would give is left to the later one.
    let is_mirrored = reverse.is_some_and(|reverse| reverse > group);
    let on_line = move |line: Line| {
        let is_whole = line.spanned_by(riders.range) && (line.closed || reverse.is_some());
        let whole = (is_whole && !is_mirrored)
            .then(|| stretch(geometry, &riders, &line.cells, &line.cells));
        let places = if is_whole { 0..0 } else { 0..line.cells.len() };
        let windows = places.filter_map(move |place| window(geometry, &riders, &line, place));
        whole.into_iter().chain(windows.filter(move |w| !(is_mirrored && w.targets.is_empty())))
    };
    let lines = riders.lines(geometry).into_iter().filter(|line| line.cells.len() > 1);
    lines.flat_map(on_line).filter(|clique| clique.riders.len() + clique.targets.len().min(1) > 1)
}

fn stretch(geometry: &Geometry, riders: &Riders, cells: &[usize], reached: &[usize]) -> LineClique {
    let others = |&cell: &usize| geometry.slots(riders.victims - riders.types, cell).collect();
    LineClique {
        riders: cells.iter().flat_map(|&cell| geometry.slots(riders.types, cell)).collect(),
        targets: reached.iter().map(others).filter(|slots: &Vec<Slot>| !slots.is_empty()).collect(),
    }
}

/// The riders at `place` on `line`, and within range behind it.
fn window(geometry: &Geometry, riders: &Riders, line: &Line, place: usize) -> Option<LineClique> {
    let reach = line.reach(riders.range);
    let behind = (0..=reach).map_while(|steps| line.before(place, steps));
    let cells: Vec<usize> = behind.map(|place| line.cells[place]).collect();
    let clique = stretch(geometry, riders, &cells, &cells[..1]);
    // A short window with no target lies within the next one.
    (cells.len() > reach || (cells.len() > 1 && !clique.targets.is_empty())).then_some(clique)
}
