//! Why no board is valid.

use super::notation::Notation;
use super::proof;
use crate::expr::decimal;
use crate::model::{CoverCells, Model, NonAttacking};
use crate::render::document::{Block, paragraph};
use crate::spec::words::counted;
use crate::study::explain::Reason;
use crate::study::explain::rules::{Clash, Rule};

pub fn chapter<'a>(reason: &Reason, notation: &Notation) -> Vec<Block<'a>> {
    let mut blocks = vec![Block::Section("Why no board is valid".into())];
    match reason {
        Reason::Rows(sum) => {
            blocks.push(paragraph(&proof::instruction(sum), &[]));
            blocks.extend(proof::steps(notation, "contradiction", sum));
            let text = format!(
                "On the left no variable then has a negative factor, so that side is at least $0$. The \
                 right sides add up to ${0}$. So a valid board would make $0 \\le {0}$.",
                decimal(&sum.total)
            );
            blocks.push(paragraph(&text, &[]));
        }
        Reason::Rules(Clash { rules, is_smallest }) => {
            let text = match (rules.len(), is_smallest) {
                (0, _) => "The placed pieces cannot stand on this board, whatever the rules.",
                (1, _) => "A search shows that no board obeys this one rule:",
                (_, true) => {
                    "A search shows that no board obeys these rules together. Any fewer of the model's rules leave one."
                }
                (_, false) => {
                    "A search shows that no board obeys these rules together. It did not settle whether fewer would do."
                }
            };
            blocks.push(paragraph(text, &[]));
            let rules = Vec::from_iter(rules.iter().map(|rule| in_words(notation.model, rule)));
            blocks.extend((!rules.is_empty()).then_some(Block::List(rules)));
        }
    }
    blocks
}

/// The key of the model file, and what it asks for.
pub fn in_words(model: &Model, rule: &Rule) -> String {
    let name = |id| &model.piece(id).name;
    match *rule {
        Rule::NonAttacking => match model.non_attacking {
            NonAttacking::Enemies => "non_attacking: no piece attacks an enemy".into(),
            NonAttacking::SameType => "non_attacking: no piece attacks one of its own type".into(),
            NonAttacking::All | NonAttacking::None => {
                "non_attacking: no piece attacks another".into()
            }
        },
        Rule::Cover => {
            let cover = model.cover.expect("the rule is the model's");
            let cells = if cover.cells == CoverCells::Empty { "empty cell" } else { "cell" };
            format!("cover: the number of pieces that attack each {cells} is {}", cover.limits)
        }
        Rule::Minimal => "minimal: the cover needs every piece".into(),
        Rule::Symmetric(place) => format!("symmetric: {}", model.symmetric[place].name),
        Rule::Only(id) => {
            format!("only: each {} stands{}", name(id), model.piece(id).only.suffix())
        }
        Rule::Attacks(id) => format!("attacks: how many pieces each {} attacks", name(id)),
        Rule::AttackedBy(id) => format!("attacked_by: how many pieces attack each {}", name(id)),
        Rule::Constraints(ref places) => match &model.constraints[places.clone()] {
            [only] => format!("{}{}", only.text, only.area.suffix()),
            alike => format!("{} in each of {}", alike[0].text, counted(alike.len(), "area")),
        },
    }
}
