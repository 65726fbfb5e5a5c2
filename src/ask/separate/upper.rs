//! The upper separation number.
//!
//! A set of blockers is *idle* if neither it nor any part of it gives the optimum that is sought. The
//! sets to try are those of which every smaller part is idle, and they are grown one blocker at a
//! time, as the Apriori algorithm of Agrawal and Srikant grows its sets.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::layouts::Layouts;
use super::{BlockerEffect, DEFAULT_WAYS};
use crate::engines::options::Options;
use crate::kernel::Status;
use crate::kernel::control::{Control, Progress};
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Model, Number};
use crate::run::parallel::{lock, try_for_each};
use crate::run::record::Stamp;

/// The most classes of one size that are ever held.
const MAX_CLASSES: usize = 2_000_000;

/// The answer of [`most_blockers`]. It displays as the program's text, and serialises to its JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MostBlockers {
    /// `Optimal` or `Infeasible` once sets of every size are settled, and otherwise `Feasible` or `Unknown`.
    pub status: Status,
    /// The optimum that was sought.
    pub target: Number,
    /// The largest set found that gives it, while no proper subset does.
    pub found: Option<BlockerEffect>,
    /// All sets of fewer blockers than this are settled.
    pub searched_below: usize,
    /// Whether the work was cut short.
    pub stopped: bool,
    /// The model with a blocker type, which names the pieces of the board.
    pub model: Model,
    pub(crate) stamp: Stamp,
}

/// The first of each class of sets, as rising places among the free cells.
type Classes = BTreeSet<Vec<usize>>;

/// The most fixed blockers that make the optimum exactly `target` while no proper subset of them does.
/// It tries up to `most` of them, or else goes on while one size has at most 100,000 sets to try.
pub fn most_blockers(
    model: &Model,
    target: &Number,
    most: Option<usize>,
    options: &Options,
) -> Result<MostBlockers> {
    let layouts = Layouts::new(model, &options.control)?;
    let mut answer = MostBlockers {
        status: Status::Unknown,
        target: target.clone(),
        found: None,
        searched_below: 0,
        stopped: false,
        model: layouts.model.clone(),
        stamp: Stamp::of(model),
    };
    let is_settled = match search(&layouts, most, options, &mut answer) {
        Err(Error::Stopped) => {
            answer.stopped = true;
            false
        }
        is_settled => is_settled?,
    };
    answer.status = match (is_settled, answer.found.is_some()) {
        (true, true) => Status::Optimal,
        (true, false) => Status::Infeasible,
        (false, true) => Status::Feasible,
        (false, false) => Status::Unknown,
    };
    Ok(answer)
}

/// Tells whether no set is left to try.
fn search(
    layouts: &Layouts,
    most: Option<usize>,
    options: &Options,
    answer: &mut MostBlockers,
) -> Result<bool> {
    let room = if most.is_some() { MAX_CLASSES } else { DEFAULT_WAYS as usize };
    let part = Options { cross_check: false, ..options.for_part().silent() };
    let mut sets = Classes::from([Vec::new()]);
    while !sets.is_empty() && most.is_none_or(|most| answer.searched_below <= most) {
        let idle = Mutex::new(Classes::new());
        let found = Mutex::new(None::<BlockerEffect>);
        let ending =
            try_for_each(options.thread_count(), sets.iter().enumerate(), |(place, chosen)| {
                options.control.report(Progress::Share(place as f64 / sets.len() as f64));
                part.control.proceed()?;
                let outcome =
                    layouts.solve_with(chosen, layouts.class_size(chosen).unwrap_or(1), &part)?;
                if outcome.value() != Some(&answer.target) {
                    lock(&idle).insert(chosen.clone());
                    return Ok(());
                }
                let known = &mut *lock(&found);
                let ways = outcome.ways + known.as_ref().map_or(0, |known| known.ways);
                let first = known.take().filter(|known| known.blockers < outcome.blockers);
                *known = Some(BlockerEffect { ways, ..first.unwrap_or(outcome) });
                Ok(())
            });
        answer.found = lock(&found).take().or(answer.found.take());
        ending?;
        answer.searched_below += 1;
        let Some(larger) = grown(layouts, &lock(&idle), room, &options.control)? else {
            return Ok(false);
        };
        sets = larger;
    }
    Ok(sets.is_empty())
}

/// The sets of one more blocker whose parts are all `idle`; `None` if there is no `room` for them.
fn grown(
    layouts: &Layouts,
    idle: &Classes,
    room: usize,
    control: &Control,
) -> Result<Option<Classes>> {
    let first_of_class = |set: Vec<usize>| layouts.images_of(&set).fold(set.clone(), Vec::min);
    let mut sets = Classes::new();
    for smaller in idle {
        control.proceed()?;
        // The first of a class is still one without its last blocker.
        for added in smaller.last().map_or(0, |last| last + 1)..layouts.cells.len() {
            let set = [&smaller[..], &[added]].concat();
            let without =
                |place: usize| first_of_class([&set[..place], &set[place + 1..]].concat());
            if layouts.class_size(&set).is_some()
                && (0..smaller.len()).all(|place| idle.contains(&without(place)))
            {
                sets.insert(set);
            }
        }
        if sets.len() > room {
            return Ok(None);
        }
    }
    Ok(Some(sets))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::model::whole;
    use crate::testing::{brute_force, model};

    /// Straight from the definition, with brute force on every set of blockers.
    fn by_definition(rows: usize, columns: usize, rules: &str, target: i64) -> Option<usize> {
        let gives = |set: usize| {
            let mark = |cell: usize| if set >> cell & 1 == 1 { 'o' } else { '.' };
            let row =
                |row: usize| (0..columns).map(|column| mark(row * columns + column)).collect();
            let map: Vec<String> = (0..rows).map(row).collect();
            brute_force::optimum(&model(&format!("board: {{map: {map:?}}}\n{rules}")))
                == Some(whole(target))
        };
        let giving: Vec<usize> = (0..1 << (rows * columns)).filter(|&set| gives(set)).collect();
        let is_minimal =
            |&&set: &&usize| giving.iter().all(|&other| other == set || other & set != other);
        giving.iter().filter(is_minimal).map(|set| set.count_ones() as usize).max()
    }

    #[test]
    fn the_upper_number_follows_its_definition() {
        let covering = "pieces: [queen]\ncover: empty\nnon_attacking: none\nminimize: pieces";
        let mut answers = BTreeSet::new();
        for (rows, columns, rules) in
            [(3, 3, "pieces: [rook]"), (2, 4, "pieces: [queen]"), (3, 3, covering)]
        {
            for target in 0..=5 {
                let model = model(&format!("board: [{rows}, {columns}]\n{rules}"));
                let answer =
                    most_blockers(&model, &whole(target), None, &Options::default()).unwrap();
                let found = answer.found.map(|found| found.blockers.len());
                assert!(answer.status.is_proven());
                assert_eq!(
                    found,
                    by_definition(rows, columns, rules, target),
                    "{target} with {rules}"
                );
                answers.insert(found);
            }
        }
        assert!(answers.len() > 4, "{answers:?}");
    }
}
