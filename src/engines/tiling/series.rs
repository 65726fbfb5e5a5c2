//! Tries ever thicker bands, always going on with the kind that has been cheapest so far.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bands::Bands;
use super::overlap::{self, Overlap};
use super::tile::{Block, Tile, listed_cells};
use super::{Tiling, longest_reach};
use crate::control::{Control, TABLE_BUDGET};
use crate::effort::{Attempt, Effort, Halt, require};
use crate::error::{Error, Result};
use crate::geometry::{axes, counts_attacks, relax};
use crate::instance::NOTHING;
use crate::model::{Area, Model, Terrain, Topology};
use crate::portfolio::Task;
use crate::search::frontier::WORK_PER_STATE;

/// The steps that rides are cut down to. One step is too weak to be of use.
const RANGES: [u32; 2] = [2, 3];
/// No band with more cells across is within reach.
const THICKEST: i32 = 32;
/// The most bands along one axis that get a bound.
const MAX_BANDS: usize = 1 << 20;

pub struct Tilings<'a> {
    task: Task<'a>,
    series: Vec<Series>,
    /// The work that is left for bands side by side, and for overlapping ones.
    work_left: [u64; 2],
    /// Each tile's best score, or `NOTHING`.
    solved: FxHashMap<Tile, i64>,
    /// The bytes that are left for more of those.
    room: usize,
    bands: [Bands<'a>; 3],
}

/// Ever thicker bands along one axis, under one relaxation.
#[derive(Clone)]
struct Series {
    model: Arc<Model>,
    along: usize,
    stays_joined: bool,
    overlaps: bool,
    /// The cells across the next band, and the least work that it is expected to take.
    cells: i32,
    cost: u64,
}

impl<'a> Tilings<'a> {
    pub fn work(&mut self, effort: &mut Effort) -> Attempt<()> {
        while let Some(next) = (0..self.series.len()).min_by_key(|&index| self.series[index].cost) {
            let (mut series, before) = (self.series[next].clone(), effort.spent());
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
                    (series.cells, series.cost) = (series.cells + 1, series.cost.max(spent))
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
        local: Model,
        overlapping: impl IntoIterator<Item = bool>,
        control: &Control,
    ) -> Result<Tilings<'a>> {
        let [near, far] = RANGES.map(|range| {
            let mut model = local.clone();
            if model.cover.is_none() {
                relax::shorten(&mut model, range);
            }
            if task.options.drops_dominated_types {
                model = relax::without_dominated_types(model);
            }
            control.proceed().map(|()| Arc::new(model))
        });
        let (near, far, board) = (near?, far?, &task.instance.model().board);
        let mut kinds: Vec<_> = overlapping.into_iter().map(|overlaps| (&near, overlaps)).collect();
        kinds.extend((far != near && !kinds[0].1).then_some((&far, false)));
        let (cells, mut series) = (board.positions() as u64, Vec::new());
        for (model, overlaps) in kinds {
            let cost =
                u64::from(overlaps) * 50 * WORK_PER_STATE * cells * overlap::rounds(model) as u64;
            for along in (0..3).filter(|&axis| axis == 0 || axes::sides(board)[axis] > 1) {
                let (model, cells) = (model.clone(), 1);
                let cut = Series { model, along, stays_joined: false, overlaps, cells, cost };
                let joined = Series { stays_joined: true, ..cut.clone() };
                series.extend([cut].into_iter().chain(axes::wraps(board, along).then_some(joined)));
            }
        }
        // Other engines settle a small board soon. A large one gets enough for a few bands along it.
        // Counts of attacks make each state cost more, and leave the other engines little to go on.
        let work_per_state = WORK_PER_STATE * if counts_attacks(&local) { 16 } else { 2 };
        let work_left =
            [(300, 30_000_000 + 200 * cells), (1000, 200_000_000)].map(|(factor, most)| {
                work_per_state * (factor * cells).saturating_mul(cells.max(100)).min(most)
            });
        let (solved, room) = (FxHashMap::default(), TABLE_BUDGET / 4);
        let bands = [0, 1, 2].map(|along| Bands::new(board, along));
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
            tilings.into_iter().try_for_each(|tiling| self.offer(tiling))?;
            ending?;
        }
        Ok(())
    }

    /// Posts the bounds from overlapping bands of `thickness`.
    fn price(&self, series: &Series, thickness: [i32; 2], effort: &mut Effort) -> Attempt<()> {
        let bands = &self.bands[series.along];
        // Cover ties together the pieces on either side of a cell.
        let times = if series.model.cover.is_some() { 2 } else { 1 };
        let reach = [0, 1, 2].map(|axis| longest_reach(&series.model, axis).saturating_mul(times));
        let Some(blocks) = bands.overlapping(thickness, reach) else { return Ok(()) };
        let description =
            format!("{} overlapping of {}, with prices", blocks.len(), bands.name(blocks[0].size));
        let mut overlap = Overlap::new(&series.model, &blocks, series.stays_joined, effort)?;
        let offer = |bound| self.offer(Tiling { bound, description: description.clone() });
        Ok(overlap.anneal(effort.control, offer)?)
    }

    /// Gives every band of `thickness` a bound.
    fn bound(&mut self, series: &Series, thickness: [i32; 2], effort: &mut Effort) -> Attempt<()> {
        let (is_uniform, mut last) = (is_uniform(&series.model), None);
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
        let cutting = block.size.iter().product::<i32>() as usize + listed_cells(&series.model);
        effort.afford(WORK_PER_STATE * cutting as u64)?;
        let (mut tile, _) = Tile::new(&series.model, block, series.stays_joined);
        if self.task.options.drops_dominated_types {
            tile = tile.without_dominated_types();
        }
        if let Some(&known) = self.solved.get(&tile) {
            return Ok(known);
        }
        // The tile's value has the objective's constant in it, and a score leaves that out.
        let score =
            tile.optimum(effort)?.map_or(NOTHING, |best| self.task.instance.objective.score(&best));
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
fn is_uniform(model: &Model) -> bool {
    let board = &model.board;
    board.terrain.iter().all(|&terrain| terrain == Terrain::Free)
        && board.weights.is_none()
        && model.placed.pieces().is_empty()
        && (model.cover.is_none() || board.topology == Topology::Torus)
        && model.pieces.iter().all(|piece| piece.only == Area::Everywhere)
        && model.constraints.iter().all(|constraint| constraint.area == Area::Everywhere)
}
