//! Counts and listed boards as text and JSON.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{json, sweep, text};
use crate::check::Verified;
use crate::expr::decimal;
use crate::model::Model;
use crate::study::count::{Count, Others, Selection};

/// What a count is of. Shards carry it, since `merge` has no model.
#[derive(Clone, Serialize, Deserialize)]
pub struct Subject {
    pub title: Option<String>,
    /// `maximize pieces`; `None` if all valid placements are counted.
    pub objective: Option<String>,
}

impl Subject {
    pub fn new(model: &Model, selection: Selection) -> Subject {
        let objective = format!("{:?}", model.objective.sense).to_lowercase();
        let objective = (!selection.all).then(|| format!("{objective} {}", model.objective.text));
        Subject { title: model.title().map(String::from), objective }
    }
}

pub fn as_json(params: &Value, count: &Count) -> Value {
    let mut result = json::valued(json!({"complete": count.complete}), count.value.as_ref());
    result["count"] = count.placements.to_string().into();
    if let Some(classes) = &count.classes {
        let split =
            classes.by_symmetry.iter().map(|(name, n)| (name.clone(), json!(n.to_string())));
        result["classes"] = classes.count.to_string().into();
        result["group_order"] = classes.group_order.into();
        result["by_symmetry"] = split.collect::<Map<_, _>>().into();
    }
    if count.others != Others::NotAsked {
        let exist = (count.others != Others::Unknown).then_some(count.others == Others::Exist);
        result["other_valid_boards"] = exist.into();
    }
    result["counted_by"] = count.engine.clone().into();
    result["params"] = params.clone();
    result["seconds"] = json!(count.elapsed.as_micros() as f64 / 1e6);
    result
}

pub fn as_text(subject: &Subject, params: &Value, count: &Count) -> String {
    let heading = [subject.title.clone().unwrap_or_default(), sweep::named(params)];
    let mut heading: Vec<String> = heading.iter().map(|line| text::one_line(line)).collect();
    heading.retain(|line| !line.is_empty());

    let mut lines = Vec::new();
    if let (Some(value), Some(objective)) = (&count.value, &subject.objective) {
        lines.push(("value", format!("{} ({})", decimal(value), text::one_line(objective))));
    }
    let boards = &count.placements;
    let kind = if subject.objective.is_some() { "optimal" } else { "valid" };
    lines.push(match count.complete {
        false => ("count", format!("at least {boards}; incomplete, since the work was stopped")),
        true if boards.bits() == 0 => ("count", "0 (no placement is valid)".into()),
        true => ("count", format!("{boards} ({kind} placements)")),
    });
    if let Some(classes) = &count.classes {
        let order = classes.group_order;
        lines.push(("classes", format!("{} (under a group of order {order})", classes.count)));
        let split: Vec<String> =
            classes.by_symmetry.iter().map(|(name, classes)| format!("{classes} {name}")).collect();
        lines.extend((!split.is_empty()).then(|| ("by symmetry", split.join(", "))));
    }
    lines.push(("time", format!("{:.2} s", count.elapsed.as_secs_f64())));
    lines.extend(others_note(count.others).map(|note| ("note", note)));
    let gap = if heading.is_empty() { "" } else { "\n\n" };
    format!("{}{gap}{}", heading.join("\n"), text::fields(&lines))
}

/// The warning that a default objective has left valid boards out, or may have.
pub fn others_note(others: Others) -> Option<String> {
    let verb = match others {
        Others::Exist => "exist",
        Others::Unknown => "may exist",
        Others::NotAsked | Others::None => return None,
    };
    Some(format!(
        "the model gives no objective, so `maximize: pieces` applies; \
         other valid boards {verb}, with fewer pieces, and `--all` takes them too"
    ))
}

pub fn board_as_json<'a>(model: &'a Model, board: &'a Verified) -> json::WithBoard<'a> {
    json::with_board(json::valued(json!({}), Some(board.value())), model, Some(board))
}

/// The caption of the board at `place` in a list, counted from 1.
pub fn caption(place: u64, board: &Verified) -> String {
    format!("{place}: value {}", decimal(board.value()))
}
