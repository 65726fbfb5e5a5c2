//! Branch and bound for pieces that do not conflict, on bitsets. The bound covers the options with
//! cliques, each of which gives one piece at most; the search branches on those left over.

use super::{Effort, Task};
use crate::error::Result;
use crate::search::bits::{Bits, MAX_BITS, with_words};
use crate::search::contest::stabiliser;
use crate::search::cpu::with_best_instructions;

pub fn run(task: &Task, effort: &mut Effort) -> Result<()> {
    if task.problem.has_cover || task.open.len() > MAX_BITS {
        return Ok(());
    }
    with_words!(task.open.len(), WORDS => search::<WORDS>(task, effort))
}

fn search<const WORDS: usize>(task: &Task, effort: &mut Effort) -> Result<()> {
    let mut search = Search::<WORDS> {
        task,
        conflicts: Bits::of_each(task.conflicts(effort)?),
        common_score: task.common_score().filter(|&score| score > 0),
        chosen: Vec::new(),
        cliques: Vec::new(),
        uncovered: vec![0; task.open.len()],
    };
    // An option that scores nothing is of use only to a constraint.
    let is_useful = |&option: &usize| task.scores[option] > 0 || !task.problem.is_unconstrained();
    search.visit(
        (0..task.open.len()).filter(is_useful).collect(),
        0,
        &task.symmetries()?,
        effort,
    )?;
    task.tighten(task.to_beat())
}

struct Search<'a, const WORDS: usize> {
    task: &'a Task<'a>,
    conflicts: Vec<Bits<WORDS>>,
    common_score: Option<i64>,
    chosen: Vec<usize>,
    /// Scratch space of the two bounds.
    cliques: Vec<Bits<WORDS>>,
    uncovered: Vec<i64>,
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// Searches the boards that add some of `candidates` to those chosen.
    fn visit(
        &mut self,
        mut candidates: Bits<WORDS>,
        score: i64,
        group: &[&[u32]],
        effort: &mut Effort,
    ) -> Result<()> {
        if score > self.task.to_beat() {
            effort.spend(500)?;
            self.task.offer(self.chosen.iter().copied())?;
        }
        'bound: loop {
            let to_beat = self.task.to_beat();
            effort.spend(30 + (6 + WORDS) * candidates.len())?;
            let branches = with_best_instructions(
                #[inline(always)]
                || match self.common_score {
                    _ if score > to_beat => candidates,
                    Some(each) => {
                        self.beyond_cliques(candidates, ((to_beat - score) / each) as usize)
                    }
                    None => self.beyond_weighted_cliques(candidates, to_beat - score),
                },
            );
            while let Some(option) = (branches & candidates).last() {
                candidates.remove(option);
                self.chosen.push(option);
                let rest = candidates - self.conflicts[option];
                self.visit(
                    rest,
                    score + self.task.scores[option],
                    &stabiliser(group, option),
                    effort,
                )?;
                self.chosen.pop();
                group.iter().for_each(|images| candidates.remove(images[option] as usize));
                if self.task.to_beat() != to_beat {
                    continue 'bound;
                }
            }
            return Ok(());
        }
    }

    /// A clique that starts with the first of `options`, and takes each later one that fits.
    #[inline(always)]
    fn first_clique(&self, mut options: Bits<WORDS>) -> Bits<WORDS> {
        let mut clique = Bits::EMPTY;
        while let Some(option) = options.first() {
            clique.insert(option);
            options &= self.conflicts[option];
        }
        clique
    }

    /// Options without which no more than `most` of `candidates` fit together.
    #[inline(always)]
    fn beyond_cliques(&mut self, mut candidates: Bits<WORDS>, most: usize) -> Bits<WORDS> {
        self.cliques.clear();
        while self.cliques.len() < most && !candidates.is_empty() {
            let clique = self.first_clique(candidates);
            candidates -= clique;
            self.cliques.push(clique);
        }
        for option in candidates.iter() {
            if self.absorb(option) {
                candidates.remove(option);
            }
        }
        candidates
    }

    /// Whether `option` adds nothing to the cliques' bound: if it is taken, and then each last option
    /// of a clique, some clique is left with none. The cliques of such a proof serve no other.
    #[inline(always)]
    fn absorb(&mut self, option: usize) -> bool {
        let mut denied = self.conflicts[option];
        // The cliques that have been cut down to one option are moved to the end.
        let mut unused = self.cliques.len();
        let mut place = 0;
        while place < unused {
            let left = self.cliques[place] - denied;
            if left.len() > 1 {
                place += 1;
                continue;
            }
            unused -= 1;
            self.cliques.swap(place, unused);
            let Some(last) = left.first() else {
                self.cliques.truncate(unused);
                return true;
            };
            denied |= self.conflicts[last];
            place = 0;
        }
        false
    }

    /// Options without which those of `candidates` that fit together score no more than `most`.
    /// Each clique takes the same amount off the scores of all its options.
    #[inline(always)]
    fn beyond_weighted_cliques(
        &mut self,
        mut candidates: Bits<WORDS>,
        mut most: i64,
    ) -> Bits<WORDS> {
        for option in candidates.iter() {
            self.uncovered[option] = self.task.scores[option];
            if self.uncovered[option] <= 0 {
                candidates.remove(option);
            }
        }
        while most > 0 && !candidates.is_empty() {
            let clique = self.first_clique(candidates);
            let amount =
                clique.iter().fold(most, |least, option| least.min(self.uncovered[option]));
            most -= amount;
            for option in clique.iter() {
                self.uncovered[option] -= amount;
                if self.uncovered[option] == 0 {
                    candidates.remove(option);
                }
            }
        }
        candidates
    }
}
