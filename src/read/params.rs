//! A file's params, and the numbers that are written in terms of them.

use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;

use super::words::{nearest, quoted, suggestion};
use super::yaml::Node;
use crate::kernel::error::{Diagnostic, Error, Result};
use crate::kernel::model::Number;
use crate::kernel::notation::{Exact, MAX_STEPS, Mistake};
use crate::read::expr::{self, Expr};

/// The most params in a file.
const MAX_PARAMS: usize = 256;

/// Names with their whole values, in the order of the file.
#[derive(Default)]
pub struct Params<'a> {
    pub values: Vec<(String, i64)>,
    log: Option<&'a RefCell<Log>>,
    /// The steps that the file's loops have taken so far.
    pub steps: Cell<u64>,
}

/// What a reading shows of the form of a file's rules, which the model at one size does not.
#[derive(Default)]
pub struct Log {
    pub uses: Vec<Use>,
    pub blocks: Vec<Block>,
}

/// One `in each block`. On a board that is too small for it, it leaves no constraint.
pub struct Block {
    /// Its size, as written.
    pub node: Node,
    pub sides: [i32; 3],
}

/// One place where the reader has worked with a param's value.
pub struct Use {
    pub name: String,
    pub node: Node,
    pub purpose: Purpose,
}

#[derive(Clone, PartialEq)]
pub enum Purpose {
    /// To work out this other param.
    Param(String),
    /// For a side of the board, which may be just the param.
    Side {
        is_alone: bool,
    },
    Rule,
}

impl<'a> Params<'a> {
    /// Params that are worked out already.
    pub fn of(values: Vec<(String, i64)>) -> Params<'a> {
        Params { values, ..Params::default() }
    }

    /// Works out the names and expressions that `mapping` declares, with `overrides` in their place.
    /// Each may use those above it. Beside `<<`, keys have no one order, so each may use any other.
    /// Every use of a param, from now on, goes into `log`.
    pub fn bind(
        mapping: Option<&Node>,
        overrides: &[(&str, i64)],
        log: Option<&'a RefCell<Log>>,
    ) -> Result<Params<'a>> {
        let declared = mapping.map(|node| node.entries_as_written("params: {n: 8}")).transpose()?;
        let declared = &declared.unwrap_or_default();
        if let Some((key, _)) = declared.get(MAX_PARAMS) {
            let cause = format!("there are more params than the limit of {MAX_PARAMS}");
            return Err(key.error(cause, "write some of them as numbers"));
        }
        let names = declared.iter().map(|(key, _)| name(key, "a param"));
        let names = names.collect::<Result<Vec<&str>>>()?;
        if let Some((unknown, _)) = overrides.iter().find(|(name, _)| !names.contains(name)) {
            let remedy = match names[..] {
                [] => "the file has no `params`".to_owned(),
                _ => suggestion(unknown, names),
            };
            return Err(Error::input(format!("unknown param {}", quoted(unknown)), remedy));
        }
        let mut params = Params { log, ..Params::default() };
        let mut pending: Vec<(&str, &Node)> =
            names.iter().copied().zip(declared.iter().map(|entry| &entry.1)).collect();
        while !pending.is_empty() {
            let value = |&(name, node): &(&str, &Node)| match overrides
                .iter()
                .rfind(|(other, _)| *other == name)
            {
                Some(&(_, value)) => Ok(value),
                None => params.with_purpose(
                    |_| Purpose::Param(name.into()),
                    || params.whole(node, &format!("the param `{name}`"), i64::MIN..=i64::MAX),
                ),
            };
            let ready = || pending.iter().position(|entry| value(entry).is_ok());
            let next = pending
                .remove(mapping.filter(|node| node.has_merge()).and_then(|_| ready()).unwrap_or(0));
            let value = value(&next)?;
            params.values.push((next.0.to_owned(), value));
        }
        params.values.sort_by_key(|(name, _)| names.iter().position(|other| other == name));
        Ok(params)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names().any(|other| other == name)
    }

    /// The value of the param that `node` names. There is no other way to it, so no use is missed.
    pub fn value(&self, node: &Node, name: &str) -> Option<i64> {
        let &(_, value) = self.values.iter().find(|(other, _)| other == name)?;
        if let Some(log) = self.log {
            let used = Use { name: name.into(), node: node.clone(), purpose: Purpose::Rule };
            log.borrow_mut().uses.push(used);
        }
        Some(value)
    }

    /// Notes that the `part` of the node's text asks for each block with these `sides`.
    pub fn note_block(&self, node: &Node, part: &str, sides: [i32; 3]) {
        if let Some(log) = self.log {
            log.borrow_mut().blocks.push(Block { node: node.part(part), sides });
        }
    }

    /// Calls `read`, whose uses of each param have that `purpose`.
    pub fn with_purpose<T>(
        &self,
        purpose: impl Fn(&str) -> Purpose,
        read: impl FnOnce() -> T,
    ) -> T {
        let Some(log) = self.log else { return read() };
        let earlier = log.borrow().uses.len();
        let result = read();
        for used in &mut log.borrow_mut().uses[earlier..] {
            used.purpose = purpose(&used.name);
        }
        result
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|(name, _)| name.as_str())
    }

    /// The exact value of the expression that is `text`, a part of the node's.
    pub fn number(&self, node: &Node, text: &str) -> Result<Number> {
        if let Some(number) = expr::plain_number(text) {
            return Ok(number);
        }
        let (expr, values) = self.parse(node, text)?;
        Ok(self.evaluate(&expr, &values, node, text)?.number())
    }

    /// The value of `node`, which `what` names, as a whole number that is `allowed`.
    pub fn whole<T>(&self, node: &Node, what: &str, allowed: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + Into<i64> + Copy + Ord,
    {
        self.whole_in(node, node.text("a number")?, what, allowed)
    }

    /// Like [`Params::whole`], for a `part` of the node's text.
    pub fn whole_in<T>(
        &self,
        node: &Node,
        part: &str,
        what: &str,
        allowed: RangeInclusive<T>,
    ) -> Result<T>
    where
        T: TryFrom<i64> + Into<i64> + Copy + Ord,
    {
        let fitting = |whole: i64| T::try_from(whole).ok().filter(|whole| allowed.contains(whole));
        // A puzzle may name thousands of cells, and their coordinates need no parser.
        if part.bytes().all(|byte| byte.is_ascii_digit())
            && let Some(whole) = part.parse().ok().and_then(fitting)
        {
            return Ok(whole);
        }
        let (expr, values) = self.parse(node, part)?;
        let value = self.evaluate(&expr, &values, node, part)?;
        if let Some(whole) = value.as_whole().and_then(fitting) {
            return Ok(whole);
        }
        let value = value.number();
        let least: i64 = (*allowed.start()).into();
        let most: i64 = (*allowed.end()).into();
        let (fault, remedy) = if !value.is_integer() {
            ("is not whole", "round it with `floor(…)` or `ceil(…)`".to_owned())
        } else if value < crate::kernel::model::whole(least) {
            ("is too small", format!("it must be at least {least}"))
        } else {
            ("is too large", format!("the limit is {most}"))
        };
        Err(Diagnostic::new(format!("{what} {fault}"))
            .at(node.place_of(part, expr.account(&value, &values)))
            .help(remedy)
            .into())
    }

    fn evaluate(&self, expr: &Expr, values: &[i64], node: &Node, part: &str) -> Result<Exact> {
        let outcome = expr.value_and_steps(values);
        let (value, steps) = outcome.map_err(|mistake| locate(node, part, *mistake))?;
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() > MAX_STEPS {
            let cause = format!("the loops pass the limit of {MAX_STEPS} steps");
            return Err(node.error_in(part, cause, "work it out once, under `params`"));
        }
        Ok(value)
    }

    /// The expression in `part` of the node's text, and the value of each of its names.
    fn parse(&self, node: &Node, part: &str) -> Result<(Expr, Vec<i64>)> {
        let expr = parse(node, part, &|name| self.has(name))?;
        let value = |name: &expr::Name| {
            self.value(node, &name.text).ok_or_else(|| {
                let remedy = match nearest(&name.text, self.names()) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "declare it under `params`, before any param that uses it".to_owned(),
                };
                let cause = format!("unknown param {}", quoted(&name.text));
                node.error_in(&part[name.span.clone()], cause, remedy)
            })
        };
        let values = expr.names().iter().map(value).collect::<Result<_>>()?;
        Ok((expr, values))
    }
}

/// The name that `key` gives to `what`; it must be able to stand in an expression.
pub fn name<'a>(key: &'a Node, what: &str) -> Result<&'a str> {
    const MAX_LENGTH: usize = 64;
    let name = key.text("a name")?;
    if !expr::is_name(name) || name.chars().count() > MAX_LENGTH {
        let remedy = format!("use up to {MAX_LENGTH} letters, digits and `_`, with a letter first");
        return Err(key.error(format!("{} cannot be the name of {what}", quoted(name)), remedy));
    }
    Ok(name)
}

/// The expression in `part` of the node's text.
pub fn parse(node: &Node, part: &str, knows: &dyn Fn(&str) -> bool) -> Result<Expr> {
    Expr::parse(part, knows).map_err(|mistake| locate(node, part, *mistake))
}

/// Places a `mistake` in the expression that is `part` of the node's text.
pub fn locate(node: &Node, part: &str, mistake: Mistake) -> Error {
    node.error_in(part.get(mistake.span).unwrap_or(part), mistake.cause, mistake.remedy)
}
