//! Exact arithmetic and linear expressions, from text.
//!
//! An [`Expr`] is parsed once and knows nothing of what its names mean. The caller looks at
//! [`Expr::names`], and gives a value or a term for each whenever it evaluates.

mod evaluate;
mod literal;
mod parse;
mod sign;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;

pub use literal::{MAX_DIGITS, decimal, length as number_length, plain_number};
pub use sign::{Sign, split_sign};

use crate::kernel::model::Number;

/// The names that expressions keep for their functions.
pub const FUNCTIONS: [&str; 6] = ["floor", "ceil", "abs", "min", "max", "gcd"];

/// A parsed expression.
#[derive(Clone, Debug)]
pub struct Expr {
    root: Node,
    names: Vec<Name>,
    areas: Vec<Range<usize>>,
}

/// A name in an expression, with the bytes of its first use.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Range<usize>,
    /// The place in [`Expr::areas`] of the area that its brackets give it.
    pub area: Option<usize>,
}

/// What a name stands for: a known number, or an unknown of the caller's type.
#[derive(Clone, Copy, Debug)]
pub enum Meaning<T> {
    Value(i64),
    Term(T),
}

/// A constant plus multiples of terms. A factor may be zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum<T> {
    pub terms: BTreeMap<T, Number>,
    pub constant: Number,
}

/// Why an expression cannot be read or worked out, with the bytes of its text that are at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub span: Range<usize>,
    pub cause: String,
    pub remedy: String,
}

impl Mistake {
    fn new(span: Range<usize>, cause: impl Into<String>, remedy: impl Into<String>) -> Mistake {
        Mistake { span, cause: cause.into(), remedy: remedy.into() }
    }
}

#[derive(Clone, Debug)]
struct Node {
    kind: Kind,
    span: Range<usize>,
}

#[derive(Clone, Debug)]
enum Kind {
    Whole(i64),
    Exact(Number),
    /// A place in `Expr::names`.
    Name(usize),
    Unary(Unary, Box<Node>),
    /// Worked out from left to right, so that a long sum is not a deep tree.
    Chain(Box<Node>, Vec<(Binary, Node)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unary {
    Negate,
    Floor,
    Ceil,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
}

impl Expr {
    /// The names that it uses, each once.
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    /// The bytes of `dark` in each `(queen in dark)`.
    pub fn areas(&self) -> &[Range<usize>] {
        &self.areas
    }

    /// `this is 3.5 when n = 7`, for its `value` with these `values`; nothing if it has no names.
    pub fn account(&self, value: &Number, values: &[i64]) -> String {
        let uses = self.names.iter().zip(values);
        let uses: Vec<_> = uses.map(|(name, value)| format!("{} = {value}", name.text)).collect();
        match uses[..] {
            [] => String::new(),
            _ => format!("this is {} when {}", decimal(value), uses.join(", ")),
        }
    }
}

/// The value of a number, or of an expression without names.
pub fn number(text: &str) -> Option<Number> {
    let expr = Expr::parse(text).ok().filter(|expr| expr.names.is_empty())?;
    expr.value(&[]).ok()
}

/// Whether `text` can stand in an expression as one name.
pub fn is_name(text: &str) -> bool {
    text.starts_with(starts_name) && text.chars().all(continues_name)
}

fn starts_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

/// Whether `character` can be part of a name.
pub fn continues_name(character: char) -> bool {
    starts_name(character) || character.is_ascii_digit()
}

/// Where the word `in` first stands outside all brackets, and before any `)` that has no `(`.
pub fn find_in(text: &str) -> Option<Range<usize>> {
    let is_word = |at: usize| {
        let (before, rest) = text.split_at(at);
        rest.get(..2).is_some_and(|word| word.eq_ignore_ascii_case("in"))
            && !before.ends_with(continues_name)
            && !rest[2..].starts_with(continues_name)
    };
    outside_brackets(text).map(|(at, _)| at).find(|&at| is_word(at)).map(|at| at..at + 2)
}

/// The characters that no brackets enclose, up to and with the first `)` that has no `(`.
fn outside_brackets(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0;
    let with_depth = text.char_indices().map_while(move |(at, character)| {
        let before = depth;
        depth += i32::from(character == '(') - i32::from(character == ')');
        (before >= 0).then_some((before, (at, character)))
    });
    with_depth.filter(|&(depth, _)| depth == 0).map(|(_, place)| place)
}
