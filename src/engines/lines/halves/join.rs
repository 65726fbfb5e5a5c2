//! The boards for one set of columns. Every way to fill the second half gets a bit. Each place of the
//! first half then has the bits of the ways that fit it, and each way of the first half counts those
//! that all its places have.

use super::grid::Grid;
use super::half::{Half, Places, members};
use crate::kernel::error::Result;
use crate::problem::effort::Effort;
use crate::problem::geometry::Slot;
use crate::search::cpu::with_widest_vectors;

/// The ways of the second half are joined in batches of so many, whose bits stay in the nearest cache.
const BATCH: usize = 2048;
const WORDS: usize = BATCH / 64;
/// No half has so many places. Every way gets this one, to tell it from the padding of a batch.
const PRESENT: usize = Places::BITS as usize - 1;

/// A bit for each way of a batch. Word `w` has the ways `w`, `w + WORDS` and so on.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Batch([u64; WORDS]);

const NONE: Batch = Batch([0; WORDS]);

/// Scratch space, and what has been found.
#[derive(Default)]
pub struct Join {
    halves: [Half; 2],
    ways: Vec<Places>,
    /// For each place of the second half the ways that have it.
    having: Vec<Batch>,
    /// For each byte that a band of the first half lists, the ways that fit that place.
    fitting: Vec<Batch>,
    /// For each outer way of one split and each inner one, the ways that fit it.
    fitting_bands: [Vec<Batch>; 2],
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
        with_widest_vectors(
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
            .charge(5_000 + first.lay_out(grid, 0, columns) + second.lay_out(grid, 1, !columns))?;
        // Either half may get the bits, and the last batch of one is less empty.
        if cost(second, first) < cost(first, second) {
            std::mem::swap(first, second);
        }
        let across = second.against(grid, &first.slots);
        let mut ways = std::mem::take(&mut self.ways);
        ways.clear();
        for split in &second.splits {
            ways.extend(split.pairs.iter().map(|&pair| split.way(pair)));
        }
        let mut work = 5_000;
        for split in &first.splits {
            work += split.pairs.len() + 2 * (split.outer.len() + split.inner.len());
        }
        for batch in ways.chunks(BATCH) {
            self.tabulate(batch, &across);
            self.meet(batch);
            effort.charge(work)?;
        }
        self.ways = ways;
        Ok(())
    }

    /// Works out `fitting`. `across` has the places of the second half that each of the first rules out.
    #[inline(always)]
    fn tabulate(&mut self, batch: &[Places], across: &[Places]) {
        self.having.clear();
        self.having.resize(Places::BITS as usize, NONE);
        let (low, high) = self.having.split_at_mut(64);
        for ((low, high), ways) in low.iter_mut().zip(high.iter_mut()).zip(batch.chunks(WORDS)) {
            for ((low, high), way) in low.0.iter_mut().zip(&mut high.0).zip(ways) {
                *low = *way as u64;
                *high = (way >> 64) as u64 | 1 << (PRESENT - 64);
            }
        }
        transpose(low);
        transpose(high);
        self.fitting.resize(1 << u8::BITS, NONE);
        self.fitting[0] = self.having[PRESENT];
        for (fits, &others) in self.fitting[1..].iter_mut().zip(across) {
            *fits = self.having[PRESENT];
            for other in members(others) {
                *fits = fits.with(&self.having[other], |fit, has| fit & !has);
            }
        }
    }

    /// Counts the boards that have a way of the batch.
    #[inline(always)]
    fn meet(&mut self, batch: &[Places]) {
        let fitting: &[Batch; 256] = self.fitting[..].try_into().expect("each byte has an entry");
        for split in self.halves[0].splits.iter().filter(|split| !split.pairs.is_empty()) {
            for (all_fits, bands) in self.fitting_bands.iter_mut().zip([&split.outer, &split.inner])
            {
                all_fits.resize(all_fits.len().max(bands.len()), NONE);
                for (fits, band) in all_fits.iter_mut().zip(bands) {
                    // No band has more than six rows.
                    let listed = band.listed.to_le_bytes();
                    let [a, b, c, d, e, f, ..] = listed.map(|byte| &fitting[usize::from(byte)].0);
                    if listed[4] == 0 {
                        *fits = Batch::of(|word| a[word] & b[word] & c[word] & d[word]);
                    } else if listed[5] == 0 {
                        *fits = Batch::of(|word| a[word] & b[word] & c[word] & d[word] & e[word]);
                    } else {
                        *fits = Batch::of(|word| {
                            a[word] & b[word] & c[word] & d[word] & e[word] & f[word]
                        });
                    }
                }
            }
            let [outer, inner] = &self.fitting_bands;

            let mut counts = NONE;
            for &pair in &split.pairs {
                counts = counts.with(&both(outer, inner, pair), |count, bits| {
                    count + u64::from(bits.count_ones())
                });
            }
            let boards: u64 = counts.0.iter().sum();
            self.boards += u128::from(boards);
            if boards > 0 && self.sample.is_none() {
                let board = |&pair: &[u16; 2]| {
                    Some([split.way(pair), batch[both(outer, inner, pair).first()?]])
                };
                self.sample = split.pairs.iter().find_map(board);
            }
        }
    }
}

/// A measure of the time to join two halves. A batch takes about as long to tabulate as to meet with its own ways.
fn cost(first: &Half, second: &Half) -> usize {
    second.ways().div_ceil(BATCH) * (BATCH + first.ways())
}

impl Batch {
    #[inline(always)]
    fn of(word: impl Fn(usize) -> u64) -> Batch {
        let mut batch = NONE;
        for (place, own) in batch.0.iter_mut().enumerate() {
            *own = word(place);
        }
        batch
    }

    #[inline(always)]
    fn with(&self, other: &Batch, combine: impl Fn(u64, u64) -> u64) -> Batch {
        Batch::of(|word| combine(self.0[word], other.0[word]))
    }

    /// The number of one of its ways.
    fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        Some(word + WORDS * self.0[word].trailing_zeros() as usize)
    }
}

/// The ways that fit both bands of a `pair`.
#[inline(always)]
fn both(outer: &[Batch], inner: &[Batch], pair: [u16; 2]) -> Batch {
    outer[usize::from(pair[0])].with(&inner[usize::from(pair[1])], |outer, inner| outer & inner)
}

/// Each word of the 64 `rows` makes a square of bits. This mirrors each in its diagonal, by swapping ever smaller blocks.
#[inline(always)]
fn transpose(rows: &mut [Batch]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let low = u64::MAX / ((1 << side) + 1);
        for pair in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = pair.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = upper.with(lower, |upper, lower| (upper >> side ^ lower) & low);
                *upper = upper.with(&change, |upper, change| upper ^ change << side);
                *lower = lower.with(&change, |lower, change| lower ^ change);
            }
        }
    }
}
