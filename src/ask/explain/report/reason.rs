//! Why no board is valid.

use super::notation::Notation;
use super::proof;
use crate::ask::explain::Reason;
use crate::ask::explain::rules::Clash;
use crate::read::expr::decimal;
use crate::render::document::{Block, paragraph};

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
            let rules =
                Vec::from_iter(rules.iter().map(|rule| rule.meaning().in_words(notation.model)));
            if !rules.is_empty() {
                blocks.push(Block::List(rules));
            }
        }
    }
    blocks
}
