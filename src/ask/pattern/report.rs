//! Constructions as text, JSON and tables.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::ask::pattern::{Constructed, PatternStatus};
use crate::ask::pattern::{Construction, MAX_VIOLATIONS};
use crate::ask::question::exact;
use crate::ask::sweep::Entries;
use crate::ask::sweep::report::{Column, Entry, Tabular, rows};
use crate::read::pattern::construct::{Built, Drawn};
use crate::read::words::counted;
use crate::render::diagram::diagram;
use crate::render::json;
use crate::render::picture::{Picture, Sheet};
use crate::render::table::Table;
use crate::render::text::{self, one_line};
use crate::run::record::{Params, Stamp};

/// For a valid board, a text that `check` reads back.
impl fmt::Display for Construction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let model = &self.model;
        let body = match &self.built {
            Built::Nothing(reason) => format!("no board: {}\n", one_line(reason)),
            Built::Valid(found) => {
                let mut lines = origin(found);
                lines.extend([
                    ("value", text::values(model.all_objectives(), found.board.values())),
                    ("claimed", found.claim()),
                    ("pieces", text::census(model, &found.board)),
                    ("checked", text::CHECKED.into()),
                ]);
                text::board(model, Some(&found.board)) + &text::fields(&lines)
            }
            Built::Invalid(found) => {
                let rejected = &found.board.rejected;
                let mut lines = origin(found);
                let verdict =
                    format!("INVALID, with {}", counted(rejected.violation_count, "violation"));
                lines.extend([("claimed", found.claim()), ("checked", verdict)]);
                let list = text::violations(model, rejected, MAX_VIOLATIONS);
                format!(
                    "{}\n{}{list}",
                    diagram(model, &found.board.placement),
                    text::fields(&lines)
                )
            }
        };
        write!(f, "{}{body}", text::heading(model))
    }
}

impl Serialize for Construction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let result = json::with_board(
            Constructed { stamp: None, ..self.summary() },
            &self.model,
            self.board(),
        );
        json::stamped(result, &Stamp::of(&self.model)).serialize(serializer)
    }
}

impl Construction {
    /// The board with its pattern's name, or with its violations marked.
    pub fn picture(&self) -> Picture<'_> {
        let model = &self.model;
        let sheet = match &self.built {
            Built::Nothing(_) => Sheet::default(),
            Built::Invalid(found) => {
                Sheet::of_verdict(model, &found.board.placement, &Err(found.board.rejected.clone()))
            }
            Built::Valid(found) => {
                let caption = format!(
                    "{}: {}",
                    found.name,
                    text::values(model.all_objectives(), found.board.values())
                );
                let missed = (!found.keeps_claim()).then(|| format!("claims {}", found.claim()));
                Sheet {
                    notes: Vec::from_iter(missed),
                    ..Sheet::of_boards([(caption, &found.board)])
                }
            }
        };
        Picture::of_sheet(model, sheet)
    }
}

fn origin<Board>(found: &Drawn<Board>) -> Vec<(&'static str, String)> {
    let case = found.case.iter().map(|case| format!(" ({case})")).collect::<String>();
    let pattern = one_line(&format!("{}{case}, {}", found.name, found.orientation));
    let source = found.source.iter().map(|source| ("source", one_line(source)));
    std::iter::once(("pattern", pattern)).chain(source).collect()
}

impl Entry for Constructed {}

impl Tabular for Constructed {
    const COLUMNS: &'static [Column<Constructed>] = &[
        Column("status", |one| Some(one.status.name().into())),
        Column("pattern", |one| one.pattern.as_deref().map(one_line)),
        Column("case", |one| one.details.as_ref()?.case.as_deref().map(one_line)),
        Column("value", |one| one.value.as_ref().map(ToString::to_string)),
        Column("claimed", |one| one.claimed.as_ref().map(ToString::to_string)),
        Column("problem", |one| one.problem.as_deref().map(one_line)),
    ];

    fn params(&self) -> &Params {
        &self.params
    }

    fn exact_fields(&self) -> serde_json::Value {
        serde_json::json!({"value": exact(self.value().as_ref())})
    }

    fn table(entries: &[Constructed]) -> Table {
        rows(entries, Constructed::COLUMNS)
    }

    fn more_fields(entries: &Entries<Constructed>) -> serde_json::Value {
        serde_json::json!({"failed": entries.params_with(PatternStatus::Fails)})
    }

    /// The totals, which name the sizes that fail.
    fn footer(entries: &Entries<Constructed>) -> String {
        let sizes = |status| counted(entries.params_with(status).len(), "size");
        let mut lines = vec![
            ("holds", sizes(PatternStatus::Holds)),
            ("no board", sizes(PatternStatus::NoBoard)),
        ];
        lines.push(("fails", sizes(PatternStatus::Fails)));
        let failing: Vec<String> =
            entries.params_with(PatternStatus::Fails).iter().map(ToString::to_string).collect();
        if !failing.is_empty() {
            lines.push(("fails at", failing.join("; ")));
        }
        format!("\n{}", text::fields(&lines))
    }
}

impl Entries<Constructed> {
    /// The params of each entry that has `status`.
    pub fn params_with(&self, status: PatternStatus) -> Vec<&Params> {
        self.results.iter().filter(|one| one.status == status).map(|one| &one.params).collect()
    }
}
