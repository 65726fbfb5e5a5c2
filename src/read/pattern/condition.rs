//! The conditions of `when`.

use std::cmp::Ordering;

use super::formula::Formula;
use super::frame::Frame;
use super::scope::Scope;
use crate::kernel::error::Result;
use crate::kernel::model::{Relation, Topology};
use crate::read::expr::split_sign;
use crate::read::shared::TOPOLOGIES;
use crate::read::words::split_at_commas;
use crate::read::yaml::Node;

/// The most bytes in one condition.
const MAX_LENGTH: usize = 2_000;
const REMEDY: &str = "a condition reads like `n >= 4`, `n % 6 in (0, 4)` or `plane or n % 2 = 0`";

/// Holds if all the tests of some alternative do.
#[derive(Debug)]
pub struct Condition {
    alternatives: Vec<Vec<Test>>,
    /// How many slots must be filled before it can be judged.
    pub needs: usize,
}

#[derive(Debug)]
enum Test {
    /// Each sign compares the formulas on either side of it; `None` is "not equal".
    Chain(Vec<Formula>, Vec<Option<Relation>>),
    /// The first formula equals one of the others.
    Among(Vec<Formula>),
    Topology(Topology),
}

impl Condition {
    /// One condition, or a list of them that must all hold.
    pub fn read_all(node: &Node, scope: &mut Scope) -> Result<Vec<Condition>> {
        node.formulas()?.iter().map(|item| Condition::read(item, scope)).collect()
    }

    fn read(node: &Node, scope: &mut Scope) -> Result<Condition> {
        let text = node.as_text().ok_or_else(|| node.expected("a condition", REMEDY))?;
        if text.len() > MAX_LENGTH {
            let cause = format!("the condition is longer than the limit of {MAX_LENGTH} bytes");
            return Err(node.error(cause, "split it into a list, or into cases"));
        }
        let alternatives = scope.split_at_word(text, "or");
        let alternative = |text| -> Result<Vec<Test>> {
            let parts = scope.split_at_word(text, "and").into_iter();
            parts.map(|part| Test::read(node, part.trim(), scope)).collect()
        };
        let alternatives = alternatives.into_iter().map(alternative).collect::<Result<Vec<_>>>()?;
        let formulas = alternatives.iter().flatten().flat_map(Test::formulas);
        Ok(Condition { needs: formulas.map(Formula::needs).max().unwrap_or(0), alternatives })
    }

    pub fn holds(&self, frame: &mut Frame) -> Result<bool> {
        any(&self.alternatives, |tests| Ok(!any(tests, |test| Ok(!test.holds(frame)?))?))
    }

    /// Judges `conditions` in order, as far as the first that fails.
    pub fn all_hold<'a>(
        conditions: impl IntoIterator<Item = &'a Condition>,
        frame: &mut Frame,
    ) -> Result<bool> {
        Ok(!any(conditions, |condition| Ok(!condition.holds(frame)?))?)
    }
}

impl Test {
    fn read(node: &Node, text: &str, scope: &mut Scope) -> Result<Test> {
        scope.spend(node, text)?;
        if let Some(&(_, topology)) =
            TOPOLOGIES.iter().find(|(word, _)| scope.is_keyword(text, word))
        {
            return Ok(Test::Topology(topology));
        }
        if text.matches('(').count() != text.matches(')').count() {
            let remedy = "`and` and `or` take no brackets; all the conditions of a list must hold";
            return Err(node.error_in(text, "the brackets here do not pair up", remedy));
        }
        let around_in = scope.split_at_word(text, "in");
        let mut read = |parts: Vec<&str>| -> Result<Vec<Formula>> {
            parts.into_iter().map(|part| Formula::read_part(node, part, scope)).collect()
        };
        if let [left, list] = around_in[..] {
            let inside = list.trim().strip_prefix(['(', '{', '[']);
            let inside = inside.and_then(|inside| inside.strip_suffix([')', '}', ']']));
            let inside = inside
                .ok_or_else(|| node.error_in(list, "`in` takes values in brackets", REMEDY))?;
            let parts = std::iter::once(left).chain(split_at_commas(inside));
            return read(parts.collect()).map(Test::Among);
        }
        let mut parts = Vec::new();
        let mut signs = Vec::new();
        let mut rest = text;
        while let Some((left, sign, right)) = split_sign(rest) {
            parts.push(left);
            signs.push(sign.relation);
            rest = right;
        }
        if signs.is_empty() {
            return Err(node.error_in(text, "this compares nothing", REMEDY));
        }
        parts.push(rest);
        Ok(Test::Chain(read(parts)?, signs))
    }

    fn formulas(&self) -> &[Formula] {
        match self {
            Test::Chain(formulas, _) | Test::Among(formulas) => formulas,
            Test::Topology(_) => &[],
        }
    }

    fn holds(&self, frame: &mut Frame) -> Result<bool> {
        match self {
            Test::Chain(formulas, signs) => {
                let links = formulas.windows(2).zip(signs);
                Ok(!any(links, |(pair, sign)| {
                    let order = pair[0].compare(&pair[1], frame)?;
                    Ok(!sign.map_or(order.is_ne(), |relation| accepts(relation, order)))
                })?)
            }
            Test::Among(formulas) => {
                any(&formulas[1..], |other| Ok(formulas[0].compare(other, frame)?.is_eq()))
            }
            Test::Topology(topology) => frame.spend(1).map(|()| frame.topology == *topology),
        }
    }
}

fn accepts(relation: Relation, order: Ordering) -> bool {
    match relation {
        Relation::Less => order.is_lt(),
        Relation::AtMost => order.is_le(),
        Relation::Equal => order.is_eq(),
        Relation::AtLeast => order.is_ge(),
        Relation::Greater => order.is_gt(),
    }
}

/// [`Iterator::any`], for a test that may fail.
fn any<T>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Result<bool>,
) -> Result<bool> {
    for item in items {
        if test(item)? {
            return Ok(true);
        }
    }
    Ok(false)
}
