//! Bands that overlap, each with its own price for each slot: a Lagrangian decomposition.
//!
//! If a slot's prices add up to at least its score, then the dearest boards of the bands add up to
//! a bound, whatever the prices are. Good ones make the bands agree where they overlap. They are
//! found in floating point, by evening out the odds that the bands give each slot, at an ever lower
//! temperature. The bound is then worked out in whole numbers.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::tile::Tile;
use crate::kernel::control::{Control, TABLE_BUDGET};
use crate::kernel::error::Result;
use crate::problem::Problem;
use crate::problem::cut::{Block, Cut};
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::geometry::{Geometry, Slot};
use crate::search::frontier::{Diagram, Layer, Piece};

/// Temperatures and prices are in units of the largest score.
const FIRST_TEMPERATURE: f64 = 0.15;
/// Over the board's longest side, this is the last temperature.
const COLD: f64 = 0.4;
const MAX_PRICE: f64 = 16.0;
/// The share of a disagreement that a price moves by. A half would settle it; more spreads it faster.
const PACE: f64 = 0.9;
/// Whole prices are multiples of this part of a point.
pub const SCALE: i64 = 1 << 12;
/// With scores up to this, no sum of whole prices overflows.
const MAX_SCORE: i64 = 1 << 24;
/// The work of one round, for each arc and each slot of a band.
const WORK_PER_ARC: usize = 8;
const WORK_PER_SLOT: usize = 150;

/// The rounds in which news crosses the board a few times.
pub fn rounds(problem: &Problem) -> usize {
    4 * problem.board.longest_side().max(8)
}

struct Band {
    tile: Tile,
    /// For each position of the tile, that of the whole board.
    sources: Vec<Option<usize>>,
    diagram: Rc<Diagram>,
    /// For each slot of the band, that of the whole board, and its price here.
    slots: Vec<usize>,
    prices: Vec<f64>,
}

pub struct Overlap {
    geometry: Geometry,
    /// The work of [`Overlap::anneal`].
    pub cost: u64,
    bands: Vec<Band>,
    /// The score of the placed pieces.
    placed: i64,
    /// Each slot's score, but a low one if some band never adds it: it is placed, or on no valid board.
    scores: Vec<i64>,
    largest: f64,
    /// How many bands have a price for each slot, and the part of its score that they leave.
    sharers: Vec<usize>,

    rests: Vec<f64>,
    rounds: usize,
}

impl Overlap {
    /// `blocks` cover the board. This pays for all the rounds of [`Overlap::anneal`].
    pub fn new(
        problem: &Arc<Problem>,
        blocks: &[Block],
        stays_joined: bool,
        may_close_slots: bool,
        effort: &mut Effort,
    ) -> Attempt<Overlap> {
        let geometry = Geometry::new(problem.clone());
        let rounds = rounds(problem);
        effort.admit((WORK_PER_SLOT * geometry.slot_count() * rounds) as u64)?;
        let mut scores = problem.objective.tally.slot_scores(&geometry);
        let largest = scores.iter().map(|score| score.abs()).fold(1, i64::max);
        let placed = if largest <= MAX_SCORE { geometry.placed_slots() } else { None };
        let placed = placed.ok_or_else(|| Halt::declined("the scores are too large"))?;
        let mut diagrams: FxHashMap<Tile, (Rc<Diagram>, Arc<Geometry>)> = FxHashMap::default();
        let mut bands = Vec::new();
        let mut stored = 0;
        let mut sharers = vec![0; scores.len()];
        let mut covering = vec![0; problem.board.positions()];
        let mut cost = 0;
        for (index, &block) in blocks.iter().enumerate() {
            effort.control.proceed()?;
            let cut = Cut::block(problem, block, stays_joined);
            let tile = Tile { problem: Arc::new(problem.within(&cut)), may_close_slots };
            if !diagrams.contains_key(&tile) {
                let (diagram, numbering) = tile.diagram(None, effort)?;
                stored += 2 * size_of::<u32>() * diagram.arc_count() + tile.bytes();
                diagrams.insert(tile.clone(), (Rc::new(diagram), numbering));
            }
            let (diagram, own) = diagrams[&tile].clone();
            let in_whole = |slot| geometry.slot(own.piece_of(slot), cut.source(own.cell_of(slot))?);
            let slots = (0..own.slot_count() as Slot).map(in_whole);
            let slots: Vec<usize> =
                slots.map(|s| s.expect("a tile adds no slot") as usize).collect();
            cost += ((WORK_PER_ARC * diagram.arc_count() + WORK_PER_SLOT * slots.len()) * rounds)
                as u64;
            effort.admit(cost / (index as u64 + 1) * blocks.len() as u64)?;
            require(stored <= TABLE_BUDGET / 2, "the bands have too many states")?;
            require(diagram.dearest(|_| 0).is_some(), "a band has no valid board")?;
            for cell in cut.board.cell_indices().filter_map(|cell| cut.source(cell)) {
                covering[cell] += 1;
            }
            let branches = diagram.layers.iter().flat_map(|layer| &layer.branches);
            let added = branches.filter_map(|branch| branch.slot);
            for slot in added {
                sharers[slots[slot as usize]] += 1;
            }
            let sources = (0..cut.board.positions()).map(|cell| cut.source(cell)).collect();
            bands.push(Band { tile, sources, diagram, prices: vec![0.0; slots.len()], slots });
        }
        effort.afford(cost)?;

        let placed = placed.iter().map(|&slot| scores[slot as usize]).sum();
        for (slot, score) in scores.iter_mut().enumerate() {
            if sharers[slot] < covering[geometry.cell_of(slot as Slot)] {
                *score = -MAX_PRICE as i64 * largest;
            }
        }
        let largest = largest as f64;
        let rests = scores.iter().map(|&score| score as f64 / largest).collect();
        Ok(Overlap { geometry, cost, bands, placed, scores, largest, sharers, rests, rounds })
    }

    /// Improves the prices, and passes the bound to `offer` now and then.
    pub fn anneal(
        &mut self,
        control: &Control,
        mut offer: impl FnMut(i64) -> Result<()>,
    ) -> Result<()> {
        let last_temperature = COLD * 4.0 / self.rounds as f64;
        let mut backward = Vec::new();
        for round in 1..=self.rounds {
            let cooling =
                (last_temperature / FIRST_TEMPERATURE).powf(round as f64 / self.rounds as f64);
            for band in &mut self.bands {
                control.proceed()?;
                band.even_out(&mut self.rests, FIRST_TEMPERATURE * cooling, &mut backward);
            }
            self.bands.reverse();
            if round % 4 == 0 && 2 * round >= self.rounds {
                offer(self.bound())?;
            }
        }
        Ok(())
    }

    /// The price of each slot of each band, in whole numbers. It shares out what is left of each score, rounded up.
    fn whole_prices(&self) -> Vec<Vec<i64>> {
        let whole = |price: f64| (price * self.largest * SCALE as f64).round() as i64;
        let mut unpaid: Vec<i64> = self.scores.iter().map(|score| score * SCALE).collect();
        for (&slot, &price) in
            self.bands.iter().flat_map(|band| band.slots.iter().zip(&band.prices))
        {
            unpaid[slot] -= whole(price);
        }
        let price = |(&slot, &price): (&usize, &f64)| {
            whole(price) + num_integer::div_ceil(unpaid[slot], self.sharers[slot].max(1) as i64)
        };
        self.bands
            .iter()
            .map(|band| band.slots.iter().zip(&band.prices).map(price).collect())
            .collect()
    }

    pub fn bound(&self) -> i64 {
        let priced = self.bands.iter().zip(self.whole_prices());
        let dearest =
            priced.filter_map(|(band, prices)| band.diagram.dearest(|slot| prices[slot as usize]));
        self.placed + dearest.map(i128::from).sum::<i128>().div_euclid(SCALE.into()) as i64
    }

    /// For each position, its place in a sweep `along` the bands.
    pub fn ranks(&self, along: usize) -> Vec<usize> {
        let board = &self.geometry.problem.board;
        (0..board.positions())
            .map(|cell| board.line(along, cell) * board.positions() + cell)
            .collect()
    }

    /// The slots of each band, with their prices in whole numbers.
    pub fn priced_pieces(&self) -> Vec<Vec<(Piece, i64)>> {
        let piece = |&slot: &usize| {
            (self.geometry.piece_of(slot as Slot), self.geometry.cell_of(slot as Slot))
        };
        let priced = self.bands.iter().zip(self.whole_prices());
        priced.map(|(band, prices)| band.slots.iter().map(piece).zip(prices).collect()).collect()
    }

    /// For each band, a diagram that has its cells in the order of their `ranks`.
    pub fn diagrams_in_order(
        &self,
        ranks: &[usize],
        effort: &mut Effort,
    ) -> Attempt<Vec<Rc<Diagram>>> {
        let mut known = FxHashMap::<(&Tile, Vec<usize>), Rc<Diagram>>::default();
        let mut diagrams = Vec::new();
        let mut arcs = 0;
        for band in &self.bands {
            // Bands that have their cells in the same order share a diagram.
            let own =
                Vec::from_iter(band.sources.iter().map(|source| source.map(|cell| ranks[cell])));
            let mut sorted = own.clone();
            sorted.sort_unstable();
            let places =
                Vec::from_iter(own.iter().map(|rank| sorted.partition_point(|other| other < rank)));
            let key = (&band.tile, places);
            if !known.contains_key(&key) {
                known.insert(key.clone(), band.tile.diagram(Some(&key.1), effort)?.0.into());
            }
            arcs += known[&key].arc_count();
            require(size_of::<i64>() * arcs <= TABLE_BUDGET / 4, "the bands have too many states")?;
            diagrams.push(known[&key].clone());
        }
        effort.charge(5 * arcs)?;
        Ok(diagrams)
    }
}

impl Band {
    /// Moves the prices, cell by cell, until the odds of each slot here are those that its rest gives it.
    fn even_out(&mut self, rests: &mut [f64], temperature: f64, backward: &mut Vec<Vec<f64>>) {
        let layers = &self.diagram.layers;
        backward.resize(layers.len() + 1, Vec::new());
        backward[layers.len()] = vec![1.0];
        for (index, layer) in layers.iter().enumerate().rev() {
            let (before, after) = backward.split_at_mut(index + 1);
            let weights = weights(layer, &self.prices, temperature);
            layer.backward(&after[0], &weights, &mut before[index]);
        }
        let mut forward = vec![1.0];
        let mut next = Vec::new();
        for (layer, after) in layers.iter().zip(&backward[1..]) {
            // The first branch adds nothing.
            let vacant = layer.branches[0].flow(&forward, after).ln();
            for branch in &layer.branches {
                let Some(slot) = branch.slot else { continue };
                let price = &mut self.prices[slot as usize];
                let rest = &mut rests[self.slots[slot as usize]];
                let odds = *price + temperature * (branch.flow(&forward, after).ln() - vacant);
                let moved =
                    (*price + PACE * (*rest - odds).clamp(-1.0, 1.0)).clamp(-MAX_PRICE, MAX_PRICE);
                *rest -= moved - *price;
                *price = moved;
            }
            layer.forward(&forward, &weights(layer, &self.prices, temperature), &mut next);
            std::mem::swap(&mut forward, &mut next);
        }
    }
}

/// The weight of each branch, with the greatest at 1.
fn weights(layer: &Layer, prices: &[f64], temperature: f64) -> Vec<f64> {
    let prices =
        layer.branches.iter().map(|branch| branch.slot.map_or(0.0, |slot| prices[slot as usize]));
    let highest = prices.clone().fold(0.0, f64::max);
    prices.map(|price| ((price - highest) / temperature).exp()).collect()
}
