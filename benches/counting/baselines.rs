//! Bitboard counters, each written for one problem. They go row by row, with a mask for the
//! columns and for each direction of diagonals.

/// The lines that the queens so far hold, as the next row meets them.
#[derive(Clone, Copy, Default)]
struct Lines {
    columns: u32,
    rising: u32,
    falling: u32,
}

impl Lines {
    fn free(self, cells: u32) -> u32 {
        cells & !(self.columns | self.rising | self.falling)
    }

    fn next_row(self, queens: u32) -> Lines {
        Lines {
            columns: self.columns | queens,
            rising: (self.rising | queens) << 1,
            falling: (self.falling | queens) >> 1,
        }
    }

    fn cut_by(self, blocker: u32) -> Lines {
        let Lines { columns, rising, falling } = self;
        Lines {
            columns: columns & !blocker,
            rising: rising & !blocker,
            falling: falling & !blocker,
        }
    }
}

/// Adds up `ways` for each bit of `cells`.
#[inline(always)]
fn sum_over(mut cells: u32, ways: impl Fn(u32) -> u64) -> u64 {
    let mut total = 0;
    while cells != 0 {
        total += ways(cells & cells.wrapping_neg());
        cells &= cells - 1;
    }
    total
}

/// The ways to put a queen on each remaining row, and so on each remaining column.
fn finish(row: u32, lines: Lines) -> u64 {
    if lines.columns == row {
        return 1;
    }
    sum_over(lines.free(row), |queen| finish(row, lines.next_row(queen)))
}

/// n queens, with the first row's queen in the left half and doubled for its mirror image.
pub fn queens(n: u32) -> u64 {
    let row = (1 << n) - 1;
    let left_half = (1 << (n / 2)) - 1;
    let middle = (n % 2) << (n / 2);
    let from = |cells| sum_over(cells, |queen| finish(row, Lines::default().next_row(queen)));
    2 * from(left_half) + from(middle)
}

/// n + 1 queens, with the blocker in one eighth of the board and weighted by its images.
pub fn queens_with_a_blocker(n: u32) -> u64 {
    let mut total = 0;
    for column in 1..n.div_ceil(2) {
        for rows_above in 1..=column {
            let images = match (rows_above == column, 2 * column + 1 == n) {
                (true, true) => 1,
                (false, false) => 8,
                _ => 4,
            };
            total +=
                images * above_blocker((1 << n) - 1, 1 << column, rows_above, Lines::default());
        }
    }
    total
}

/// The blocker needs a queen above it in its column, and one on each side in its row.
fn above_blocker(row: u32, blocker: u32, rows_above: u32, lines: Lines) -> u64 {
    let free = lines.free(row);
    if rows_above > 0 {
        let is_last_chance = rows_above == 1 && lines.columns & blocker == 0;
        let cells = if is_last_chance { free & blocker } else { free };
        return sum_over(cells, |q| above_blocker(row, blocker, rows_above - 1, lines.next_row(q)));
    }
    let left = free & (blocker - 1);
    let right = free & !(2 * blocker - 1);
    let below = |queens| finish(row, lines.cut_by(blocker).next_row(queens));
    sum_over(left, |one| sum_over(right, |other| below(one | other)))
}
