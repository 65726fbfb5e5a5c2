//! Bounds from tilings: no board is better than the best boards of its parts, added up.

mod bands;
pub mod relax;
#[cfg(test)]
mod tests;
mod tile;

use rustc_hash::FxHashMap;

use super::Options;
use super::ledger::{Ledger, NOTHING};
use super::solve::unless_stopped;
use crate::error::Result;
use crate::geometry::Geometry;
use crate::model::{Area, Model, NonAttacking, Term, Terrain, Topology};
use crate::search::frontier::{Effort, axes};
use bands::Bands;
use tile::{Block, LOW_CAP, Tile};

const NAME: &str = "tiling";
/// The steps that rides are cut down to. One step is too weak to be of use.
const RANGES: [u32; 2] = [2, 3];
/// No band with more cells across is within reach.
const THICKEST: i32 = 32;

/// A bound on the score, and the tiles that give it, such as `3 of 12x4`.
#[derive(Clone, Debug)]
pub struct Tiling {
    pub bound: i64,
    pub description: String,
}

/// Tightens the ledger's bound with ever dearer tilings, until it stops or the work is spent.
/// Gives the best tiling, if there was any.
pub fn tighten(ledger: &Ledger, options: &Options) -> Result<Option<Tiling>> {
    let Some(local) = local_model(ledger) else { return Ok(None) };
    let mut search = Search {
        ledger,
        effort: Effort { states: usize::MAX, visits: allowance(&local, options) },
        solved: FxHashMap::default(),
        bands: [0, 1, 2].map(|along| Bands::new(&ledger.model.board, along)),
        best: None,
    };
    unless_stopped(search.run(&local))?;
    Ok(search.best)
}

/// The states that may be visited in all. Other engines settle a small board soon, so it gets few;
/// a large one gets enough for a few bands along it.
fn allowance(model: &Model, options: &Options) -> usize {
    let cells = model.board.positions();
    let visits = (300 * cells).saturating_mul(cells).min(30_000_000 + 200 * cells);
    // With one thread the other engines have to wait for this one.
    if options.thread_count() == 1 { visits / 2 } else { visits }
}

/// The model without the rules that do not survive cutting; `None` if tilings are of no use to it.
fn local_model(ledger: &Ledger) -> Option<Model> {
    let (model, geometry) = (ledger.model, Geometry::new(ledger.model));
    let is_local = |id| (0..3).all(|axis| relax::reach(model.piece(id), axis).is_some());
    // Where every type rides without end, its lines give a far better bound than any tile.
    if !ledger.objective.is_sum_over_slots()
        || !(geometry.addable - geometry.blockers).iter().any(is_local)
    {
        return None;
    }
    let mut local = model.clone();
    relax::drop_attack_counts(&mut local);
    let costs_points = || ledger.objective.slot_scores(&geometry).iter().any(|&score| score < 0);
    local.cover = local.cover.filter(|_| model.piece_ids().all(is_local) && costs_points());
    local.constraints.retain(|constraint| match constraint.area {
        Area::Everywhere => relax::cap(constraint, LOW_CAP).is_some(),
        Area::Part { .. } => relax::is_sum_over_cells(&constraint.sum),
    });
    for id in model.piece_ids() {
        local.pieces[id.index()].addable = geometry.addable.contains(id);
    }
    if !local.expressions().any(|sum| sum.mentions(Term::Weight)) {
        local.board.weights = None;
    }
    (local.cover.is_some() || local.non_attacking != NonAttacking::None).then_some(local)
}

struct Search<'a> {
    ledger: &'a Ledger<'a>,
    effort: Effort,
    /// Each tile's best score, or `NOTHING`.
    solved: FxHashMap<Tile, i64>,
    bands: [Bands<'a>; 3],
    best: Option<Tiling>,
}

/// Ever thicker bands along one axis, under one relaxation.
struct Series<'m> {
    model: &'m Model,
    along: usize,
    stays_joined: bool,
    /// The cells across the last band.
    cells: i32,
    /// The work that it took.
    cost: usize,
}

impl Search<'_> {
    fn run(&mut self, local: &Model) -> Result<()> {
        let shortened = RANGES.map(|range| {
            let mut model = local.clone();
            if model.cover.is_none() {
                relax::shorten(&mut model, range);
            }
            model
        });
        let (board, mut all) = (&local.board, Vec::new());
        for model in &shortened[..if shortened[0] == shortened[1] { 1 } else { 2 }] {
            for along in (0..3).filter(|&axis| axis == 0 || axes::sides(board)[axis] > 1) {
                let joints: &[bool] =
                    if axes::wraps(board, along) { &[false, true] } else { &[false] };
                all.extend(joints.iter().map(|&stays_joined| Series {
                    model,
                    along,
                    stays_joined,
                    cells: 0,
                    cost: 0,
                }));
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
        let (before, mut is_complete) = (self.effort.visits, true);
        for thickness in self.bands[series.along].thicknesses(series.cells) {
            is_complete &= self.solve_bands(series, thickness)?;
            let bands = &self.bands[series.along];
            for tiling in [bands.partition(), bands.mean(thickness)].into_iter().flatten() {
                self.offer(tiling)?;
            }
        }
        series.cost = series.cost.max(before - self.effort.visits);
        Ok(is_complete && series.cells < THICKEST.min(self.bands[series.along].cross_section()))
    }

    /// Tells whether every band of `thickness` has a bound now.
    fn solve_bands(&mut self, series: &Series, thickness: [i32; 2]) -> Result<bool> {
        let (is_uniform, mut last) = (is_uniform(series.model), None);
        for block in self.bands[series.along].blocks(thickness) {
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
        let areas = series.model.constraints.iter().map(|constraint| &constraint.area);
        let areas = areas.chain(series.model.pieces.iter().map(|piece| &piece.only));
        let listed =
            areas.map(|area| if let Area::Part { cells, .. } = area { cells.len() } else { 0 });
        let cutting = block.size.iter().product::<i32>() as usize + listed.sum::<usize>();
        let Some(visits) = self.effort.visits.checked_sub(cutting) else { return Ok(None) };
        self.effort.visits = visits;

        let tile = Tile::new(series.model, block, series.stays_joined);
        if let Some(&known) = self.solved.get(&tile) {
            return Ok(Some(known));
        }
        let Some(best) = tile.optimum(&mut self.effort, &self.ledger.control)? else {
            return Ok(None);
        };
        // The tile's value has the objective's constant in it, and a score leaves that out.
        let score = best.map_or(NOTHING, |value| self.ledger.objective.score(&value));
        self.solved.insert(tile, score);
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
