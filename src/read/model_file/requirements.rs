//! Piece counts, `mixed`, `require` and clues, all as requirements.

use std::iter::successors;

use super::pieces::Listed;
use super::terms::{Terms, one_line};
use super::{clues, rules};
use crate::kernel::error::Result;
use crate::kernel::model::{Area, Linear, PieceId, Relation, Term, whole};
use crate::kernel::rules::{Origin, Requirement};
use crate::read::expr::{Sign, find_in, split_sign};
use crate::read::words::first_word;
use crate::read::yaml::{Fields, Node};

/// The most entries in `require`.
const MAX_ENTRIES: usize = 20_000;
/// The most terms in `require`, with each `in each` spelled out.
const MAX_TERMS: usize = 500_000;
/// A long comparison counts as one more term for each this many bytes.
const BYTES_PER_TERM: usize = 100;

/// Gathers a model's requirements, and keeps their total size within the limit.
pub struct Requirements<'a> {
    terms: Terms<'a>,
    found: Vec<Requirement>,
    spent: usize,
}

impl<'a> Requirements<'a> {
    pub fn new(terms: Terms<'a>) -> Requirements<'a> {
        Requirements { terms, found: Vec::new(), spent: 0 }
    }

    pub fn read(mut self, listed: &[Listed], fields: &Fields) -> Result<Vec<Requirement>> {
        let ends =
            [("count", Relation::Equal), ("min", Relation::AtLeast), ("max", Relation::AtMost)];
        for (index, piece) in listed.iter().enumerate() {
            for (key, relation) in ends {
                let count =
                    piece.options.read(key, |node| rules::count(node, self.terms.params))?;
                let term = (Term::Count(PieceId::new(index)), piece.name.as_str());
                self.found.extend(count.map(|count| bound(term, relation, count, Origin::Count)));
            }
        }
        if fields.read("mixed", Node::flag)? == Some(true) {
            self.found.push(bound((Term::Types, "types"), Relation::AtLeast, 2, Origin::Mixed));
        }
        let entries = fields.read("require", Node::formulas)?.unwrap_or_default();
        if let Some(extra) = entries.get(MAX_ENTRIES) {
            let cause = format!("`require` passes the limit of {MAX_ENTRIES} entries");
            return Err(extra.error(cause, "state alike constraints once, with `in each`"));
        }
        // Each comparison is at least one term, and they are quick to count.
        let mut comparisons = 0;
        for node in entries {
            comparisons += links(node.as_text().unwrap_or_default()).count();
            admit(comparisons, node)?;
        }
        for node in entries {
            self.require(node)?;
        }
        for (area, digit) in clues::areas(self.terms.board) {
            let count =
                bound((Term::Pieces, "pieces"), Relation::Equal, digit.into(), Origin::Clue);
            self.found.push(Requirement { areas: vec![area], ..count });
        }
        Ok(self.found)
    }

    /// One line of `require`. A chain such as `1 <= queen <= 3` is one constraint for each sign.
    fn require(&mut self, node: &Node) -> Result<()> {
        let remedy = "write a comparison such as `queen >= 2` or `bishop = 1 in dark`";
        let text = node.as_text().ok_or_else(|| node.expected("a constraint", remedy))?;
        let (comparison, area) = split_area(text);
        if split_sign(comparison).is_none() {
            return Err(match area {
                Some(area) if split_sign(area).is_some() => {
                    let remedy = "write it like `bishop = 1 in dark`";
                    node.error_in(area, "the area must come after the comparison", remedy)
                }
                _ => node.error("the constraint compares nothing", remedy),
            });
        }

        let mut chain = Vec::new();
        let mut size = 0;
        for (left, found, rest) in links(comparison) {
            let relation = found.relation.ok_or_else(|| {
                let remedy = "solve once with `<` and once with `>`";
                node.error_in(found.written, "\"not equal\" is not linear", remedy)
            })?;
            let right = split_sign(rest).map_or(rest, |(right, ..)| right);
            let sum = self.terms.linear(node, left, Some(right))?;
            let text = one_line(&format!("{left} {} {right}", relation.sign()));
            size += sum.all_terms().count().max(1) + text.len() / BYTES_PER_TERM;
            admit(self.spent + size, node)?;
            chain.push(Requirement {
                sum,
                relation,
                areas: Vec::new(),
                origin: Origin::Require,
                text,
            });
        }

        let areas = match area.map(|area| (area, first_word(area))) {
            Some((_, (word, family))) if word.eq_ignore_ascii_case("each") => {
                self.terms.areas.each(node, family, |copies| {
                    self.spent += copies * size;
                    admit(self.spent, node)
                })?
            }
            one => {
                self.spent += size;
                vec![
                    one.map_or(Ok(Area::Everywhere), |(area, _)| self.terms.areas.one(node, area))?,
                ]
            }
        };
        if !areas.is_empty() {
            for link in chain {
                self.found.push(Requirement { areas: areas.clone(), ..link });
            }
        }
        Ok(())
    }
}

/// Each sign of a chain, with what comes just before it and all that comes after.
fn links(text: &str) -> impl Iterator<Item = (&str, Sign<'_>, &str)> {
    successors(split_sign(text), |&(_, _, rest)| split_sign(rest))
}

/// Refuses the line `node` if it brings `require` to too many `terms`.
fn admit(terms: usize, node: &Node) -> Result<()> {
    if terms > MAX_TERMS {
        let cause = format!("`require`, spelled out, passes the limit of {MAX_TERMS} terms");
        return Err(node.error(cause, "use fewer constraints, or a smaller board"));
    }
    Ok(())
}

/// One named term compared with a count, over the whole board.
fn bound(
    (term, name): (Term, &str),
    relation: Relation,
    count: u32,
    origin: Origin,
) -> Requirement {
    let text = format!("{name} {} {count}", relation.sign());
    Requirement {
        sum: Linear::term_minus(term, whole(count)),
        relation,
        areas: vec![Area::Everywhere],
        origin,
        text,
    }
}

/// What comes before the word `in`, and what comes after it. One in brackets belongs to a term.
fn split_area(text: &str) -> (&str, Option<&str>) {
    match find_in(text) {
        Some(word) => (&text[..word.start], Some(&text[word.end..])),
        None => (text, None),
    }
}
