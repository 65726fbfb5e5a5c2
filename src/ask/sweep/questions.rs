//! What a sweep can ask of each entry, and how an entry that was cut short is taken up again.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{Earlier, Entries, Sweep};
use crate::ask::compare::compare_from;
use crate::ask::compare::{Comparison, LpStatus};
use crate::ask::count::{Count, Selection, Shard, ShardCount, count, count_shard};
use crate::ask::pattern::Constructed;
use crate::ask::pattern::construct;
use crate::ask::solve::{Known, Solution, solve_from};
use crate::engines::options::Options;
use crate::kernel::check::check;
use crate::kernel::error::Result;
use crate::kernel::model::Model;
use crate::read::pattern::PatternFile;
use crate::run::journal::{Kept, Open, Trial};
use crate::run::record::{NamedPiece, Params, Solved, Stamp};

impl Sweep {
    /// Solves each entry.
    pub fn solve(&self, options: &Options) -> Result<Entries<Solved>> {
        self.solve_part(None, options)
    }

    /// Counts the placements of each entry.
    pub fn count(&self, selection: Selection, options: &Options) -> Result<Entries<Count>> {
        let work = |model: &Model, options: &Options| count(model, selection, options);
        self.count_part(selection, None, options, work, |count| count)
    }

    /// Sets `pattern`, or else the best of the bundled ones, beside the bounds of each entry.
    pub fn compare(
        &self,
        pattern: Option<&PatternFile>,
        options: &Options,
    ) -> Result<Entries<Comparison>> {
        let chosen = pattern.map(|pattern| (pattern.name(), pattern.text()));
        let question = json!(["compare", format!("{:?}", options.formulation), chosen]).to_string();
        let is_in_doubt = |kept: &Comparison, _: &Params| !Stamp::is_current(kept.stamp.as_ref());
        self.run(&question, options, is_in_doubt, |model, earlier, options| {
            let known = known(model, &earlier, |kept| kept.open.as_ref()?.solution.as_ref());
            let (mut result, open) = compare_from(model, pattern, known, options)?;
            match earlier.trusted().filter(|_| open.is_some()) {
                Some(earlier) if result.pattern.is_none() && earlier.pattern.is_some() => {
                    result = earlier
                }
                Some(earlier) if result.lp_status == LpStatus::Stopped => {
                    result.lp_bound = earlier.lp_bound;
                    result.lp_status = earlier.lp_status;
                }
                _ => {}
            }
            Ok(Kept { result, open: open.map(|solution| unfinished(Some(solution.record(true)))) })
        })
    }

    /// Checks `pattern`, or else the best of the bundled ones, at each entry. It keeps no journal.
    pub fn construct(
        &self,
        pattern: Option<&PatternFile>,
        options: &Options,
    ) -> Result<Entries<Constructed>> {
        self.run(
            "pattern",
            &Options { journal: None, ..options.clone() },
            |_, _| false,
            |model, _, options| {
                Ok(Kept { result: construct(model, pattern, options)?.summary(), open: None })
            },
        )
    }

    pub(crate) fn solve_part(
        &self,
        shard: Option<Shard>,
        options: &Options,
    ) -> Result<Entries<Solved>> {
        self.solve_by(("solve", shard), options, |_, _| false, solve_from)
    }

    /// Has `solve` answer each entry. The journal keeps the answers of each command apart.
    /// An entry whose certificate `is_lost` is solved again.
    pub(crate) fn solve_by(
        &self,
        (command, shard): (&str, Option<Shard>),
        options: &Options,
        is_lost: impl Fn(&Solved, &Params) -> bool,
        solve: impl Fn(&Model, Known, &Options) -> Result<Solution>,
    ) -> Result<Entries<Solved>> {
        // A journal may be resumed by a run that wants the boards.
        let keeps_boards = self.keeps_boards || options.journal.is_some();
        let is_in_doubt = |kept: &Solved, params: &Params| {
            !Stamp::is_current(kept.stamp.as_ref()) || is_lost(kept, params)
        };
        self.run(
            &question(command, shard, options),
            options,
            is_in_doubt,
            |model, earlier, options| {
                let known = known(model, &earlier, |kept| Some(&kept.result));
                let solution = solve(model, known, options)?;
                let result = solution.record(keeps_boards);
                Ok(Kept {
                    open: (!solution.is_complete()).then(|| unfinished(Some(result.clone()))),
                    result,
                })
            },
        )
    }

    pub(crate) fn shares(
        &self,
        selection: Selection,
        shard: Shard,
        options: &Options,
    ) -> Result<Entries<ShardCount>> {
        let work = |model: &Model, options: &Options| count_shard(model, selection, shard, options);
        self.count_part(selection, Some(shard), options, work, |part| &part.count)
    }

    fn count_part<T: Serialize + DeserializeOwned>(
        &self,
        selection: Selection,
        shard: Option<Shard>,
        options: &Options,
        work: impl Fn(&Model, &Options) -> Result<T>,
        count: fn(&T) -> &Count,
    ) -> Result<Entries<T>> {
        let is_in_doubt = |kept: &T, _: &Params| !Stamp::is_current(count(kept).stamp.as_ref());
        let reach = |result: &T| (count(result).placements.clone(), count(result).value.is_some());
        self.run(
            &question(&selection.question(), shard, options),
            options,
            is_in_doubt,
            |model, earlier, options| {
                let result = work(model, options)?;
                let open = (!count(&result).is_complete()).then(|| unfinished(None));
                let earlier = earlier.trusted();
                let further =
                    earlier.filter(|earlier| open.is_some() && reach(earlier) > reach(&result));
                Ok(Kept { result: further.unwrap_or(result), open })
            },
        )
    }
}

fn question(command: &str, shard: Option<Shard>, options: &Options) -> String {
    let part = shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
    format!("{command}{part}{}", if options.cross_check { " --cross-check" } else { "" })
}

fn unfinished(solution: Option<Solved>) -> Open {
    Open { attempt: Trial::default(), solution }
}

/// The board of the `solution` in an `earlier` entry, which is checked again, and its bound if that
/// is trusted.
fn known<T>(
    model: &Model,
    earlier: &Earlier<T>,
    solution: impl Fn(&Kept<T>) -> Option<&Solved>,
) -> Known {
    let (Earlier::InDoubt(kept) | Earlier::Trusted(kept)) = earlier else {
        return Known::default();
    };
    let Some(solved) = solution(kept) else { return Known::default() };
    let mut known = Known::default();
    if let Some(pieces) = &solved.placement
        && solved.verified
        && let Ok(placement) = NamedPiece::placement(model, pieces)
    {
        known.board = check(model, &placement).ok();
    }
    if matches!(earlier, Earlier::Trusted(_)) {
        known.bound = solved.bound();
    }
    known
}
