//! Comparisons as tables and a plot, which take their fields by the names that JSON gives them.

mod axis;
mod plot;

use serde_json::Value;

use crate::ask::compare::Comparison;
use crate::ask::sweep::report as sweep;
use crate::ask::sweep::report::{Entry, Tabular};
use crate::ask::sweep::{Entries, Sweep};
use crate::kernel::error::{Error, Result};
use crate::render::picture::Picture;
use crate::render::table::Table;
use crate::render::text::{goal, one_line};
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
        let entries = comparisons.values();
        Ok(Picture::of_plot(|has_title| plot.scene(&entries, has_title)))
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
    fn full_table(entries: &[Value]) -> Table {
        const COLUMNS: [&str; 9] = [
            "pattern",
            "pattern_value",
            "lp_bound",
            "status",
            "value",
            "bound",
            "verdict",
            "margin",
            "proved_by",
        ];
        sweep::rows(entries, &COLUMNS)
    }

    fn table(entries: &[Value]) -> Table {
        let shown = |value: &Value| if value.is_null() { "-".into() } else { sweep::cell(value) };
        let mut table = sweep::rows(entries, &[]);
        let headings =
            ["pattern", "construction", "LP bound", "best board", "proven bound", "verdict"];
        table.header = sweep::header(&table.header, &headings);
        for (row, entry) in table.rows.iter_mut().zip(entries) {
            let lp = entry["lp_bound"]
                .as_f64()
                .map(|bound| format!("{:.2}", (bound * 100.0).round() / 100.0 + 0.0));
            row.extend([
                entry["pattern"].as_str().map_or("none".into(), one_line),
                shown(&entry["pattern_value"]),
                lp.unwrap_or_else(|| shown(&entry["lp_status"])),
                shown(&entry["value"]),
                shown(&entry["bound"]),
                verdict_in_words(entry),
            ]);
        }
        table
    }
}

fn verdict_in_words(entry: &Value) -> String {
    let margin = sweep::cell(&entry["margin"]);
    let problem = one_line(entry["pattern_problem"].as_str().unwrap_or_default());
    let verdict = match entry["verdict"].as_str().unwrap_or_default() {
        "optimal" => "construction optimal".into(),
        "beaten" if entry["status"] == "optimal" => format!("beaten by {margin}"),
        "beaten" => format!("beaten by {margin} or more"),
        "open" if margin.is_empty() => "open".into(),
        "open" => format!("open by {margin}"),
        "fails" => "construction fails".into(),
        _ if entry["status"] == "infeasible" => return "infeasible".into(),
        _ => return "no construction".into(),
    };
    if problem.is_empty() { verdict } else { format!("{verdict}: {problem}") }
}
