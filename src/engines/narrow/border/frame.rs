//! The cells near the edge of a rectangle, in their order round it.

use crate::kernel::model::Board;

/// A step along a side, or round a corner, has so many places.
const STEP: i64 = 1 << 10;

/// The cells that are at most `depth` from an edge. That is less than half of either side.
pub struct Frame<'a> {
    pub board: &'a Board,
    pub depth: i32,
}

impl Frame<'_> {
    /// Whether some cells with these `places` all lie in it, and within less than half a lap. A demand that reaches
    /// further round would only blur what one lap gains.
    pub fn holds(&self, places: impl Iterator<Item = Option<i64>>) -> bool {
        let Some(mut places) = places.collect::<Option<Vec<i64>>>() else { return false };
        places.sort_unstable();
        places.push(places[0] + self.length());
        places.windows(2).any(|pair| 2 * (pair[1] - pair[0]) > self.length())
    }

    /// The lengths of its inner edges, along the rows and along the columns.
    fn inner_sides(&self) -> [i64; 2] {
        [self.board.columns, self.board.rows].map(|side| i64::from(side - 1 - 2 * self.depth))
    }

    fn length(&self) -> i64 {
        2 * STEP * self.inner_sides().iter().sum::<i64>()
    }

    /// How far round the frame a `cell` of it lies, from the middle of one side. At a corner the sweep turns about the
    /// inner cell.
    pub fn place(&self, cell: usize) -> Option<i64> {
        let [mut long, mut short] = self.inner_sides();
        let start = STEP * (long / 2);
        // These count from the inner corner, along one side and into the board.
        let [mut along, mut inward] =
            [1, 0].map(|axis| self.board.line(axis, cell) as i64 - i64::from(self.depth));
        let mut passed = 0;
        for _ in 0..4 {
            if inward <= 0 && along < long {
                let turned = if along > 0 {
                    STEP * along
                } else {
                    (STEP - 1) * inward / (along + inward).min(-1)
                };
                return Some((passed + turned - start).rem_euclid(self.length()));
            }
            passed += STEP * long;
            (along, inward) = (inward, long - along);
            (long, short) = (short, long);
        }
        None
    }
}
