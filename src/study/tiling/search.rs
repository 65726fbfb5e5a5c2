//! Tries ever thicker bands, always going on with the kind that has been cheapest so far.

use rustc_hash::FxHashMap;

use super::bands::Bands;
use super::overlap::{self, Overlap};
use super::tile::{Block, Tile, listed_cells};
use super::{Tiling, relax};
use crate::control::TABLE_BUDGET;
use crate::error::Result;
use crate::geometry::axes;
use crate::model::{Area, Model, Terrain, Topology};
use crate::search::frontier::Allowance;
use crate::study::ledger::{Ledger, NOTHING};

const NAME: &str = "tiling";
/// The steps that rides are cut down to. One step is too weak to be of use.
const RANGES: [u32; 2] = [2, 3];
/// No band with more cells across is within reach.
const THICKEST: i32 = 32;
/// The most bands along one axis that get a bound.
const MAX_BANDS: usize = 1 << 20;

pub struct Search<'a> {
    ledger: &'a Ledger<'a>,
    allowance: Allowance,
    overlap_allowance: Allowance,
    /// Each tile's best score, or `NOTHING`.
    solved: FxHashMap<Tile, i64>,
    /// The bytes that are left for more of those.
    room: usize,
    bands: [Bands<'a>; 3],
    pub best: Option<Tiling>,
}

/// Ever thicker bands along one axis, under one relaxation.
struct Series<'m> {
    model: &'m Model,
    along: usize,
    stays_joined: bool,
    overlaps: bool,
    /// The cells across the last band.
    cells: i32,
    /// The work that it took, or a guess at that of the first.
    cost: usize,
}

impl<'a> Search<'a> {
    pub fn new(ledger: &'a Ledger, allowances: [usize; 2]) -> Search<'a> {
        let [allowance, overlap_allowance] =
            allowances.map(|visits| Allowance { states: usize::MAX, visits });
        let bands = [0, 1, 2].map(|along| Bands::new(&ledger.model.board, along));
        Search {
            ledger,
            allowance,
            overlap_allowance,
            solved: FxHashMap::default(),
            room: TABLE_BUDGET / 4,
            bands,
            best: None,
        }
    }

    pub fn run(&mut self, local: &Model) -> Result<()> {
        let [near, far] = RANGES.map(|range| {
            let mut model = local.clone();
            if model.cover.is_none() {
                relax::shorten(&mut model, range);
            }
            self.ledger.control.proceed().map(|()| relax::without_dominated_types(model))
        });
        let (near, far) = (near?, far?);
        let mut kinds = vec![(&near, false), (&near, true)];
        kinds.extend((far != near).then_some((&far, false)));
        let (board, mut all) = (&local.board, Vec::new());
        for (model, overlaps) in kinds {
            let cost = if overlaps { 50 * board.positions() * overlap::rounds(model) } else { 0 };
            for along in (0..3).filter(|&axis| axis == 0 || axes::sides(board)[axis] > 1) {
                let joints: &[bool] =
                    if axes::wraps(board, along) { &[false, true] } else { &[false] };
                let series =
                    |&stays_joined| Series { model, along, stays_joined, overlaps, cells: 0, cost };
                all.extend(joints.iter().map(series));
            }
        }
        while let Some(cheapest) = (0..all.len()).min_by_key(|&index| all[index].cost) {
            if !self.thicken(&mut all[cheapest])? {
                all.remove(cheapest);
            }
        }
        Ok(())
    }

    /// Solves the next bands of `series`, and tells whether it can go on.
    fn thicken(&mut self, series: &mut Series) -> Result<bool> {
        series.cells += 1;
        let visits_left =
            |search: &Search| search.allowance.visits + search.overlap_allowance.visits;
        let (before, mut is_complete) = (visits_left(self), true);
        for thickness in self.bands[series.along].thicknesses(series.cells) {
            self.ledger.control.proceed()?;
            if series.overlaps {
                is_complete &= self.price_bands(series, thickness)?;
                continue;
            }
            is_complete &= self.solve_bands(series, thickness)?;
            let bands = &self.bands[series.along];
            for tiling in [bands.partition(), bands.mean(thickness)].into_iter().flatten() {
                self.offer(tiling)?;
            }
        }
        series.cost = series.cost.max(before - visits_left(self));
        Ok(is_complete && series.cells < THICKEST.min(self.bands[series.along].cross_section()))
    }

    /// Offers the bounds of overlapping bands of `thickness`, and tells whether the work allowed it.
    fn price_bands(&mut self, series: &Series, thickness: [i32; 2]) -> Result<bool> {
        let (bands, control) = (&self.bands[series.along], &self.ledger.control);
        let reach = [0, 1, 2].map(|axis| relax::longest_reach(series.model, axis));
        // Cover ties together the pieces on either side of a cell.
        let reach = reach
            .map(|reach| reach.saturating_mul(if series.model.cover.is_some() { 2 } else { 1 }));
        let Some(blocks) = bands.overlapping(thickness, reach) else { return Ok(true) };
        let description =
            format!("{} overlapping of {}, with prices", blocks.len(), bands.name(blocks[0].size));
        let allowance = &mut self.overlap_allowance;
        let Some(mut overlap) =
            Overlap::new(series.model, &blocks, series.stays_joined, allowance, control)?
        else {
            return Ok(false);
        };
        overlap.anneal(control, |bound| {
            self.offer(Tiling { bound, description: description.clone() })
        })?;
        Ok(true)
    }

    /// Tells whether every band of `thickness` has a bound now.
    fn solve_bands(&mut self, series: &Series, thickness: [i32; 2]) -> Result<bool> {
        let (is_uniform, mut last) = (is_uniform(series.model), None);
        let blocks = self.bands[series.along].blocks(thickness);
        if self.bands[series.along].recorded() + blocks.len() > MAX_BANDS {
            return Ok(false);
        }
        for block in blocks {
            if !is_uniform || last.is_none() {
                last = self.solve(series, block)?;
            }
            match last {
                None => return Ok(false),
                Some(NOTHING) => {
                    self.offer(Tiling {
                        bound: NOTHING,
                        description: "a tile with no valid board".into(),
                    })?;
                    return Ok(false);
                }
                Some(bound) => self.bands[series.along].record(block, bound),
            }
        }
        Ok(true)
    }

    /// The block's best score; `None` if that takes too much work.
    fn solve(&mut self, series: &Series, block: Block) -> Result<Option<i64>> {
        self.ledger.control.proceed()?;
        let cutting = block.size.iter().product::<i32>() as usize + listed_cells(series.model);
        let Some(visits) = self.allowance.visits.checked_sub(cutting) else { return Ok(None) };
        self.allowance.visits = visits;

        let tile = Tile::new(series.model, block, series.stays_joined);
        if let Some(&known) = self.solved.get(&tile) {
            return Ok(Some(known));
        }
        let Some(best) = tile.optimum(&mut self.allowance, &self.ledger.control)? else {
            return Ok(None);
        };
        // The tile's value has the objective's constant in it, and a score leaves that out.
        let score = best.map_or(NOTHING, |value| self.ledger.objective.score(&value));
        if let Some(room) = self.room.checked_sub(tile.bytes()) {
            self.room = room;
            self.solved.insert(tile, score);
        }
        Ok(Some(score))
    }

    fn offer(&mut self, tiling: Tiling) -> Result<()> {
        if self.best.as_ref().is_none_or(|best| tiling.bound < best.bound) {
            self.ledger.tighten(tiling.bound, NAME)?;
            self.best = Some(tiling);
        }
        Ok(())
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
