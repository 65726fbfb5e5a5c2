//! A bound for every length, from a relaxed model whose frontier repeats.

use super::lengths::{Lengths, refusal};
use crate::effort::{Attempt, Effort};
use crate::error::Result;
use crate::geometry::{Geometry, Span, axes, lines, relax};
use crate::instance::Instance;
use crate::model::{Area, Constraint, Linear, Model, Origin, Relation, Term, whole};
use crate::search::frontier::{self, Periodic, Stretch};

/// The most lines that are swept.
const MAX_LINES: usize = 300;
/// The highest limit on pieces, over the whole strip, that a state keeps count of.
const MAX_CAP: u32 = 16;

/// What is kept of a model.
#[derive(Clone, Copy)]
pub struct Relaxation {
    /// The steps that rides are cut down to, where no attack is needed.
    pub range: u32,
    /// Whether `mixed` and low limits on pieces stay.
    pub keeps_totals: bool,
}

impl Relaxation {
    /// From the cheapest to the tightest.
    pub fn ladder(lengths: &Lengths) -> [Relaxation; 3] {
        let sides = axes::sides(&lengths.long.board);
        let width =
            (0..3).filter(|&axis| axis != lengths.axis).map(|axis| sides[axis] as u32).max();
        let own_ranges = lengths.long.pieces.iter().filter_map(|piece| piece.range);
        let range = own_ranges.filter(|&range| range <= 8).chain(width).fold(3, u32::max);
        [(2, false), (2, true), (range, true)]
            .map(|(range, keeps_totals)| Relaxation { range, keeps_totals })
    }

    /// The relaxed model on a long board, and how much of that stands for an endless one.
    pub fn apply(self, lengths: &Lengths) -> Result<(Model, Stretch)> {
        let mut long = lengths.long.clone();
        self.shorten(&mut long);
        let reach = lengths.longest_reach(&long);
        // A limit must stay in danger of being passed, or the states would forget its count.
        let uncovered = MAX_LINES + 2 * reach + 2 * MAX_CAP as usize + 4;
        let stretch =
            Stretch { axis: lengths.axis, settled: 2 * reach + 2, usable: MAX_LINES, uncovered };
        let mut model = lengths.at(uncovered + reach)?;
        if self.keeps_totals {
            let by_lines = one_rider_to_a_line(&model, lengths.axis);
            model.constraints.extend(by_lines);
        }
        self.shorten(&mut model);
        model.constraints =
            model.constraints.iter().filter_map(|c| self.keep(c, &model, stretch)).collect();
        Ok((model, stretch))
    }

    fn shorten(self, model: &mut Model) {
        relax::drop_attack_counts(model);
        if model.cover.is_none() {
            relax::shorten(model, self.range);
        }
    }

    fn keep(self, constraint: &Constraint, model: &Model, stretch: Stretch) -> Option<Constraint> {
        let (first, last) = axes::extent(&model.board, stretch.axis, &constraint.area)?;
        if first == last {
            // Those at the far end belong to this one length.
            let is_kept = last < stretch.uncovered && relax::is_sum_over_cells(&constraint.sum);
            return is_kept.then(|| constraint.clone());
        }
        if !self.keeps_totals || last - first < MAX_LINES {
            return None;
        }
        match (&constraint.area, Span::allowed(constraint, Term::Types)) {
            (Area::Everywhere, Some(_)) => Some(constraint.clone()),
            _ => relax::cap(constraint, MAX_CAP),
        }
    }
}

/// Where every type rides along the strip and none may be attacked, a line along it holds one piece.
/// That outlasts the shortening of the rides.
fn one_rider_to_a_line(model: &Model, axis: usize) -> Vec<Constraint> {
    let (step, geometry) = (axes::along(axis, 1), Geometry::new(model));
    let all = geometry.addable;
    let all_ride = |step| all.is_subset(geometry.riding(step, None));
    if !(all_ride(step) || all_ride(-step))
        || !all.iter().all(|id| all.is_subset(geometry.victims(id)))
    {
        return Vec::new();
    }
    let at_most_one = |cells: Vec<usize>| Constraint {
        sum: Linear::term_minus(Term::Pieces, whole(1)),
        relation: Relation::AtMost,
        area: Area::Part { name: "a line".into(), cells: cells.into() },
        origin: Origin::Require,
        text: "pieces <= 1".into(),
    };
    lines(&model.board, step, |_| false).into_iter().map(|line| at_most_one(line.cells)).collect()
}

/// The optimum of a relaxed model at every length but 1, where a rule that no board can obey on
/// the second line already shows.
pub fn optima(relaxed: &Model, stretch: Stretch, effort: &mut Effort) -> Attempt<Periodic> {
    let model = relax::without_dominated_types(relaxed.clone());
    // That drops `mixed` too, which is worth more than the types that it saves.
    let model = if model.constraints.len() == relaxed.constraints.len() { &model } else { relaxed };
    let instance = Instance::with_every_slot(model)?;
    let blocked = "`cover` needs rides that other pieces can block, which a strip cannot follow";
    frontier::optima_by_length(instance.relations().map_err(|_| refusal(blocked))?, stretch, effort)
}
