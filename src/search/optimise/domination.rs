//! Branch and bound for domination, on bitsets. It branches on the cell with the fewest ways to be
//! covered, and bounds by what the best of the remaining options can still cover.

use super::covers::Covers;
use super::{Effort, Task};
use crate::error::Result;
use crate::search::bits::{Bits, MAX_BITS, with_words};
use crate::search::contest::stabiliser;
use crate::search::cpu::with_best_instructions;

pub fn run(task: &Task, effort: &mut Effort) -> Result<()> {
    let size = task.open.len().max(task.problem.geometry.model.board.cell_indices().count());
    if size > MAX_BITS {
        return Ok(());
    }
    let Some(covers) = Covers::new(task, effort)? else { return Ok(()) };
    with_words!(size, WORDS => search::<WORDS>(task, &covers, effort))
}

fn search<const WORDS: usize>(task: &Task, covers: &Covers, effort: &mut Effort) -> Result<()> {
    let mut search = Search::<WORDS> {
        task,
        costs: &covers.costs,
        least_cost: covers.costs.iter().copied().min().unwrap_or(1),
        needs_of: Bits::of_each(&covers.needs_of),
        options_of: Bits::of_each(&covers.options_of),
        conflicts: Bits::of_each(task.conflicts(effort)?),
        chosen: Vec::new(),
        gains: Vec::new(),
        with_gain: vec![Bits::EMPTY; covers.options_of.len() + 1],
    };
    let (needs, options) = ((0..covers.options_of.len()).collect(), (0..task.open.len()).collect());
    search.visit(needs, options, 0, &task.symmetries()?, effort)?;
    task.tighten(task.to_beat())
}

struct Search<'a, const WORDS: usize> {
    task: &'a Task<'a>,
    costs: &'a [i64],
    least_cost: i64,
    needs_of: Vec<Bits<WORDS>>,
    options_of: Vec<Bits<WORDS>>,
    conflicts: Vec<Bits<WORDS>>,
    chosen: Vec<usize>,
    /// A stack of the branches still to be taken at each level, as gain and option.
    gains: Vec<(usize, usize)>,
    /// Scratch space: the options by how many needs they meet. All empty between uses.
    with_gain: Vec<Bits<WORDS>>,
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// Searches the boards that meet `needs` by adding some of `options` to those chosen.
    fn visit(
        &mut self,
        needs: Bits<WORDS>,
        mut options: Bits<WORDS>,
        cost: i64,
        group: &[&[u32]],
        effort: &mut Effort,
    ) -> Result<()> {
        let budget = -self.task.to_beat() - 1 - cost;
        if needs.is_empty() {
            return if budget < 0 { Ok(()) } else { self.task.offer(self.chosen.iter().copied()) };
        }
        let pieces = (budget.max(0) / self.least_cost) as usize;
        effort.spend(40 + if pieces > 1 { (4 + 2 * WORDS) * options.len() } else { 0 })?;
        let floor = self.gains.len();
        with_best_instructions(
            #[inline(always)]
            || self.push_branches(needs, &mut options, pieces, budget),
        );
        while self.gains.len() > floor {
            let Some((_, option)) =
                self.gains.pop().filter(|&(_, option)| options.contains(option))
            else {
                continue;
            };
            options.remove(option);
            self.chosen.push(option);
            let (needs, rest) = (needs - self.needs_of[option], options - self.conflicts[option]);
            self.visit(needs, rest, cost + self.costs[option], &stabiliser(group, option), effort)?;
            self.chosen.pop();
            group.iter().for_each(|images| options.remove(images[option] as usize));
        }
        Ok(())
    }

    /// Drops the options that no board of at most so many more `pieces` can use, and pushes
    /// some of which it must use one, the most promising last.
    #[inline(always)]
    fn push_branches(
        &mut self,
        needs: Bits<WORDS>,
        options: &mut Bits<WORDS>,
        pieces: usize,
        budget: i64,
    ) {
        let branches = match pieces {
            0 => return,
            1 => self.meeting_all(needs, *options),
            _ => {
                *options = self.promising(needs, *options, pieces, budget);
                if options.is_empty() {
                    return;
                }
                let ways = needs.iter().map(|need| self.options_of[need] & *options);
                ways.min_by_key(Bits::len).unwrap_or(Bits::EMPTY)
            }
        };
        let floor = self.gains.len();
        self.gains
            .extend(branches.iter().map(|option| ((self.needs_of[option] & needs).len(), option)));
        self.gains[floor..].sort_unstable();
    }

    #[inline(always)]
    fn meeting_all(&self, needs: Bits<WORDS>, mut options: Bits<WORDS>) -> Bits<WORDS> {
        for need in needs.iter() {
            options &= self.options_of[need];
            if options.is_empty() {
                break;
            }
        }
        options
    }

    /// The options that can be among at most `pieces` that meet `needs`; none if the bounds rule all out.
    ///
    /// An option must gain what the best others leave. And if each need pays its share of the
    /// cheapest cost for the most that an option which meets it gains, the shares must fit `budget`.
    #[inline(always)]
    fn promising(
        &mut self,
        needs: Bits<WORDS>,
        options: Bits<WORDS>,
        pieces: usize,
        budget: i64,
    ) -> Bits<WORDS> {
        let mut highest = 0;
        for option in options.iter() {
            let gain = (self.needs_of[option] & needs).len();
            self.with_gain[gain].insert(option);
            highest = highest.max(gain);
        }
        let (mut missing, mut others) = (needs.len(), pieces - 1);
        let (mut kept, mut unpaid, mut shares) = (Bits::EMPTY, needs, 0.0);
        for gain in (1..=highest).rev() {
            let level = self.with_gain[gain];
            let taken = level.len().min(others);
            (missing, others) = (missing.saturating_sub(taken * gain), others - taken);
            if (others + 1) * gain < missing {
                break;
            }
            kept |= level;
            if !unpaid.is_empty() {
                let before = unpaid.len();
                level.iter().for_each(|option| unpaid -= self.needs_of[option]);
                shares += (before - unpaid.len()) as f64 / gain as f64;
            }
        }
        self.with_gain[..=highest].fill(Bits::EMPTY);
        // The margin is far above the rounding error of the shares, and errs towards searching on.
        let fits = unpaid.is_empty() && (shares - 1e-6) * self.least_cost as f64 <= budget as f64;
        if fits { kept } else { Bits::EMPTY }
    }
}
