//! The slots by row and column, and what the symmetries do to a set of columns.

use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::geometry::Slot;
use crate::problem::instance::Map;
use crate::search::backtracking::{Backtracking, Target, bits_for};
use crate::search::bits::{Bits, MAX_BITS, with_words};
use crate::search::count::Request;

/// With fewer rows a plain search is as quick.
const MIN_ROWS: usize = if cfg!(test) { 2 } else { 12 };
/// With more, a half has more than 128 slots.
pub const MAX_ROWS: usize = 22;

pub struct Grid {
    /// The rows of each half, from the middle outwards, with the slot in each column if there is one.
    pub halves: [Vec<Vec<Option<Slot>>>; 2],
    pub columns: usize,
    pub conflicts: Vec<Bits<{ MAX_BITS / 64 }>>,
    /// The slots that every board has besides.
    pub filled: Vec<Slot>,
    /// The symmetries that keep the halves apart: the image of each column, and whether they swap them.
    pub maps: Vec<(Vec<usize>, bool)>,
}

impl Grid {
    pub fn new(request: &Request, effort: &mut Effort) -> Attempt<Grid> {
        const UNLIKE: &str = "its boards do not have just one piece on each row and column";
        let relations = request.instance.relations()?;
        require(request.case.orbits.is_none() && !relations.has_cover(), UNLIKE)?;
        require(relations.scores.len() <= MAX_BITS, "it has more than 22 rows")?;
        let target = request.target.map_or(Target::Any, Target::Exactly);
        let found = with_words!(bits_for(relations)?, W => {
            let search = Backtracking::<W>::new(relations, target, effort)?;
            search.start(request.case).and_then(|(node, path, _)| {
                let lists = |lines: Vec<Bits<W>>| Vec::from_iter(lines.into_iter().map(Bits::to_list));
                Some((search.as_grid(&node, &path)?.map(lists), path.filled))
            })
        });
        let ([rows, columns], filled) = found.ok_or_else(|| Halt::declined(UNLIKE))?;
        require(
            (MIN_ROWS..=MAX_ROWS).contains(&rows.len()),
            "it has fewer than 12 rows, or more than 22",
        )?;

        let size = rows.len();
        let middle = rows.len() / 2;
        let mut place_of = vec![None; relations.scores.len()];
        let mut table = vec![vec![None; size]; size];
        for (row, slot) in rows
            .iter()
            .enumerate()
            .flat_map(|(row, slots)| slots.iter().map(move |&slot| (row, slot)))
        {
            let column = columns
                .iter()
                .position(|column| column.contains(&slot))
                .expect("the columns hold every slot");
            require(
                table[row][column].replace(slot).is_none(),
                "a row and a column share several slots",
            )?;
            place_of[slot as usize] = Some((row >= middle, column));
        }
        let on_columns = |map: &&Map| {
            let mut images = vec![None; size];
            let mut swaps = None;
            for &slot in rows.iter().flatten() {
                let (half, column) = place_of[slot as usize]?;
                let (other, image) = place_of[map.of(slot) as usize]?;
                let is_alike = *images[column].get_or_insert(image) == image;
                if !is_alike || *swaps.get_or_insert(half != other) != (half != other) {
                    return None;
                }
            }
            let swaps = swaps.filter(|&swaps| !swaps || 2 * middle == size)?;
            Some((images.into_iter().collect::<Option<Vec<usize>>>()?, swaps))
        };
        let maps = request.maps.iter().filter_map(on_columns).collect();
        let second = table.split_off(middle);
        table.reverse();
        let conflicts = Bits::of_each(relations.conflicts(effort)?);
        Ok(Grid { halves: [table, second], columns: size, conflicts, filled, maps })
    }

    /// How many sets of columns for the first half `set` stands for, if it is the first of those.
    pub fn weight(&self, set: u32) -> Option<usize> {
        if (set.count_ones() as usize) != self.halves[0].len() {
            return None;
        }
        let mut keeping = 0;
        for (images, swaps) in &self.maps {
            let taken = (0..self.columns).filter(|column| (set >> column & 1 == 1) != *swaps);
            let image = taken.fold(0, |image, column| image | 1 << images[column]);
            if image < set {
                return None;
            }
            keeping += usize::from(image == set);
        }
        Some(self.maps.len().max(1) / keeping.max(1))
    }
}
