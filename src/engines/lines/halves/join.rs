//! The boards for one set of columns. Every way to fill the second half gets a bit. Each place of the
//! first half then has the bits of the ways that fit it, and each way of the first half counts those
//! that all its places have.

use super::grid::Grid;
use super::half::{Half, MAX_INNER_WAYS, Places, avoiding, members};
use crate::kernel::error::Result;
use crate::problem::effort::Effort;
use crate::problem::geometry::Slot;
use crate::search::cpu::with_best_instructions;

/// The ways of the second half are joined so many at a time, which keeps their bits in the cache.
const BATCH: usize = 1 << 14;

/// A bit for each way of the batch.
type Batch = [u64; BATCH / 64];
const NONE: Batch = [0; BATCH / 64];

/// Scratch space, and what has been found.
#[derive(Default)]
pub struct Join {
    halves: [Half; 2],
    ways: Vec<Places>,
    /// For each place of the second half the ways that have it, and for each of the first those that fit it.
    having: Vec<Batch>,
    fitting: Vec<Batch>,
    /// For each way of the first half's inner rows, the ways that fit it.
    fitting_inner: Vec<Batch>,
    boards: u128,
    sample: Option<[Places; 2]>,
}

impl Join {
    /// The boards whose first half takes the `columns`, and one of them.
    pub fn count(
        &mut self,
        grid: &Grid,
        columns: u32,
        effort: &mut Effort,
    ) -> Result<(u128, Option<Vec<Slot>>)> {
        self.boards = 0;
        self.sample = None;
        with_best_instructions(
            #[inline(always)]
            || self.join(grid, columns, effort),
        )?;
        let board = |ways: [Places; 2]| {
            let halves = self.halves.iter().zip(ways);
            let added = halves.flat_map(|(half, way)| members(way).map(|place| half.slots[place]));
            added.chain(grid.filled.iter().copied()).collect()
        };
        Ok((self.boards, self.sample.map(board)))
    }

    #[inline(always)]
    fn join(&mut self, grid: &Grid, columns: u32, effort: &mut Effort) -> Result<()> {
        let [first, second] = &mut self.halves;
        effort
            .charge(15 * (first.lay_out(grid, 0, columns) + second.lay_out(grid, 1, !columns)))?;
        let across = Vec::from_iter(first.slots.iter().map(|&slot| second.against(grid, slot)));
        let mut ways = std::mem::take(&mut self.ways);
        let found = &mut [0; MAX_INNER_WAYS];
        ways.clear();
        for (inner, outer) in second.splits() {
            for &(places, ruled_out) in outer {
                let fitting = avoiding(inner, ruled_out, found);
                ways.extend(fitting.iter().map(|&index| places | Places::from(inner[index])));
            }
        }
        for batch in ways.chunks(BATCH) {
            self.tabulate(batch, &across);
            let work = self.meet(batch);
            effort.charge(10 * batch.len() + work)?;
        }
        self.ways = ways;
        Ok(())
    }

    /// Works out `fitting`. `across` has the places of the second half that each of the first rules out.
    #[inline(always)]
    fn tabulate(&mut self, batch: &[Places], across: &[Places]) {
        let mut all = NONE;
        let words = words_for(batch);
        self.having.resize(Places::BITS as usize, NONE);
        for (word, chunk) in batch.chunks(64).enumerate() {
            all[word] = u64::MAX >> (64 - chunk.len());
            for (shift, having) in [0, 64].into_iter().zip(self.having.chunks_mut(64)) {
                let mut square = [0; 64];
                for (row, way) in square.iter_mut().zip(chunk) {
                    *row = (way >> shift) as u64;
                }
                transpose(&mut square);
                for (has, row) in having.iter_mut().zip(square) {
                    has[word] = row;
                }
            }
        }
        self.fitting.resize(across.len(), NONE);
        for (fits, &others) in self.fitting.iter_mut().zip(across) {
            fits[..words].copy_from_slice(&all[..words]);
            for other in members(others) {
                for (fit, has) in fits[..words].iter_mut().zip(&self.having[other]) {
                    *fit &= !has;
                }
            }
        }
    }

    /// Counts the boards that have a way of the batch, and returns the work that this took.
    #[inline(always)]
    fn meet(&mut self, batch: &[Places]) -> usize {
        let words = words_for(batch);
        let mut work = 0;
        let found = &mut [0; MAX_INNER_WAYS];
        let mut fitting_outer = NONE;
        self.fitting_inner.resize(MAX_INNER_WAYS, NONE);
        for (inner, outer) in self.halves[0].splits() {
            for (fits, &way) in self.fitting_inner.iter_mut().zip(inner) {
                intersect(&mut fits[..words], &self.fitting, way.into());
            }
            for &(places, ruled_out) in outer {
                let partners = avoiding(inner, ruled_out, found);
                if !partners.is_empty() {
                    intersect(&mut fitting_outer[..words], &self.fitting, places);
                }
                work += 10 + words * (1 + partners.len()) / 4;
                for &index in partners {
                    let pairs = fitting_outer[..words].iter().zip(&self.fitting_inner[index]);
                    let both = pairs.map(|(outer, inner)| outer & inner);
                    let boards: u64 = both.clone().map(|word| u64::from(word.count_ones())).sum();
                    self.boards += u128::from(boards);
                    if self.sample.is_none()
                        && let Some((word, bits)) = both.enumerate().find(|(_, bits)| *bits != 0)
                    {
                        let other = batch[64 * word + bits.trailing_zeros() as usize];
                        self.sample = Some([places | Places::from(inner[index]), other]);
                    }
                }
            }
        }
        work
    }
}

/// The words that the batch takes, as whole blocks.
fn words_for(batch: &[Places]) -> usize {
    batch.len().div_ceil(64).next_multiple_of(BLOCK)
}

/// So many words stay in the processor's registers.
const BLOCK: usize = 32;

/// Sets `common` to the bits that all the `places` have in `table`.
#[inline(always)]
fn intersect(common: &mut [u64], table: &[Batch], places: Places) {
    let mut rows = [&NONE; 6];
    let mut length = 0;
    for place in members(places) {
        rows[length] = &table[place];
        length += 1;
    }
    for (index, block) in common.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut bits = [u64::MAX; BLOCK];
        for row in &rows[..length] {
            for (own, has) in bits.iter_mut().zip(&row.as_chunks::<BLOCK>().0[index]) {
                *own &= has;
            }
        }
        *block = bits;
    }
}

/// Mirrors a square of bits in its diagonal, by swapping ever smaller blocks.
#[inline(always)]
fn transpose(square: &mut [u64; 64]) {
    #[inline(always)]
    fn swap<const SIDE: usize>(square: &mut [u64; 64]) {
        let low = u64::MAX / ((1 << SIDE) + 1);
        for pair in square.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = pair.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> SIDE ^ *lower) & low;
                *upper ^= change << SIDE;
                *lower ^= change;
            }
        }
    }
    swap::<32>(square);
    swap::<16>(square);
    swap::<8>(square);
    swap::<4>(square);
    swap::<2>(square);
    swap::<1>(square);
}
