//! Linear expressions in a model's terms, and the objective.

use num_traits::Zero;

use super::{area, pieces};
use crate::error::Result;
use crate::expr::{self, Meaning, Sum};
use crate::model::{Board, Linear, Objective, Piece, Sense, Term, whole};
use crate::spec::builtin::TypeName;
use crate::spec::params::{self, Params};
use crate::spec::words::{fold, quoted, suggestion};
use crate::spec::yaml::{Fields, Node};

const TERMS: [(&str, Term); 5] = [
    ("pieces", Term::Pieces),
    ("types", Term::Types),
    ("attacked", Term::Attacked),
    ("safe", Term::Safe),
    ("weight", Term::Weight),
];

/// What the names in a constraint or objective can mean.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub board: &'a Board,
    pub pieces: &'a [Piece],
    pub params: &'a Params<'a>,
}

impl Terms<'_> {
    pub fn objective(self, fields: &Fields) -> Result<Objective> {
        let (sense, node) = match (fields.get("maximize"), fields.get("minimize")) {
            (None, None) => {
                let sum = term_minus(Term::Pieces, 0);
                return Ok(Objective {
                    sense: Sense::Maximize,
                    sum,
                    text: "pieces".to_owned(),
                    is_default: true,
                });
            }
            (Some(node), None) => (Sense::Maximize, node),
            (None, Some(node)) => (Sense::Minimize, node),
            (Some(_), Some(node)) => {
                let key = fields.key("minimize").unwrap_or(node);
                let remedy = "keep one, and state the other under `require`";
                return Err(key.error("both `maximize` and `minimize` are given", remedy));
            }
        };
        let text = node.text("an expression, such as `pieces`")?;
        Ok(Objective {
            sense,
            sum: linear(self.sum(node, text)?),
            text: one_line(text),
            is_default: false,
        })
    }

    /// The expression that is `part` of the node's text.
    pub fn sum(self, node: &Node, part: &str) -> Result<Sum<Term>> {
        let expr = params::parse(node, part)?;
        let meanings = expr.names().iter().map(|name| self.meaning(node, &part[name.span.clone()]));
        let meanings = meanings.collect::<Result<Vec<_>>>()?;
        expr.linear(&meanings).map_err(|mistake| params::locate(node, part, mistake))
    }

    fn meaning(self, node: &Node, name: &str) -> Result<Meaning<Term>> {
        if let Some(value) = self.params.value(node, name) {
            return Ok(Meaning::Value(value));
        }
        let folded = fold(name);
        let term = TERMS.iter().find(|(word, _)| *word == folded).map(|&(_, term)| term);
        match term.or_else(|| pieces::find(self.pieces, name).map(Term::Count)) {
            Some(Term::Weight) if self.board.weights.is_none() => {
                Err(node.error_in(name, "the board has no weights", "add `weights` under `board`"))
            }
            Some(term) => Ok(Meaning::Term(term)),
            None if TypeName::new(name).builtin().is_some() => {
                let cause = format!("the model has no {}", quoted(name));
                Err(node.error_in(name, cause, "list it under `pieces`"))
            }
            None => {
                let pieces = self.pieces.iter().map(|piece| piece.name.as_str());
                let known = pieces.chain(TERMS.map(|(word, _)| word)).chain(self.params.names());
                let cause = format!("unknown name {}", quoted(name));
                Err(node.error_in(name, cause, suggestion(name, known)))
            }
        }
    }
}

pub fn linear(sum: Sum<Term>) -> Linear {
    let terms = sum.terms.into_iter().filter(|(_, factor)| !factor.is_zero()).collect();
    Linear { terms, constant: sum.constant }
}

pub fn term_minus(term: Term, count: u32) -> Linear {
    Linear { terms: vec![(term, whole(1))], constant: -whole(count) }
}

/// `text` with one space between its words.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A param may not take a name that already has a meaning in an expression.
pub fn check_param_name(key: &Node, pieces: &[Piece]) -> Result<()> {
    let name = key.text("a name")?;
    let plain = |name: &str| name.strip_prefix("white_").unwrap_or(name).to_owned();
    if pieces.iter().any(|piece| plain(&piece.name) == plain(name)) {
        let cause = format!("{} names both a param and a piece", quoted(name));
        return Err(key.error(cause, "rename the param"));
    }
    refuse_words(key, &[])
}

/// Nor may a type, which must also differ from the words for areas and armies.
pub fn check_piece_name(key: &Node) -> Result<()> {
    refuse_words(key, &[&area::WORDS[..], &["each", "enemies", "friends"]].concat())
}

fn refuse_words(key: &Node, more: &[&str]) -> Result<()> {
    let name = key.text("a name")?;
    let taken = [&TERMS.map(|(word, _)| word)[..], &expr::FUNCTIONS, &["in"], more].concat();
    if taken.contains(&fold(name).as_str()) {
        let cause = format!("{} already has a meaning in a model", quoted(name));
        return Err(key.error(cause, "choose another name"));
    }
    Ok(())
}
