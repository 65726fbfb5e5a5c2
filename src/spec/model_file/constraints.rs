//! Piece counts, `mixed` and `require`, all as constraints.

use super::area::Areas;
use super::pieces::Listed;
use super::terms::{Terms, linear, one_line, term_minus};
use crate::error::Result;
use crate::expr::continues_name;
use crate::model::{Area, Constraint, Origin, PieceId, Relation, Term};
use crate::spec::words::{first_word, span_in};
use crate::spec::yaml::{Fields, Node};

/// The most entries in `require`.
const MAX_ENTRIES: usize = 20_000;
/// The most terms in `require`, with each `in each` spelled out.
const MAX_TERMS: usize = 500_000;
/// A long comparison counts as one more term for each this many bytes.
const BYTES_PER_TERM: usize = 100;

/// Each sign comes before any that it starts with.
const SIGNS: [(&str, Relation); 12] = [
    ("<=", Relation::AtMost),
    ("=<", Relation::AtMost),
    ("≤", Relation::AtMost),
    ("⩽", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("=>", Relation::AtLeast),
    ("≥", Relation::AtLeast),
    ("⩾", Relation::AtLeast),
    ("==", Relation::Equal),
    ("=", Relation::Equal),
    ("<", Relation::Less),
    (">", Relation::Greater),
];

/// Gathers a model's constraints, and keeps their total size within the limit.
pub struct Constraints<'a> {
    terms: Terms<'a>,
    areas: Areas<'a>,
    found: Vec<Constraint>,
    spent: usize,
}

impl<'a> Constraints<'a> {
    pub fn new(terms: Terms<'a>, areas: Areas<'a>) -> Constraints<'a> {
        Constraints { terms, areas, found: Vec::new(), spent: 0 }
    }

    pub fn read(mut self, listed: &[Listed], fields: &Fields) -> Result<Vec<Constraint>> {
        let ends =
            [("count", Relation::Equal), ("min", Relation::AtLeast), ("max", Relation::AtMost)];
        for (index, piece) in listed.iter().enumerate() {
            for (key, relation) in ends {
                let count =
                    piece.options.read(key, |node| super::count(node, self.terms.params))?;
                let term = (Term::Count(PieceId::new(index)), piece.name.as_str());
                self.found.extend(count.map(|count| bound(term, relation, count, Origin::Count)));
            }
        }
        if fields.read("mixed", Node::flag)? == Some(true) {
            self.found.push(bound((Term::Types, "types"), Relation::AtLeast, 2, Origin::Mixed));
        }
        let entries = fields.get("require").map_or(&[][..], Node::items);
        if let Some(extra) = entries.get(MAX_ENTRIES) {
            let cause = format!("`require` passes the limit of {MAX_ENTRIES} entries");
            return Err(extra.error(cause, "state alike constraints once, with `in each`"));
        }
        entries.iter().try_for_each(|node| self.require(node))?;
        Ok(self.found)
    }

    /// One line of `require`. A chain such as `1 <= queen <= 3` is one constraint for each sign.
    fn require(&mut self, node: &Node) -> Result<()> {
        let remedy = "write a comparison such as `queen >= 2` or `bishop = 1 in dark`";
        let text = node.as_text().ok_or_else(|| node.expected("a constraint", remedy))?;
        let (comparison, area) = split_area(text);
        if let Some(sign) =
            ["!=", "≠", "<>"].iter().find_map(|sign| comparison.matches(sign).next())
        {
            let remedy = "solve once with `<` and once with `>`";
            return Err(node.error_in(sign, "\"not equal\" is not linear", remedy));
        }
        let Some((mut left, mut relation, mut rest)) = split_sign(comparison) else {
            return Err(match area {
                Some(area) if split_sign(area).is_some() => {
                    let remedy = "write it like `bishop = 1 in dark`";
                    node.error_in(area, "the area must come after the comparison", remedy)
                }
                _ => node.error("the constraint compares nothing", remedy),
            });
        };
        loop {
            let next = split_sign(rest);
            let right = next.map_or(rest, |(right, ..)| right);
            let sum = self.terms.sum(node, left)?.minus(self.terms.sum(node, right)?);
            self.add(
                node,
                area,
                Constraint {
                    sum: linear(sum),
                    relation,
                    area: Area::Everywhere,
                    origin: Origin::Require,
                    text: one_line(&format!("{left} {} {right}", sign(relation))),
                },
            )?;
            let Some(next) = next else { return Ok(()) };
            (left, relation, rest) = next;
        }
    }

    /// Adds `constraint` once for each area that the words after `in` name.
    fn add(&mut self, node: &Node, area: Option<&str>, constraint: Constraint) -> Result<()> {
        let size = constraint.sum.terms.len().max(1) + constraint.text.len() / BYTES_PER_TERM;
        let mut admit = |copies: usize| {
            self.spent += copies * size;
            if self.spent <= MAX_TERMS {
                return Ok(());
            }
            let cause = format!("`require`, spelled out, passes the limit of {MAX_TERMS} terms");
            Err(node.error(cause, "use fewer constraints, or a smaller board"))
        };
        let areas = match area.map(|area| (area, first_word(area))) {
            Some((_, (word, family))) if word.eq_ignore_ascii_case("each") => {
                self.areas.each(node, family, admit)?
            }
            Some((area, _)) => admit(1).and_then(|()| Ok(vec![self.areas.one(node, area)?]))?,
            None => admit(1).map(|()| vec![Area::Everywhere])?,
        };
        self.found.extend(areas.into_iter().map(|area| Constraint { area, ..constraint.clone() }));
        Ok(())
    }
}

/// One named term compared with a count, over the whole board.
fn bound((term, name): (Term, &str), relation: Relation, count: u32, origin: Origin) -> Constraint {
    let text = format!("{name} {} {count}", sign(relation));
    Constraint { sum: term_minus(term, count), relation, area: Area::Everywhere, origin, text }
}

fn sign(relation: Relation) -> &'static str {
    match relation {
        Relation::Less => "<",
        Relation::AtMost => "<=",
        Relation::Equal => "=",
        Relation::AtLeast => ">=",
        Relation::Greater => ">",
    }
}

/// What comes before the word `in`, and what comes after it.
fn split_area(text: &str) -> (&str, Option<&str>) {
    let mut words = text.split(|character| !continues_name(character));
    match words.find(|word| word.eq_ignore_ascii_case("in")).map(|word| span_in(text, word)) {
        Some(word) => (&text[..word.start], Some(&text[word.end..])),
        None => (text, None),
    }
}

/// What comes before the first comparison sign, the sign, and the rest.
fn split_sign(text: &str) -> Option<(&str, Relation, &str)> {
    let (left, rest) = text.split_at(text.find(['<', '=', '>', '≤', '⩽', '≥', '⩾'])?);
    SIGNS.iter().find_map(|&(sign, relation)| Some((left, relation, rest.strip_prefix(sign)?)))
}
