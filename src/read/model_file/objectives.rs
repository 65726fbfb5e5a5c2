//! `maximize`, `minimize` and `objectives`.

use super::terms::{Terms, one_line};
use crate::kernel::error::Result;
use crate::kernel::model::{Linear, Objective, Sense, Term, whole};
use crate::read::yaml::Fields;

const MAX_OBJECTIVES: usize = 16;
const EXAMPLE: &str = "objectives: [{maximize: pieces}, {minimize: rook}]";

/// In order of priority. There is at least one.
pub fn read(fields: &Fields, terms: &mut Terms) -> Result<Vec<Objective>> {
    let Some(list) = fields.get("objectives") else {
        let default = Objective {
            sense: Sense::Maximize,
            sum: Linear::term_minus(Term::Pieces, whole(0)),
            text: "pieces".to_owned(),
            is_default: true,
        };
        return Ok(vec![one(fields, terms)?.unwrap_or(default)]);
    };
    if let Some(key) = fields.key("maximize").or(fields.key("minimize")) {
        return Err(key.error("`objectives` is given too", "move this one into that list"));
    } else if list.items().is_empty() {
        return Err(list.error("no objective is listed", format!("write `{EXAMPLE}`")));
    } else if let Some(extra) = list.items().get(MAX_OBJECTIVES) {
        let cause = format!("there are more objectives than the limit of {MAX_OBJECTIVES}");
        return Err(extra.error(cause, "add some of them up, with factors"));
    }
    let mut objectives = Vec::new();
    for item in list.items() {
        let fields = Fields::new(item, &["maximize", "minimize"], EXAMPLE)?;
        let missing = || item.error("this item has no objective", format!("write `{EXAMPLE}`"));
        objectives.push(one(&fields, terms)?.ok_or_else(missing)?);
    }
    Ok(objectives)
}

fn one(fields: &Fields, terms: &mut Terms) -> Result<Option<Objective>> {
    let (sense, node) = match (fields.get("maximize"), fields.get("minimize")) {
        (None, None) => return Ok(None),
        (Some(node), None) => (Sense::Maximize, node),
        (None, Some(node)) => (Sense::Minimize, node),
        (Some(_), Some(node)) => {
            let key = fields.key("minimize").unwrap_or(node);
            let remedy = format!("keep one, or give each an item of its own, as in `{EXAMPLE}`");
            return Err(key.error("both `maximize` and `minimize` are given", remedy));
        }
    };
    let text = node.text("an expression, such as `pieces`")?;
    let sum = terms.linear(node, text, None)?;
    Ok(Some(Objective { sense, sum, text: one_line(text), is_default: false }))
}
