//! The fast count for riders: at most one slot from each of a few cliques, such as a board's rows.
//!
//! Each clique is a lane of adjacent bits within a word. A board under way is the set of its
//! filled and open slots, so filling a slot is one AND, and one addition finds the lanes that have
//! run empty. Boards go through each lane in batches, in a loop with no branch to mispredict.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use crate::problem::effort::Attempt;
use crate::problem::geometry::Slot;
use crate::search::bits::{Bits, MAX_BITS, with_words};
use crate::search::count::Sink;
use crate::search::cpu::with_best_instructions;

const BATCH: usize = 64;
/// A level is worked on once it has a batch, and the level above adds at most one at a time.
const LEVEL: usize = 2 * BATCH;
const WORDS: usize = MAX_BITS / 64;

#[derive(Clone, Copy)]
struct Lane {
    word: usize,
    mask: u64,
}

pub struct Lanes {
    /// In the order of the search.
    lanes: Vec<Lane>,
    /// The slot of each bit.
    slots: Vec<Slot>,
    /// For each bit, those that conflict with it.
    conflicts: Vec<Bits<WORDS>>,
    /// How many lanes may be filled.
    sizes: RangeInclusive<usize>,
    /// The slots that every board has besides.
    filled: Vec<Slot>,
}

impl Lanes {
    /// `None` if the cliques do not fit into words.
    pub fn new<I: Iterator<Item = usize>>(
        mut cliques: Vec<Vec<usize>>,
        conflicts_of: impl Fn(usize) -> I,
        sizes: RangeInclusive<usize>,
        filled: Vec<Slot>,
    ) -> Option<Lanes> {
        cliques.sort_by_key(|clique| Reverse(clique.len()));
        let mut used = [0; WORDS];
        let mut bit_of = vec![0_u16; cliques.iter().flatten().max().map_or(0, |last| last + 1)];
        let mut lanes = Vec::new();
        for clique in &cliques {
            let word = used.iter().position(|used| used + clique.len() <= 64)?;
            lanes.push(Lane { word, mask: u64::MAX >> (64 - clique.len()) << used[word] });
            for &slot in clique {
                bit_of[slot] = (64 * word + used[word]) as u16;
                used[word] += 1;
            }
        }
        let bits = 64 * used.iter().filter(|&&used| used > 0).count();
        let mut slots = vec![0; bits];
        let mut conflicts = vec![Bits::EMPTY; bits];
        for &slot in cliques.iter().flatten() {
            let bit = usize::from(bit_of[slot]);
            slots[bit] = slot as Slot;
            for other in conflicts_of(slot) {
                conflicts[bit].insert(bit_of[other].into());
            }
        }
        Some(Lanes { lanes: narrowest_first(lanes, &conflicts), slots, conflicts, sizes, filled })
    }

    pub fn count(&self, sink: &mut Sink) -> Attempt<()> {
        let lanes = self.lanes.len();
        if self.sizes.is_empty() || *self.sizes.start() > lanes {
            return Ok(());
        }
        with_words!(self.slots.len(), W => with_best_instructions(
            #[inline(always)]
            || if *self.sizes.start() == lanes { self.sweep::<W, true>(sink) } else { self.sweep::<W, false>(sink) }
        ))
    }

    /// `FULL` says that every lane must be filled.
    #[inline(always)]
    fn sweep<const W: usize, const FULL: bool>(&self, sink: &mut Sink) -> Attempt<()> {
        let narrow = |bits: &Bits<WORDS>| Bits(std::array::from_fn(|word| bits.0[word]));
        let mut conflicts: Vec<Bits<W>> = self.conflicts.iter().map(narrow).collect();
        conflicts.resize(64 * W, Bits::EMPTY);
        let mut all = Bits::<W>::EMPTY;
        let mut tops = Bits::<W>::EMPTY;
        // For each level, the top bits of its own lane and those before.
        let mut decided = Vec::new();
        for lane in &self.lanes {
            all.0[lane.word] |= lane.mask;
            tops.0[lane.word] |= 1 << lane.mask.ilog2();
            decided.push(tops);
        }
        let lows = all - tops;
        let least = *self.sizes.start();
        let most = *self.sizes.end();

        let last = self.lanes.len();
        let mut boards = vec![Bits::<W>::EMPTY; (last + 1) * LEVEL];
        let mut lengths = vec![0_usize; last + 1];
        boards[0] = all;
        lengths[0] = 1;
        let mut level = 0;
        loop {
            sink.effort.spend(800)?;
            let (above, below) = boards.split_at_mut((level + 1) * LEVEL);
            let rest = lengths[level].saturating_sub(BATCH);
            let batch = &mut above[level * LEVEL..][rest..lengths[level]];
            let lane = self.lanes[level];
            let decided = decided[level];
            let (kept, length) = step::<W, FULL>(
                lane,
                &conflicts[64 * lane.word..][..64],
                batch,
                (&mut below[..LEVEL], lengths[level + 1]),
                #[inline(always)]
                |board| {
                    let held = held_lanes(board, lows, tops);
                    if FULL {
                        (tops - held).is_empty()
                    } else {
                        (held.len() >= least) & ((held & decided).len() <= most)
                    }
                },
            );
            lengths[level] = rest + kept;
            lengths[level + 1] = length;
            if level + 1 == last {
                self.finish(&below[..std::mem::take(&mut lengths[last])], sink)?;
            }
            // The deepest full batch is next, or else the first boards that wait.
            let full = (0..=level + 1).rfind(|&level| lengths[level] >= BATCH);
            match full.or_else(|| lengths.iter().position(|&length| length > 0)) {
                Some(next) => level = next,
                None => return Ok(()),
            }
        }
    }

    #[inline(always)]
    fn finish<const W: usize>(&self, mut boards: &[Bits<W>], sink: &mut Sink) -> Attempt<()> {
        if sink.wants_board()
            && let Some(sample) = boards.split_off_first()
        {
            let slots = sample.iter().map(|bit| self.slots[bit]);
            sink.board(&slots.chain(self.filled.iter().copied()).collect::<Vec<_>>())?;
        }
        sink.add(boards.len());
        Ok(())
    }
}

/// The top bit of each lane in which `board` has a bit. `lows` are the lanes' other bits.
#[inline(always)]
fn held_lanes<const W: usize>(board: Bits<W>, lows: Bits<W>, tops: Bits<W>) -> Bits<W> {
    let mut carries = board & lows;
    for word in 0..W {
        carries.0[word] += lows.0[word];
    }
    (carries | board) & tops
}

/// Fills the first open slot of `lane` on each board of `batch`, and adds the viable results to
/// `children`. Boards with more to try move to the front. Returns their number and the children's.
#[inline(always)]
fn step<const W: usize, const FULL: bool>(
    lane: Lane,
    conflicts: &[Bits<W>],
    batch: &mut [Bits<W>],
    (children, mut length): (&mut [Bits<W>], usize),
    is_viable: impl Fn(Bits<W>) -> bool,
) -> (usize, usize) {
    let mut kept = 0;
    let word = lane.word % W;
    for index in 0..batch.len() {
        let board = batch[index];
        let bits = batch[index].0[word];
        let choices = bits & lane.mask;
        let first = choices & choices.wrapping_neg();
        // With no choice left, the lane stays empty, and that child is the board itself.
        let closed = conflicts[choices.trailing_zeros() as usize % 64];
        let child = if FULL || choices != 0 { board - closed } else { board };
        children[length] = child;
        length += usize::from(is_viable(child));
        batch[kept] = board;
        batch[kept].0[word] = bits ^ first;
        kept += usize::from(if FULL { choices != first } else { choices != 0 });
    }
    (kept, length)
}

/// Orders the lanes so that each is the one expected to have the fewest slots left in its turn.
fn narrowest_first(mut lanes: Vec<Lane>, conflicts: &[Bits<WORDS>]) -> Vec<Lane> {
    let mut chance_open = vec![1.0_f32; conflicts.len()];
    for turn in 0..lanes.len() {
        let width = |lane: &Lane| {
            let first = 64 * lane.word + lane.mask.trailing_zeros() as usize;
            chance_open[first..][..lane.mask.count_ones() as usize].iter().sum::<f32>()
        };
        let widths = (turn..lanes.len()).map(|index| (width(&lanes[index]), index));
        let narrowest = widths.min_by(|one, other| one.0.total_cmp(&other.0));
        lanes.swap(turn, narrowest.map_or(turn, |(_, index)| index));
        let Lane { word, mask } = lanes[turn];
        for (chance, conflicts) in chance_open.iter_mut().zip(conflicts) {
            *chance *= (mask & !conflicts.0[word]).count_ones() as f32 / mask.count_ones() as f32;
        }
    }
    lanes
}
