//! The ways to fill half of the rows in some of the columns. They too are found by meeting in the middle:
//! each is a way for the inner rows and one for the outer rows, in the columns that the other leaves.

use std::ops::Range;

use super::grid::{Grid, MAX_ROWS};
use crate::problem::geometry::Slot;
use crate::search::bits::Bits;

/// Some of a half's slots, by their places in it. Those of the inner rows are within the lowest 64.
pub type Places = u128;

/// So many outer ways are tried at once.
const CHUNK: usize = u64::BITS as usize;
/// The inner rows are at most a quarter of all, and can take as many columns in so many ways.
const MAX_INNER: usize = factorial(MAX_ROWS / 4);

/// A way to fill some of the inner rows, or some of the outer rows.
#[derive(Clone, Copy, Default)]
pub struct Band {
    pub places: Places,
    /// The inner places that it rules out.
    ruled_out: u64,
    /// A byte for each row, which is 1 more than the place there. It is 0 for the rows that are not filled.
    pub listed: u64,
}

/// The ways in which the inner rows take one set of the columns, and the outer rows take the others.
#[derive(Clone, Default)]
pub struct Split {
    pub inner: Vec<Band>,
    /// Only those that are in a pair.
    pub outer: Vec<Band>,
    /// Each outer way and inner way that fit together, by their numbers.
    pub pairs: Vec<[u16; 2]>,
}

#[derive(Default)]
pub struct Half {
    pub slots: Vec<Slot>,
    pub splits: Vec<Split>,
    /// Those for the inner rows, and those for the outer rows.
    bands: [Bands; 2],
}

/// For each set of columns, the ways in which as many of the first rows take it.
#[derive(Default)]
struct Bands {
    all: Vec<Band>,
    by_columns: Vec<Range<usize>>,
}

impl Half {
    /// Lays out the rows of `half` in the `columns`, and returns the work that this took.
    #[inline(always)]
    pub fn lay_out(&mut self, grid: &Grid, half: usize, columns: u32) -> usize {
        let size = grid.halves[half].len();
        let mut places = Vec::with_capacity(size * size);
        self.slots.clear();
        for row in &grid.halves[half] {
            for column in members(columns.into()).take(size) {
                places.push(row[column].map(|_| self.slots.len()));
                self.slots.extend(row[column]);
            }
        }
        let conflicts = self.against(grid, &self.slots);
        let [inner, outer] = &mut self.bands;
        let (inner_places, outer_places) = places.split_at(size / 2 * size);
        let mut work = inner.find(inner_places, size, &conflicts);
        work += outer.find(outer_places, size, &conflicts);

        let all = (1 << size) - 1;
        let mut count = 0;
        for columns in (0..=all).filter(|set: &usize| set.count_ones() as usize == size / 2) {
            if count == self.splits.len() {
                self.splits.push(Split::default());
            }
            work += self.splits[count].pair_up(inner.taking(columns), outer.taking(all - columns));
            count += 1;
        }
        self.splits.truncate(count);
        work
    }

    /// The number of ways to fill it.
    pub fn ways(&self) -> usize {
        self.splits.iter().map(|split| split.pairs.len()).sum()
    }

    /// For each of the `slots`, the places that conflict with it.
    #[inline(always)]
    pub fn against(&self, grid: &Grid, slots: &[Slot]) -> Vec<Places> {
        let mut places = vec![0; grid.conflicts.len()];
        let mut own = Bits::EMPTY;
        for (place, &slot) in self.slots.iter().enumerate() {
            places[slot as usize] = 1 << place;
            own.insert(slot as usize);
        }
        let mut all = Vec::with_capacity(slots.len());
        for &slot in slots {
            all.push(
                (grid.conflicts[slot as usize] & own)
                    .iter()
                    .fold(0, |hit, other| hit | places[other]),
            );
        }
        all
    }
}

impl Bands {
    /// Finds them for some rows of this `size`, which have these `places` one after the other. Returns the work.
    #[inline(always)]
    fn find(&mut self, places: &[Option<usize>], size: usize, conflicts: &[Places]) -> usize {
        let Bands { all, by_columns } = self;
        all.resize(all.len().max(1), Band::default());
        by_columns.clear();
        by_columns.resize(1 << size, 0..0);
        by_columns[0] = 0..1;
        let mut end = 1;
        for columns in 1..1_usize << size {
            let row = columns.count_ones() as usize - 1;
            let Some(places) = places.get(row * size..(row + 1) * size) else { continue };
            let start = end;
            for column in members(columns as Places) {
                let Some(place) = places[column] else { continue };
                let shorter = by_columns[columns - (1 << column)].clone();
                all.resize(all.len().max(end + shorter.len()), Band::default());
                let (old, new) = all.split_at_mut(end);
                let conflicts = conflicts[place];
                let mut count = 0;
                // This loop has no branch, since that could not be predicted.
                for band in &old[shorter] {
                    new[count] = Band {
                        places: band.places | 1 << place,
                        ruled_out: band.ruled_out | conflicts as u64,
                        listed: band.listed | (place as u64 + 1) << (8 * row),
                    };
                    count += usize::from(band.places & conflicts == 0);
                }
                end += count;
            }
            by_columns[columns] = start..end;
        }
        8 * end
    }

    #[inline(always)]
    fn taking(&self, columns: usize) -> &[Band] {
        &self.all[self.by_columns[columns].clone()]
    }
}

impl Split {
    /// Finds the pairs among these ways, and returns the work that this took.
    #[inline(always)]
    fn pair_up(&mut self, inner: &[Band], outer: &[Band]) -> usize {
        self.inner.clear();
        self.inner.extend(inner);
        self.outer.clear();
        self.pairs.clear();
        for chunk in outer.chunks(CHUNK) {
            let mut ruled_out = [0; CHUNK];
            for (own, band) in ruled_out.iter_mut().zip(chunk) {
                *own = band.ruled_out;
            }
            let present = u64::MAX >> (CHUNK - chunk.len());
            let mut fitting = [0; MAX_INNER];
            let mut used = 0;
            for (fits, band) in fitting.iter_mut().zip(inner) {
                for (other, ruled_out) in ruled_out.iter().enumerate() {
                    *fits |= u64::from(band.places as u64 & ruled_out == 0) << other;
                }
                *fits &= present;
                used |= *fits;
            }
            let mut numbers = [0; CHUNK + 1];
            for other in Bits([used]).iter() {
                numbers[other] = self.outer.len() as u16;
                self.outer.push(chunk[other]);
            }
            for (number, &fits) in (0..).zip(&fitting[..inner.len()]) {
                self.add_pairs(number, fits, &numbers);
            }
        }
        inner.len() * outer.len() / 4 + 5 * self.pairs.len()
    }

    /// Pairs the `inner` way with each outer way of a chunk that `fits`. The end of a loop over the bits could not be
    /// predicted, so this takes several at a time, and then drops those that were too many.
    #[inline(always)]
    fn add_pairs(&mut self, inner: u16, mut fits: u64, numbers: &[u16; CHUNK + 1]) {
        let end = self.pairs.len() + fits.count_ones() as usize;
        loop {
            let mut pairs = [[0; 2]; 8];
            for pair in &mut pairs {
                *pair = [numbers[fits.trailing_zeros() as usize], inner];
                fits &= fits.wrapping_sub(1);
            }
            self.pairs.extend_from_slice(&pairs);
            if fits == 0 {
                return self.pairs.truncate(end);
            }
        }
    }

    #[inline(always)]
    pub fn way(&self, [outer, inner]: [u16; 2]) -> Places {
        self.outer[usize::from(outer)].places | self.inner[usize::from(inner)].places
    }
}

const fn factorial(number: usize) -> usize {
    if number == 0 { 1 } else { number * factorial(number - 1) }
}

#[inline(always)]
pub fn members(mut places: Places) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (places != 0).then(|| places.trailing_zeros() as usize)?;
        places &= places - 1;
        Some(lowest)
    })
}
