//! The ways to fix some blockers, up to symmetry, and the optimum of each.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::BlockerEffect;
use crate::ask::solve::{solve, unless_stopped};
use crate::engines::options::Options;
use crate::kernel::control::{Control, Progress};
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Cell, Model, Number, PieceId, PieceSet, Placed, Terrain};
use crate::problem::geometry::{Geometry, symmetries};
use crate::problem::lower;
use crate::read::blocker_piece;
use crate::run::parallel::try_for_each;

/// The most ways to fix the blockers that are ever tried.
const MAX_WAYS: u64 = 1_000_000_000;

/// Every optimum that occurs for one number of blockers.
pub struct Survey {
    /// By optimum, with `None` for infeasible.
    pub outcomes: BTreeMap<Option<Number>, BlockerEffect>,
    pub complete: bool,
}

/// A model to which blockers are added. The solver adds none of its own.
pub struct Layouts {
    /// It has a blocker type.
    pub model: Model,
    blocker: PieceId,
    /// The free cells that hold no placed piece.
    pub cells: Vec<Cell>,
    /// For each symmetry but the identity, where it takes each of `cells`, by place in that list.
    /// There are none if that is too large a table.
    images: Vec<Vec<u32>>,
}

impl Layouts {
    pub fn new(model: &Model, control: &Control) -> Result<Layouts> {
        let mut model = model.clone();
        let listed = model.types_where(|piece| piece.blocker).iter().next();
        if listed.is_none() && model.pieces.len() == PieceSet::CAPACITY {
            return Err(Error::input(
                "the model has no room for a blocker type",
                "list fewer types",
            ));
        }
        let blocker = listed.unwrap_or_else(|| {
            model.pieces.push(blocker_piece());
            PieceId::new(model.pieces.len() - 1)
        });
        // A symmetry must keep what attacks what past a blocker, wherever that is fixed.
        let mut free = model.clone();
        free.pieces[blocker.index()].addable = true;
        model.pieces[blocker.index()].addable = false;

        let board = &model.board;
        let is_open = |&cell: &Cell| {
            board.terrain_at(cell) == Terrain::Free && model.placed.at(cell).is_none()
        };
        let cells: Vec<Cell> =
            board.cell_indices().map(|index| board.cell(index)).filter(is_open).collect();
        let group = symmetries(&Geometry::new(lower(&free)?), control)?;
        let mut places = vec![0; board.positions()];
        for (place, &cell) in (0..).zip(&cells) {
            places[board.index(cell)] = place;
        }
        let mut images = Vec::new();
        for symmetry in group.iter().flatten().skip(1) {
            control.proceed()?;
            let image = |&cell: &Cell| places[symmetry.cell(board, board.index(cell))];
            images.push(cells.iter().map(image).collect());
        }
        Ok(Layouts { model, blocker, cells, images })
    }

    /// An error unless `count` blockers fit, in few enough ways to try.
    pub fn check_fit(&self, count: usize) -> Result<()> {
        let cause = if count > self.cells.len() {
            format!("{count} blockers do not fit on {} free cells", self.cells.len())
        } else if self.ways(count) > MAX_WAYS {
            format!("there are more than {MAX_WAYS} ways to fix {count} blockers")
        } else {
            return Ok(());
        };
        Err(Error::input(cause, "ask for fewer blockers"))
    }

    /// The number of ways to fix `count` blockers, or some number above [`MAX_WAYS`].
    pub fn ways(&self, count: usize) -> u64 {
        let cells = self.cells.len() as u64;
        let chosen = (count as u64).min(cells - count as u64);
        (0..chosen)
            .fold(1, |ways, k| if ways > MAX_WAYS { ways } else { ways * (cells - k) / (k + 1) })
    }

    /// Solves one way of each class to fix `count` blockers, until one gives the `target`.
    pub fn survey(
        &self,
        count: usize,
        options: &Options,
        target: Option<&Number>,
    ) -> Result<Survey> {
        self.check_fit(count)?;
        let all_ways = self.ways(count);
        let part = if all_ways == 1 { options.clone() } else { options.for_part() };
        let part = Options { cross_check: false, ..part.silent() };
        let outcomes: Mutex<BTreeMap<Option<Number>, BlockerEffect>> = Mutex::default();
        let solved = AtomicU64::new(0);
        let solve_class = |chosen: Vec<usize>| {
            part.control.proceed()?;
            let Some(ways) = self.class_size(&chosen) else { return Ok(()) };
            let outcome = self.solve_with(&chosen, ways, &part)?;
            let value = outcome.value().cloned();
            if target.is_some() && value.as_ref() == target {
                part.control.cancel();
            }
            let mut outcomes = outcomes.lock().unwrap_or_else(PoisonError::into_inner);
            let known = outcomes
                .entry(value)
                .or_insert_with(|| BlockerEffect { ways: 0, ..outcome.clone() });
            let ways_so_far = known.ways + ways;
            if outcome.blockers < known.blockers {
                *known = outcome;
            }
            known.ways = ways_so_far;
            let solved = solved.fetch_add(ways, Ordering::Relaxed) + ways;
            options.control.report(Progress::Share(solved as f64 / all_ways as f64));
            Ok(())
        };
        let choices = combinations(self.cells.len(), count);
        unless_stopped(try_for_each(options.thread_count(), choices, solve_class))?;
        let outcomes = outcomes.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Survey { outcomes, complete: solved.into_inner() == all_ways })
    }

    /// The other ways in the class of `chosen`, with repeats, each in rising order.
    pub fn images_of(&self, chosen: &[usize]) -> impl Iterator<Item = Vec<usize>> {
        self.images.iter().map(|images| {
            let mut image: Vec<usize> =
                chosen.iter().map(|&place| images[place] as usize).collect();
            image.sort_unstable();
            image
        })
    }

    /// The number of ways in `chosen`'s class, if it is the first of them.
    pub fn class_size(&self, chosen: &[usize]) -> Option<u64> {
        let mut stabiliser = 1;
        for image in self.images_of(chosen) {
            if image[..] < *chosen {
                return None;
            }
            stabiliser += usize::from(image == chosen);
        }
        Some(((1 + self.images.len()) / stabiliser) as u64)
    }

    pub fn solve_with(
        &self,
        chosen: &[usize],
        ways: u64,
        options: &Options,
    ) -> Result<BlockerEffect> {
        let blockers: Vec<Cell> = chosen.iter().map(|&place| self.cells[place]).collect();
        let added = blockers.iter().map(|&cell| Placed::new(cell, self.blocker));
        let placed = self.model.placed.pieces().iter().copied().chain(added).collect();
        let solution = solve(&Model { placed, ..self.model.clone() }, options)?;
        if !solution.status.is_proven() {
            return Err(Error::Stopped);
        }
        Ok(BlockerEffect { ways, blockers, board: solution.board })
    }
}

/// Every rising list of `count` numbers below `limit`, in dictionary order.
fn combinations(limit: usize, count: usize) -> impl Iterator<Item = Vec<usize>> + Send {
    std::iter::successors(Some((0..count).collect()), move |chosen: &Vec<usize>| {
        let moved = (0..count).rfind(|&place| chosen[place] < limit - count + place)?;
        Some(chosen[..moved].iter().copied().chain(chosen[moved] + 1..).take(count).collect())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ask::separate::separate;
    use crate::testing::{brute_force, model};

    /// Round a cylinder, a ride to the right and its mirror image attack the same cells, until a
    /// blocker stands in the way.
    #[test]
    fn ways_are_alike_only_if_they_are_so_past_their_blockers() {
        let text = |blocker: &str| {
            format!(
                "board: {{size: [1, 5], topology: cylinder, weights: [[5, 1, 0, 0, 1]]{blocker}}}\n\
                 pieces: {{lance: {{ride: [[0, 1]], directed: true}}}}\n\
                 non_attacking: none\ncover: empty\nminimize: weight"
            )
        };
        let mut expected = BTreeMap::new();
        for column in 1..=5 {
            let optimum = brute_force::optimum(&model(&text(&format!(
                ", place: {{blocker: [[1, {column}]]}}"
            ))));
            *expected.entry(optimum).or_insert(0) += 1;
        }
        let found = separate(&model(&text("")), 1, &Options::default()).unwrap().outcomes;
        assert_eq!(
            BTreeMap::from_iter(found.iter().map(|one| (one.value().cloned(), one.ways))),
            expected
        );
    }
}
