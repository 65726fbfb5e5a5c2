//! What a sweep can ask of each entry, and how an entry that was cut short is taken up again.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{Entries, Sweep};
use crate::check::check;
use crate::compile::compile;
use crate::error::Result;
use crate::journal::{Kept, Open, Trial};
use crate::model::Model;
use crate::options::Options;
use crate::pattern::PatternFile;
use crate::record::{Comparison, Constructed, LpStatus, NamedPiece, Params, Solved, Stamp};
use crate::solver::is_trusted;
use crate::study::compare::compare_from;
use crate::study::construction::construct;
use crate::study::count::{Count, Selection, Shard, Share, count, share};
use crate::study::solve::{Known, Solution, solve_from};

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
        let is_in_doubt = |kept: &Comparison, params: &Params| {
            kept.proved_by.as_deref() == Some("highs")
                && self.was_misled(&kept.stamp, params, options)
        };
        self.run(&question, options, is_in_doubt, |model, earlier, options| {
            let (mut result, open) = compare_from(model, pattern, known(model, &earlier), options)?;
            match earlier.map(|earlier| earlier.result).filter(|_| open.is_some()) {
                Some(earlier) if result.pattern.is_none() && earlier.pattern.is_some() => {
                    result = earlier
                }
                Some(earlier) if result.lp_status == LpStatus::Stopped => {
                    (result.lp_bound, result.lp_status) = (earlier.lp_bound, earlier.lp_status)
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
        let is_in_doubt = |kept: &Solved, params: &Params| {
            kept.proved_by.as_deref() == Some("highs")
                && self.was_misled(&kept.stamp, params, options)
        };
        self.solve_by(("solve", shard), options, is_in_doubt, solve_from)
    }

    /// Has `solve` answer each entry. The journal keeps the answers of each command apart.
    pub(crate) fn solve_by(
        &self,
        (command, shard): (&str, Option<Shard>),
        options: &Options,
        is_in_doubt: impl Fn(&Solved, &Params) -> bool,
        solve: impl Fn(&Model, Known, &Options) -> Result<Solution>,
    ) -> Result<Entries<Solved>> {
        // A journal may be resumed by a run that wants the boards.
        let keeps_boards = self.keeps_boards || options.journal.is_some();
        self.run(
            &question(command, shard, options),
            options,
            is_in_doubt,
            |model, earlier, options| {
                let solution = solve(model, known(model, &earlier), options)?;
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
    ) -> Result<Entries<Share>> {
        let work = |model: &Model, options: &Options| share(model, selection, shard, options);
        self.count_part(selection, Some(shard), options, work, |share| &share.count)
    }

    fn count_part<T: Serialize + DeserializeOwned>(
        &self,
        selection: Selection,
        shard: Option<Shard>,
        options: &Options,
        work: impl Fn(&Model, &Options) -> Result<T>,
        count: fn(&T) -> &Count,
    ) -> Result<Entries<T>> {
        let is_in_doubt = |kept: &T, params: &Params| {
            !selection.all && self.was_misled(&count(kept).stamp, params, options)
        };
        let reach = |result: &T| (count(result).placements.clone(), count(result).value.is_some());
        self.run(
            &question(&selection.question(), shard, options),
            options,
            is_in_doubt,
            |model, earlier, options| {
                let result = work(model, options)?;
                let open = (!count(&result).is_complete()).then(|| unfinished(None));
                let earlier = earlier.map(|earlier| earlier.result);
                let further =
                    earlier.filter(|earlier| open.is_some() && reach(earlier) > reach(&result));
                Ok(Kept { result: further.unwrap_or(result), open })
            },
        )
    }

    /// Version 0.1, whose results have no stamp, believed HiGHS however large the factors were.
    fn was_misled(&self, stamp: &Option<Stamp>, params: &Params, options: &Options) -> bool {
        let compiled = |model| compile(&model, options.formulation, &options.control).ok();
        let compiled = || self.file.model(&params.pairs()).ok().and_then(compiled);
        stamp.is_none() && compiled().is_some_and(|compiled| !is_trusted(&compiled.ilp))
    }
}

fn question(command: &str, shard: Option<Shard>, options: &Options) -> String {
    let part = shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
    format!("{command}{part}{}", if options.cross_check { " --cross-check" } else { "" })
}

fn unfinished(solution: Option<Solved>) -> Open {
    Open { attempt: Trial::default(), solution }
}

/// The board and bound of an `earlier` entry. The board is checked again.
fn known<T>(model: &Model, earlier: &Option<Kept<T>>) -> Known {
    let solution = earlier.as_ref().and_then(|earlier| earlier.open.as_ref()?.solution.as_ref());
    let board = |solution: &Solved| {
        let pieces = solution.placement.as_ref().filter(|_| solution.verified)?;
        check(model, &NamedPiece::placement(model, pieces).ok()?).ok()
    };
    Known { board: solution.and_then(board), bound: solution.and_then(Solved::bound) }
}
