//! The sweep for slots that each lie on one row and one column, and conflict with just those lines.
//!
//! It goes row by row. Columns that the later rows cannot tell apart are of one *kind*, and a state says only how many
//! of each kind are taken. So the states that differ by a renaming of the columns are one.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::sweep::{Best, TOO_MANY_STATES};
use super::{Stages, Step};
use crate::kernel::control::TABLE_BUDGET;
use crate::problem::Span;
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::geometry::Slot;
use crate::problem::instance::Relations;
use crate::search::count::Case;

const UNLIKE: &str = "its slots do not conflict along just two directions";
/// With more linear constraints, few columns would be alike.
const MAX_SUMS: usize = 8;
/// With more kinds at one row, the plain sweep does better.
const MAX_KINDS: usize = 12;
/// The kind of a column that no later row meets.
const ENDED: u32 = 0;

/// What one slot adds to the score, and then to each sum.
type Gains = Vec<i64>;

struct Row {
    /// Each with its column.
    slots: Vec<(Slot, usize, Gains)>,
    /// The kind of each column, before this row and after it.
    kinds: [Vec<u32>; 2],
    /// The least and the most that the later rows add to the score, and then to each sum.
    rests: Vec<(i64, i64)>,
}

/// The kinds of the columns that are taken, in rising order, and the sums so far.
type State = (Vec<u32>, Vec<i64>);

struct Entry {
    score: i64,
    ways: BigUint,
    /// One of those boards, with the column of each slot.
    sample: Vec<(Slot, usize)>,
}

/// The sweep of the boards of `case`. Unless it `is_scored`, all boards are as good.
pub fn stages<'p>(
    relations: &'p Relations,
    case: &Case,
    is_scored: bool,
    effort: &mut Effort,
) -> Attempt<Stages<'p, BigUint>> {
    let sums = relations.other_rows();
    let is_plain =
        !relations.has_cover() && relations.logic.is_empty() && relations.types == Span::default();
    require(is_plain && case.orbits.is_none() && sums.len() <= MAX_SUMS, UNLIKE)?;
    let gains = move |slot: Slot| -> Gains {
        let score = if is_scored { relations.scores[slot as usize] } else { 0 };
        [score].into_iter().chain(sums.iter().map(|sum| sum.factor(slot))).collect()
    };
    let mut filled = [&relations.placed[..], &case.filled].concat();
    filled.sort_unstable();
    filled.dedup();
    let rows = rows(relations, &filled, &case.banned, gains, effort)?;

    let mut first = vec![0; 1 + sums.len()];
    for &slot in &filled {
        first = added(&first, &gains(slot));
    }
    let mut states = IndexMap::<State, Entry, FxBuildHasher>::default();
    states.insert(
        (Vec::new(), first[1..].into()),
        Entry { score: first[0], ways: 1_u8.into(), sample: Vec::new() },
    );
    let spans = Vec::from_iter(sums.iter().map(|sum| sum.span));
    let mut done = 0;
    Ok(Box::new(move |target, effort| {
        if let Some(row) = rows.get(done) {
            let size = 200 + 30 * (row.slots.len() + done);
            effort.afford((MAX_KINDS * size * states.len()) as u64)?;
            require(MAX_KINDS * size * states.len() <= TABLE_BUDGET, TOO_MANY_STATES)?;
            states = row.after(&states, &spans);
            let (_, most_to_come) = row.rests[0];
            states.retain(|_, entry| Some(entry.score + most_to_come) >= target);
            done += 1;
            return Ok(Step::Going(done as f64 / rows.len() as f64));
        }
        let valid = || {
            states.iter().filter(|((_, sums), _)| {
                spans.iter().zip(sums).all(|(span, &sum)| span.contains(sum))
            })
        };
        let best = valid().map(|(_, entry)| entry).max_by_key(|entry| entry.score);
        Ok(Step::Ended(best.filter(|best| Some(best.score) >= target).map(|best| {
            let mut sample = Vec::from_iter(
                best.sample.iter().map(|(slot, _)| *slot).chain(filled.iter().copied()),
            );
            sample.sort_unstable();
            let ways = valid()
                .filter(|(_, entry)| entry.score == best.score)
                .map(|(_, entry)| &entry.ways)
                .sum();
            Best { score: best.score, ways, samples: vec![sample] }
        })))
    }))
}

fn added(one: &[i64], other: &[i64]) -> Vec<i64> {
    one.iter().zip(other).map(|(one, other)| one + other).collect()
}

/// The open slots by row, the shortest row first. Where each row has the columns of those before it, as on the
/// diagonals of a square, all columns that have been met are then of one kind.
fn rows(
    relations: &Relations,
    filled: &[Slot],
    banned: &[Slot],
    gains: impl Fn(Slot) -> Gains,
    effort: &mut Effort,
) -> Attempt<Vec<Row>> {
    let [across, down] = relations.partitions(effort)?[..] else {
        return Err(Halt::declined(UNLIKE));
    };
    let conflicts = relations.conflicts(effort)?;
    let mut is_open = vec![false; relations.scores.len()];
    for slot in relations.open() {
        is_open[slot as usize] = true;
    }
    let rivals = filled.iter().flat_map(|&slot| &conflicts[slot as usize]);
    require(rivals.clone().chain(banned).all(|slot| !filled.contains(slot)), UNLIKE)?;
    for &slot in rivals.chain(filled).chain(banned) {
        is_open[slot as usize] = false;
    }

    let mut lines = across.members();
    for line in &mut lines {
        line.retain(|&slot| is_open[slot as usize]);
        for &slot in line.iter() {
            let own = &conflicts[slot as usize];
            let shares_line = |other: usize| {
                [across, down].iter().any(|by| by.line_of[other] == by.line_of[slot as usize])
            };
            effort.charge(5 * own.len())?;
            require(
                own.iter().all(|&other| !is_open[other as usize] || shares_line(other as usize)),
                UNLIKE,
            )?;
        }
    }
    lines.sort_by_key(Vec::len);

    let mut rows = Vec::new();
    let mut later = vec![ENDED; down.lines];
    let mut rests = vec![(0, 0); 1 + relations.other_rows().len()];
    for line in lines.iter().rev() {
        let slots = Vec::from_iter(
            line.iter().map(|&slot| (slot, down.line_of[slot as usize] as usize, gains(slot))),
        );
        let mut here = vec![Vec::new(); down.lines];
        for (_, column, gains) in &slots {
            here[*column].push(gains);
        }
        let mut numbers = BTreeMap::from([((ENDED, Vec::new()), ENDED)]);
        let kind = |own| {
            let new = numbers.len() as u32;
            *numbers.entry(own).or_insert(new)
        };
        let before = Vec::from_iter(later.iter().copied().zip(here).map(kind));
        let after = (std::mem::replace(&mut later, before.clone()), rests.clone());
        for (place, (least, most)) in rests.iter_mut().enumerate() {
            *least += slots.iter().map(|slot| slot.2[place]).fold(0, i64::min);
            *most += slots.iter().map(|slot| slot.2[place]).fold(0, i64::max);
        }
        rows.push(Row { slots, kinds: [before, after.0], rests: after.1 });
    }
    rows.reverse();

    let mut is_met = vec![false; down.lines];
    for row in &rows {
        for (_, column, _) in &row.slots {
            is_met[*column] = true;
        }
        let kinds =
            (0..down.lines).filter(|&column| is_met[column]).map(|column| row.kinds[1][column]);
        require(
            std::collections::BTreeSet::from_iter(kinds).len() <= MAX_KINDS,
            "too few columns are alike",
        )?;
    }
    Ok(rows)
}

impl Row {
    fn after(
        &self,
        states: &IndexMap<State, Entry, FxBuildHasher>,
        spans: &[Span],
    ) -> IndexMap<State, Entry, FxBuildHasher> {
        let mut next = IndexMap::<State, Entry, FxBuildHasher>::default();
        let nothing = vec![0; 1 + spans.len()];
        for ((_, sums), entry) in states {
            let mut is_taken = vec![false; self.kinds[0].len()];
            for &(_, column) in &entry.sample {
                is_taken[column] = true;
            }
            // Of the free slots that are alike, the first stands for all.
            let mut choices = BTreeMap::from([((ENDED, &nothing), (None, 1_usize))]);
            for (slot, column, gains) in self.slots.iter().filter(|slot| !is_taken[slot.1]) {
                choices
                    .entry((self.kinds[0][*column], gains))
                    .or_insert((Some((*slot, *column)), 0))
                    .1 += 1;
            }
            for ((_, gains), (choice, alike)) in choices {
                let sums = added(sums, &gains[1..]);
                let may_hold = |((span, sum), (least, most)): ((&Span, &i64), &(i64, i64))| {
                    span.max.is_none_or(|max| sum + least <= max)
                        && span.min.is_none_or(|min| sum + most >= min)
                };
                if !spans.iter().zip(&sums).zip(&self.rests[1..]).all(may_hold) {
                    continue;
                }
                let sample = Vec::from_iter(entry.sample.iter().copied().chain(choice));
                let mut kinds =
                    Vec::from_iter(sample.iter().map(|&(_, column)| self.kinds[1][column]));
                kinds.retain(|&kind| kind != ENDED);
                kinds.sort_unstable();
                let new =
                    Entry { score: entry.score + gains[0], ways: &entry.ways * alike, sample };
                let state = (kinds, sums);
                match next.get_mut(&state) {
                    Some(known) if known.score > new.score => {}
                    Some(known) if known.score == new.score => known.ways += new.ways,
                    _ => drop(next.insert(state, new)),
                }
            }
        }
        next
    }
}
