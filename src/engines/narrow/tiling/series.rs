//! Tries ever thicker bands, always going on with the kind that has been cheapest so far.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Tiling;
use super::bands::Bands;
use super::join::join;
use super::overlap::{self, Overlap};
use super::relaxed::Relaxed;
use super::tile::{Tile, listed_cells};
use crate::engines::team::Task;
use crate::kernel::control::{Control, TABLE_BUDGET};
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Area, Terrain, Topology};
use crate::problem::Problem;
use crate::problem::cut::{Block, Cut};
use crate::problem::dominated::without_dominated_types;
use crate::problem::effort::{Attempt, Effort, Halt, if_possible, require};
use crate::problem::instance::NOTHING;
use crate::run::grounds::Ground;
use crate::search::frontier::WORK_PER_STATE;

/// The steps that rides are cut down to. One step is too weak to be of use.
pub const RANGES: [u32; 2] = [2, 3];
/// No band with more cells across is within reach.
const THICKEST: i32 = 32;
/// The most bands along one axis that get a bound.
const MAX_BANDS: usize = 1 << 20;

/// Bands are joined only if their bound is at most so far above the one that is known, and with at most so many times
/// the work of their prices.
const MAX_SPARE: i64 = 1;
const JOINING: u64 = 2;

pub struct Tilings<'a> {
    task: Task<'a>,
    series: Vec<Series>,
    /// The work that is left for bands side by side, and for overlapping ones.
    work_left: [u64; 2],
    /// Each tile's best score, or `NOTHING`.
    solved: FxHashMap<Tile, i64>,
    /// The bytes that are left for more of those.
    room: usize,
    bands: [Bands; 3],
}

/// Ever thicker bands along one axis, under one relaxation.
#[derive(Clone)]
struct Series {
    relaxed: Arc<Relaxed>,
    along: usize,
    stays_joined: bool,
    overlaps: bool,
    /// The cells across the next band, and the least work that it is expected to take.
    cells: i32,
    cost: u64,
}

impl Series {
    /// The series with the least is next. Overlapping bands give far better bounds for their cost.
    fn delay(&self) -> u64 {
        if self.overlaps { self.cost / 8 } else { self.cost }
    }
}

impl<'a> Tilings<'a> {
    pub fn work(&mut self, effort: &mut Effort) -> Attempt<()> {
        while let Some(next) =
            (0..self.series.len()).min_by_key(|&index| self.series[index].delay())
        {
            let mut series = self.series[next].clone();
            let before = effort.spent();
            let kind = usize::from(series.overlaps);
            if series.cost > self.work_left[kind] {
                self.series.remove(next);
                continue;
            }
            effort.admit(series.cost).map_err(|_| Halt::OutOfWork { needs: series.cost })?;
            let ending = self.thicken(&series, effort);
            let spent = effort.spent() - before;
            self.work_left[kind] = self.work_left[kind].saturating_sub(spent);
            let thickest = THICKEST.min(self.bands[series.along].cross_section());
            match ending {
                Ok(()) if series.cells < thickest => {
                    series.cells += 1;
                    series.cost = series.cost.max(spent);
                }
                Err(Halt::OutOfWork { needs }) => {
                    series.cost = 2 * (needs.max(effort.limit) - before)
                }
                Ok(()) | Err(Halt::Declined(_)) => series.cost = u64::MAX,
                Err(halt) => return Err(halt),
            }
            self.series[next] = series;
        }
        Ok(())
    }

    /// Bands lie side by side or overlap, for each of `overlapping`.
    pub fn new(
        task: Task<'a>,
        local: Problem,
        overlapping: impl IntoIterator<Item = bool>,
        control: &Control,
    ) -> Result<Tilings<'a>> {
        let may_drop_types = task.may_use(Ground::DOMINATED_TYPES);
        let mut kinds: Vec<(Arc<Relaxed>, bool)> = Vec::new();
        for overlaps in overlapping {
            for &range in if overlaps { &RANGES[..1] } else { &RANGES } {
                let relax = if overlaps { Relaxed::for_prices } else { Relaxed::new };
                let kind = (Arc::new(relax(local.clone(), range, may_drop_types)), overlaps);
                if !kinds.contains(&kind) {
                    kinds.push(kind);
                }
                control.proceed()?;
            }
        }
        let board = Arc::new(local.board.clone());
        let cells = board.positions() as u64;
        let mut series = Vec::new();
        for (relaxed, overlaps) in kinds {
            let cost =
                u64::from(overlaps) * 10 * WORK_PER_STATE * cells * overlap::rounds(&local) as u64;
            for along in (0..3).filter(|&axis| axis == 0 || board.sides()[axis] > 1) {
                let cut = Series {
                    relaxed: relaxed.clone(),
                    along,
                    stays_joined: false,
                    overlaps,
                    cells: 1,
                    cost,
                };
                let joined = Series { stays_joined: true, ..cut.clone() };
                series.push(cut);
                if board.wraps(along) {
                    series.push(joined);
                }
            }
        }
        // Other engines settle a small board soon. A large one gets enough for a few bands along it.
        // Counts of attacks make each state cost more, and leave the other engines little to go on.
        let work_per_state = WORK_PER_STATE * if local.counts_attacks() { 16 } else { 2 };
        let work_left =
            [(300, 30_000_000 + 200 * cells), (1000, 200_000_000)].map(|(factor, most)| {
                work_per_state * (factor * cells).saturating_mul(cells.max(100)).min(most)
            });
        let solved = FxHashMap::default();
        let room = TABLE_BUDGET / 4;
        let bands = [0, 1, 2].map(|along| Bands::new(board.clone(), along));
        Ok(Tilings { task, series, work_left, solved, room, bands })
    }

    /// Posts the bounds from the next bands of `series`.
    fn thicken(&mut self, series: &Series, effort: &mut Effort) -> Attempt<()> {
        for thickness in self.bands[series.along].thicknesses(series.cells) {
            if series.overlaps {
                self.price(series, thickness, effort)?;
                continue;
            }
            let ending = self.bound(series, thickness, effort);
            let bands = &self.bands[series.along];
            let tilings = bands.partition().into_iter().chain(bands.mean(thickness));
            for tiling in tilings {
                self.offer(tiling)?;
            }
            ending?;
        }
        Ok(())
    }

    /// Posts the bounds from overlapping bands of `thickness`.
    fn price(&mut self, series: &Series, thickness: [i32; 2], effort: &mut Effort) -> Attempt<()> {
        let Series { relaxed, along, stays_joined, .. } = series;
        let bands = &self.bands[*along];
        let Some(blocks) = bands.overlapping(thickness, relaxed.overlap()) else { return Ok(()) };
        let name =
            format!("{} overlapping of {}, with prices", blocks.len(), bands.name(blocks[0].size));
        let may_close_slots = self.task.may_use(Ground::CLOSED_SLOTS);
        let mut overlap =
            Overlap::new(&relaxed.problem, &blocks, *stays_joined, may_close_slots, effort)?;
        overlap.anneal(effort.control, |bound| {
            self.offer(Tiling { bound, description: name.clone() })
        })?;

        if overlap.bound() <= self.task.ledger.bound().saturating_add(MAX_SPARE) {
            let offer =
                |bound| Ok(self.offer(Tiling { bound, description: format!("{name}, joined") })?);
            let mut own = Effort::new(JOINING * overlap.cost, effort.control);
            if_possible(join(self.task, relaxed, &overlap, *along, &mut own, offer))?;
            effort.charge(own.spent() as usize)?;
        }
        Ok(())
    }

    /// Gives every band of `thickness` a bound.
    fn bound(&mut self, series: &Series, thickness: [i32; 2], effort: &mut Effort) -> Attempt<()> {
        let is_uniform = is_uniform(&series.relaxed.problem);
        let mut last = None;
        let blocks = self.bands[series.along].blocks(thickness);
        require(self.bands[series.along].recorded() + blocks.len() <= MAX_BANDS, "too many bands")?;
        for block in blocks {
            let bound = match last {
                Some(bound) if is_uniform => bound,
                _ => *last.insert(self.solve(series, block, effort)?),
            };
            if bound == NOTHING {
                self.offer(Tiling { bound, description: "a tile with no valid board".into() })?;
                return Err(Error::Stopped.into());
            }
            self.bands[series.along].record(block, bound);
        }
        Ok(())
    }

    /// The block's best score.
    fn solve(&mut self, series: &Series, block: Block, effort: &mut Effort) -> Attempt<i64> {
        let cutting =
            block.size.iter().product::<i32>() as usize + listed_cells(&series.relaxed.problem);
        effort.afford(WORK_PER_STATE * cutting as u64)?;
        let mut problem = series.relaxed.problem.within(&Cut::block(
            &series.relaxed.problem,
            block,
            series.stays_joined,
        ));
        if self.task.may_use(Ground::DOMINATED_TYPES) {
            problem = without_dominated_types(problem);
        }
        let tile = Tile {
            problem: Arc::new(problem),
            may_close_slots: self.task.may_use(Ground::CLOSED_SLOTS),
        };
        if let Some(&known) = self.solved.get(&tile) {
            return Ok(known);
        }
        let score = tile.best_score(effort)?.unwrap_or(NOTHING);
        if let Some(room) = self.room.checked_sub(tile.bytes()) {
            self.room = room;
            self.solved.insert(tile, score);
        }
        Ok(score)
    }

    fn offer(&self, Tiling { bound, description }: Tiling) -> Result<()> {
        if bound < self.task.ledger.bound() {
            let value = || format!("the bound is {}", self.task.instance.objective.value(bound));
            let claim = if bound == NOTHING { "no board is valid".into() } else { value() };
            self.task
                .ledger
                .original()
                .control
                .remark(|| format!("tiling by {description}: {claim}"));
        }
        self.task.tighten(bound)
    }
}

/// Whether a block's tile is the same wherever the block lies.
fn is_uniform(problem: &Problem) -> bool {
    let board = &problem.board;
    board.terrain.iter().all(|&terrain| terrain == Terrain::Free)
        && problem.placed.pieces().is_empty()
        // A cell at an edge of the board needs cover, and one at a cut does not.
        && (problem.cover().is_none() || board.topology == Topology::Torus)
        && problem.areas.iter().all(|area| *area == Area::Everywhere)
        && problem.objective.tally.is_uniform()
        && problem.kinds().all(|kind| kind.behaviour().is_uniform())
}
