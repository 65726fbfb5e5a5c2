//! Comparisons as tables and a plot.

mod axis;
mod plot;

use serde_json::{Value, json};

use crate::ask::compare::{Comparison, Verdict};
use crate::ask::question::exact;
use crate::ask::sweep::report::{Column, Entry, Tabular, always, rows};
use crate::ask::sweep::{Entries, Sweep};
use crate::kernel::Status;
use crate::kernel::error::{Error, Result};
use crate::render::picture::Picture;
use crate::render::table::Table;
use crate::render::text::{goal, one_line};
use crate::run::record::{Params, Rounded};
use plot::{MAX_PANELS, Plot};

impl Sweep {
    /// The values and bounds that [`Sweep::compare`] has given, along the longest range.
    /// Each choice of values for the other ranges gets a panel.
    pub fn plot(&self, comparisons: &Entries<Comparison>) -> Result<Picture<'static>> {
        self.check_plot()?;
        let first = self.file.model(&self.entries[0].pairs())?;
        let (across, apart) = self.axes();
        let plot = Plot {
            title: first.title().unwrap_or("Constructions against bounds"),
            objective: &goal(&first),
            across: across.or(first.params().next().map(|(name, _)| name)),
            apart: &apart.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(),
        };
        Ok(Picture::of_plot(|has_title| plot.scene(&comparisons.results, has_title)))
    }

    /// The error that [`Sweep::plot`] would give, if there are too many panels.
    pub fn check_plot(&self) -> Result<()> {
        let panels: usize = self.axes().1.iter().map(|(_, values)| values).product();
        if panels > MAX_PANELS {
            let cause = format!("a plot of {panels} panels passes the limit of {MAX_PANELS}");
            return Err(Error::input(cause, "shorten all ranges but one, or write a table"));
        }
        Ok(())
    }

    fn axes(&self) -> (Option<&str>, Vec<&(String, usize)>) {
        let mut ranges: Vec<_> = self.ranges.iter().collect();
        ranges.sort_by_key(|(_, values)| values);
        let across = ranges.pop().map(|(name, _)| name.as_str());
        (across, ranges.into_iter().filter(|(_, values)| *values > 1).collect())
    }
}

impl Entry for Comparison {}

impl Tabular for Comparison {
    const COLUMNS: &'static [Column<Comparison>] = &[
        Column("pattern", |one| always(one.pattern.as_ref())),
        Column("pattern_value", |one| always(one.pattern_value.as_ref())),
        Column("lp_bound", |one| always(one.lp_bound.and_then(Rounded::from_f64))),
        Column("status", |one| Some(one.status.name().into())),
        Column("value", |one| always(one.value.as_ref())),
        Column("bound", |one| always(one.bound.as_ref())),
        Column("verdict", |one| Some(one.verdict.name().into())),
        Column("margin", |one| always(one.margin.as_ref())),
        Column("proved_by", |one| always(one.proved_by.as_ref())),
    ];

    fn params(&self) -> &Params {
        &self.params
    }

    fn exact_fields(&self) -> Value {
        json!({
            "pattern_value": exact(self.pattern_value().as_ref()),
            "value": exact(self.value().as_ref()),
            "bound": exact(self.bound().as_ref()),
            "margin": exact(self.margin().as_ref()),
        })
    }

    fn table(entries: &[Comparison]) -> Table {
        let columns: [Column<Comparison>; 6] = [
            Column("pattern", |one| Some(one.pattern.as_deref().map_or("none".into(), one_line))),
            Column("construction", |one| Some(number_or_dash(&one.pattern_value))),
            Column("LP bound", |one| Some(lp_in_words(one))),
            Column("best board", |one| Some(number_or_dash(&one.value))),
            Column("proven bound", |one| Some(number_or_dash(&one.bound))),
            Column("verdict", |one| Some(verdict_in_words(one))),
        ];
        rows(entries, &columns)
    }
}

fn number_or_dash(number: &Option<Rounded>) -> String {
    number.as_ref().map_or("-".into(), Rounded::to_string)
}

fn lp_in_words(comparison: &Comparison) -> String {
    match comparison.lp_bound {
        // Adding 0 turns -0 into 0.
        Some(bound) => format!("{:.2}", (bound * 100.0).round() / 100.0 + 0.0),
        None => comparison.lp_status.name().into(),
    }
}

fn verdict_in_words(comparison: &Comparison) -> String {
    let margin = comparison.margin.as_ref().map(Rounded::to_string).unwrap_or_default();
    let verdict = match comparison.verdict {
        Verdict::Optimal => "construction optimal".into(),
        Verdict::Beaten if comparison.status == Status::Optimal => format!("beaten by {margin}"),
        Verdict::Beaten => format!("beaten by {margin} or more"),
        Verdict::Open if margin.is_empty() => "open".into(),
        Verdict::Open => format!("open by {margin}"),
        Verdict::Fails => "construction fails".into(),
        Verdict::NoConstruction if comparison.status == Status::Infeasible => {
            return "infeasible".into();
        }
        Verdict::NoConstruction => return "no construction".into(),
    };
    match &comparison.pattern_problem {
        Some(problem) => format!("{verdict}: {}", one_line(problem)),
        None => verdict,
    }
}
