//! The ways to fill half of the rows in some of the columns. They too are found by meeting in the middle:
//! each is a way for the inner rows and one for the outer rows, in the columns that the other leaves.

use super::grid::Grid;
use crate::problem::geometry::Slot;

/// Some of a half's slots, by their places in it. Those of the inner rows are within the lowest 64.
pub type Places = u128;

/// The most ways that five inner rows can have in five columns, rounded up.
pub const MAX_INNER_WAYS: usize = 128;

#[derive(Default)]
pub struct Half {
    pub slots: Vec<Slot>,
    rows: Vec<Places>,
    /// For each place, those that conflict with it, and a bit for its column.
    conflicts: Vec<(Places, usize)>,
    /// The ways for the inner rows, by the columns that they leave.
    inner: Vec<Vec<u64>>,
    /// The ways for the outer rows by the columns that they take, each with the inner places that it rules out.
    outer: Vec<Vec<(Places, u64)>>,
}

impl Half {
    /// Lays out the rows of `half` in the `columns`, and returns how many ways its two bands have.
    #[inline(always)]
    pub fn lay_out(&mut self, grid: &Grid, half: usize, columns: u32) -> usize {
        let size = grid.halves[half].len();
        let mut bits = Vec::new();
        let mut ways = 0;
        self.slots.clear();
        self.rows.clear();
        for row in &grid.halves[half] {
            let first = self.slots.len();
            for (bit, column) in members(columns.into()).take(size).enumerate() {
                self.slots.extend(row[column]);
                bits.resize(self.slots.len(), 1 << bit);
            }
            self.rows.push((1 << self.slots.len()) - (1 << first));
        }
        self.conflicts =
            self.slots.iter().map(|&slot| self.against(grid, slot)).zip(bits).collect();

        let Half { rows, conflicts, inner, outer, .. } = self;
        inner.resize(1 << size, Vec::new());
        outer.resize(1 << size, Vec::new());
        for ways in inner.iter_mut() {
            ways.clear();
        }
        for ways in outer.iter_mut() {
            ways.clear();
        }
        each_way(&rows[..size / 2], conflicts, |way| {
            inner[(1 << size) - 1 - way.columns].push(way.places as u64);
            ways += 1;
        });
        each_way(&rows[size / 2..], conflicts, |way| {
            outer[way.columns].push((way.places, way.ruled_out as u64));
            ways += 1;
        });
        ways
    }

    /// The places that conflict with `slot`.
    pub fn against(&self, grid: &Grid, slot: Slot) -> Places {
        let conflicts = &grid.conflicts[slot as usize];
        let is_hit = |&own: &Slot| Places::from(conflicts.contains(own as usize));
        self.slots.iter().rev().fold(0, |places, own| places << 1 | is_hit(own))
    }

    /// For each split of the columns, the ways of the inner rows and those of the outer rows.
    pub fn splits(&self) -> impl Iterator<Item = (&[u64], &[(Places, u64)])> {
        let splits = self.inner.iter().zip(&self.outer);
        splits.filter(|(_, outer)| !outer.is_empty()).map(|(inner, outer)| (&**inner, &**outer))
    }
}

/// The indices of the `inner` ways that have no place of `ruled_out`.
#[inline(always)]
pub fn avoiding<'a>(
    inner: &[u64],
    ruled_out: u64,
    found: &'a mut [usize; MAX_INNER_WAYS],
) -> &'a [usize] {
    let mut length = 0;
    for (index, way) in inner.iter().enumerate() {
        found[length % MAX_INNER_WAYS] = index;
        length += usize::from(way & ruled_out == 0);
    }
    &found[..length]
}

#[inline(always)]
pub fn members(mut places: Places) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (places != 0).then(|| places.trailing_zeros() as usize)?;
        places &= places - 1;
        Some(lowest)
    })
}

#[derive(Clone, Copy, Default)]
struct Way {
    places: Places,
    ruled_out: Places,
    columns: usize,
}

/// Visits each way to take one place of each of the `rows`.
#[inline(always)]
fn each_way(rows: &[Places], conflicts: &[(Places, usize)], mut visit: impl FnMut(Way)) {
    let mut ways = vec![Way::default()];
    let Some((last, rows)) = rows.split_last() else { return visit(ways[0]) };
    let longer = |way: Way, row: Places| {
        members(row & !way.ruled_out).map(move |place| Way {
            places: way.places | 1 << place,
            ruled_out: way.ruled_out | conflicts[place].0,
            columns: way.columns | conflicts[place].1,
        })
    };
    for &row in rows {
        let mut next = Vec::with_capacity(4 * ways.len());
        for &way in &ways {
            next.extend(longer(way, row));
        }
        ways = next;
    }
    for way in ways {
        for way in longer(way, *last) {
            visit(way);
        }
    }
}
