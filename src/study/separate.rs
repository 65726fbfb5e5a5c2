//! How fixed blockers move a model's optimum.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::Options;
use super::solve::{Status, solve, unless_stopped};
use crate::check::Verified;
use crate::control::{Control, Progress, TABLE_BUDGET};
use crate::error::{Error, Result};
use crate::geometry::{Geometry, symmetries};
use crate::model::{Cell, Model, Number, PieceId, PieceSet, Placed, Terrain};
use crate::spec::blocker_piece;

/// The most ways to fix the blockers that are ever tried.
const MAX_WAYS: u64 = 1_000_000_000;
/// With no stated maximum, a target is sought while the blockers have no more ways than this.
const DEFAULT_WAYS: u64 = 100_000;

/// One optimum that some ways of fixing the blockers give.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub ways: u64,
    /// The first of those ways.
    pub blockers: Vec<Cell>,
    /// An optimal board for it; `None` if there is no valid one.
    pub board: Option<Verified>,
}

/// Every optimum that occurs for one number of blockers.
pub struct Survey {
    /// By optimum, with `None` for infeasible.
    pub outcomes: BTreeMap<Option<Number>, Outcome>,
    /// If not, some ways were not solved.
    pub complete: bool,
}

/// The search for the fewest blockers that give one optimum.
pub struct Fewest {
    /// `Infeasible` if every number of blockers is excluded.
    pub status: Status,
    pub found: Option<Outcome>,
    /// Every number of blockers below this is excluded.
    pub excluded_below: usize,
    pub stopped: bool,
}

/// A model to which blockers are added. The solver adds none of its own.
pub struct Separation {
    /// It has a blocker type, so it names the pieces of every board found.
    pub model: Model,
    blocker: PieceId,
    /// The free cells that hold no placed piece.
    cells: Vec<Cell>,
    /// For each symmetry but the identity, where it takes each of `cells`, by place in that list.
    /// There are none if that is too large a table.
    images: Vec<Vec<u32>>,
}

impl Separation {
    pub fn new(model: &Model, control: &Control) -> Result<Separation> {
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
        model.pieces[blocker.index()].addable = false;

        let board = &model.board;
        let is_open = |&cell: &Cell| {
            board.terrain_at(cell) == Terrain::Free && model.placed.at(cell).is_none()
        };
        let cells: Vec<Cell> =
            board.cell_indices().map(|index| board.cell(index)).filter(is_open).collect();
        let most_images = TABLE_BUDGET / 2 / size_of::<u32>();
        let group = symmetries(&Geometry::new(&model), most_images, control)?;
        let mut places = vec![0; board.positions()];
        (0..).zip(&cells).for_each(|(place, &cell)| places[board.index(cell)] = place);
        let mut images = Vec::new();
        for symmetry in group.iter().flatten().skip(1) {
            control.proceed()?;
            let image = |&cell: &Cell| places[symmetry.cell(board, board.index(cell))];
            images.push(cells.iter().map(image).collect());
        }
        Ok(Separation { model, blocker, cells, images })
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

    /// Solves one way of each class to fix `count` blockers.
    pub fn survey(&self, count: usize, options: &Options) -> Result<Survey> {
        self.survey_until(count, options, None)
    }

    /// The fewest blockers, up to `most`, that make the optimum exactly `target`.
    /// The optimum is not monotone in their number, so each number is tried in turn.
    pub fn fewest(
        &self,
        target: &Number,
        most: Option<usize>,
        options: &Options,
    ) -> Result<Fewest> {
        let is_tried =
            |&count: &usize| most.map_or(self.ways(count) <= DEFAULT_WAYS, |most| count <= most);
        let mut answer =
            Fewest { status: Status::Unknown, found: None, excluded_below: 0, stopped: false };
        for count in (0..=self.cells.len()).take_while(is_tried) {
            let mut survey = self.survey_until(count, options, Some(target))?;
            if let Some(found) = survey.outcomes.remove(&Some(target.clone())) {
                return Ok(Fewest { status: Status::Optimal, found: Some(found), ..answer });
            }
            if !survey.complete {
                return Ok(Fewest { stopped: true, ..answer });
            }
            answer.excluded_below = count + 1;
        }
        if answer.excluded_below > self.cells.len() {
            answer.status = Status::Infeasible;
        }
        Ok(answer)
    }

    /// The number of ways to fix `count` blockers, or some number above [`MAX_WAYS`].
    fn ways(&self, count: usize) -> u64 {
        let cells = self.cells.len() as u64;
        let chosen = (count as u64).min(cells - count as u64);
        (0..chosen)
            .fold(1, |ways, k| if ways > MAX_WAYS { ways } else { ways * (cells - k) / (k + 1) })
    }

    fn survey_until(
        &self,
        count: usize,
        options: &Options,
        target: Option<&Number>,
    ) -> Result<Survey> {
        self.check_fit(count)?;
        let all_ways = self.ways(count);
        let part = if all_ways == 1 { options.clone() } else { options.for_part() };
        let part = Options { control: part.control.split(), ..part };
        let outcomes: Mutex<BTreeMap<Option<Number>, Outcome>> = Mutex::default();
        let solved = AtomicU64::new(0);
        let solve_class = |chosen: Vec<usize>| {
            part.control.proceed()?;
            let Some(ways) = self.class_size(&chosen) else { return Ok(()) };
            let outcome = self.solve_with(&chosen, ways, &part)?;
            let value = outcome.board.as_ref().map(|board| board.value().clone());
            if target.is_some() && value.as_ref() == target {
                part.control.cancel();
            }
            let mut outcomes = outcomes.lock().unwrap_or_else(PoisonError::into_inner);
            let known =
                outcomes.entry(value).or_insert_with(|| Outcome { ways: 0, ..outcome.clone() });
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
        unless_stopped(
            options.thread_pool()?.install(|| choices.par_bridge().try_for_each(solve_class)),
        )?;
        let outcomes = outcomes.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Survey { outcomes, complete: solved.into_inner() == all_ways })
    }

    /// The number of ways in `chosen`'s class, if it is the first of them.
    fn class_size(&self, chosen: &[usize]) -> Option<u64> {
        let mut stabiliser = 1;
        for images in &self.images {
            let mut image: Vec<usize> =
                chosen.iter().map(|&place| images[place] as usize).collect();
            image.sort_unstable();
            if image[..] < *chosen {
                return None;
            }
            stabiliser += usize::from(image == chosen);
        }
        Some(((1 + self.images.len()) / stabiliser) as u64)
    }

    fn solve_with(&self, chosen: &[usize], ways: u64, options: &Options) -> Result<Outcome> {
        let blockers: Vec<Cell> = chosen.iter().map(|&place| self.cells[place]).collect();
        let added = blockers.iter().map(|&cell| Placed { cell, piece: self.blocker });
        let placed = self.model.placed.pieces().iter().copied().chain(added).collect();
        let solution = solve(&Model { placed, ..self.model.clone() }, options)?;
        if !solution.status.is_proven() {
            return Err(Error::Stopped);
        }
        Ok(Outcome { ways, blockers, board: solution.board })
    }
}

/// Every rising list of `count` numbers below `limit`, in dictionary order.
fn combinations(limit: usize, count: usize) -> impl Iterator<Item = Vec<usize>> + Send {
    std::iter::successors(Some((0..count).collect()), move |chosen: &Vec<usize>| {
        let moved = (0..count).rfind(|&place| chosen[place] < limit - count + place)?;
        Some(chosen[..moved].iter().copied().chain(chosen[moved] + 1..).take(count).collect())
    })
}
