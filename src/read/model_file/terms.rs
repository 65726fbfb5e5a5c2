//! Linear expressions in a model's terms.

use num_traits::Zero;

use super::area::{self, Areas};
use super::pieces;
use crate::kernel::error::Result;
use crate::kernel::model::{Area, Board, Linear, Piece, Scoped, Term};
use crate::read::builtin::TypeName;
use crate::read::expr::{self, Expr, Meaning, Sum};
use crate::read::params::{self, Params};
use crate::read::words::{fold, quoted, suggestion};
use crate::read::yaml::Node;

const TERMS: [(&str, Term); 5] = [
    ("pieces", Term::Pieces),
    ("types", Term::Types),
    ("attacked", Term::Attacked),
    ("safe", Term::Safe),
    ("weight", Term::Weight),
];

/// A term, and the place of its own area among those of one expression.
type Within = (Term, Option<usize>);

/// What the names in a constraint or objective can mean.
pub struct Terms<'a> {
    pub board: &'a Board,
    pub pieces: &'a [Piece],
    pub params: &'a Params<'a>,
    pub areas: Areas<'a>,
}

impl Terms<'_> {
    /// The expression `left`, less `right` if there is one. Both are parts of the node's text.
    pub fn linear(&mut self, node: &Node, left: &str, right: Option<&str>) -> Result<Linear> {
        let mut areas = Vec::new();
        let mut sum = self.sum(node, left, &mut areas)?;
        if let Some(right) = right {
            sum = sum.minus(self.sum(node, right, &mut areas)?);
        }
        let mut linear = Linear { constant: sum.constant, ..Linear::default() };
        for ((term, area), factor) in sum.terms.into_iter().filter(|(_, by)| !by.is_zero()) {
            match area {
                None => linear.terms.push((term, factor)),
                Some(area) => {
                    linear.scoped.push(Scoped { term, area: areas[area].clone(), factor })
                }
            }
        }
        Ok(linear)
    }

    fn sum(&mut self, node: &Node, part: &str, areas: &mut Vec<Area>) -> Result<Sum<Within>> {
        let locate = |mistake| params::locate(node, part, mistake);
        let expr = Expr::parse_with_areas(part).map_err(locate)?;
        let mut places = Vec::new();
        for span in expr.areas() {
            let area = self.areas.one(node, &part[span.clone()])?;
            let known = areas.iter().position(|known| *known == area);
            places.push(known.unwrap_or(areas.len()));
            if known.is_none() {
                areas.push(area);
            }
        }
        let mut meanings = Vec::new();
        for name in expr.names() {
            meanings.push(match self.meaning(node, &part[name.span.clone()])? {
                Meaning::Value(value) => Meaning::Value(value),
                Meaning::Term(term) => Meaning::Term((term, name.area.map(|area| places[area]))),
            });
        }
        expr.linear(&meanings).map_err(locate)
    }

    fn meaning(&self, node: &Node, name: &str) -> Result<Meaning<Term>> {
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
