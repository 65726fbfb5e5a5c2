//! What may follow what in an LP file. Some versions of HiGHS pass over such faults, or abort on them.

use super::lp::{Kind, Word};
use crate::error::{Error, Result};
use crate::spec::Source;

/// The words of one statement that have not been read yet.
pub struct Statement<'s, 'a> {
    source: &'a Source,
    words: &'s [Word<'a>],
    last: &'a str,
}

impl<'s, 'a> Statement<'s, 'a> {
    /// `None` if there are no words.
    pub fn new(source: &'a Source, words: &'s [Word<'a>]) -> Option<Self> {
        Some(Statement { source, words, last: words.last()?.1 })
    }

    /// Each term, as its variable if it has one, and its factor.
    pub fn objective(mut self) -> Result<Vec<(Option<&'a str>, f64)>> {
        self.take(Kind::Label);
        let terms = self.sum()?;
        self.end("write `Subject To` before the constraints").map(|()| terms)
    }

    pub fn constraint(mut self) -> Result<()> {
        self.take(Kind::Label);
        if self.sum()?.iter().all(|term| term.0.is_none())
            && self.words.iter().any(|word| word.0 == Kind::Name)
        {
            self.comparison()?;
            self.sum()?;
        }
        self.comparison()?;
        self.number("keep the variables on the left side, and one number on the right")?;
        self.end("start each constraint on a line of its own")
    }

    pub fn bounds(mut self) -> Result<()> {
        const REMEDY: &str = "write a bound such as `0 <= y <= 5`, or `y free`";
        while let Some(&(first, _)) = self.words.first() {
            if first != Kind::Name {
                self.number(REMEDY)?;
                self.comparison()?;
            }
            self.take(Kind::Name).ok_or_else(|| self.expected("a variable", REMEDY))?;
            match self.words.first() {
                Some((_, word)) if word.eq_ignore_ascii_case("free") => {
                    self.words = &self.words[1..]
                }
                next if first == Kind::Name
                    || next.is_some_and(|next| next.0 == Kind::Comparison) =>
                {
                    self.comparison()?;
                    self.number(REMEDY)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn names(mut self) -> Result<()> {
        while self.take(Kind::Name).is_some() {}
        self.end("list only names here, with spaces between them")
    }

    fn take(&mut self, kind: Kind) -> Option<&'a str> {
        let (&(_, word), rest) = self.words.split_first().filter(|(first, _)| first.0 == kind)?;
        self.words = rest;
        Some(word)
    }

    /// The product of any signs; `None` if there is none.
    fn sign(&mut self) -> Option<f64> {
        let signs = std::iter::from_fn(|| self.take(Kind::Sign));
        signs.map(|sign| if sign == "-" { -1.0 } else { 1.0 }).reduce(|a, b| a * b)
    }

    fn sum(&mut self) -> Result<Vec<(Option<&'a str>, f64)>> {
        let mut terms = Vec::new();
        loop {
            let sign = self.sign();
            let starts_term = matches!(self.words.first(), Some((Kind::Number | Kind::Name, _)));
            match (sign, starts_term) {
                (None, false) => return Ok(terms),
                (Some(_), false) => return Err(self.expected("a term", "write one such as `2 x`")),
                (None, true) if !terms.is_empty() => {
                    return Err(self.expected(
                        "`+` or `-`",
                        "put a sign between two terms, and write names with no spaces",
                    ));
                }
                _ => {}
            }
            let size =
                self.take(Kind::Number).map_or(1.0, |number| number.parse().unwrap_or(f64::NAN));
            terms.push((self.take(Kind::Name), sign.unwrap_or(1.0) * size));
        }
    }

    fn comparison(&mut self) -> Result<()> {
        if !matches!(self.words.first(), Some((_, "<=" | ">=" | "="))) {
            return Err(
                self.expected("`<=`, `>=` or `=`", "compare the sum with a number by one of these")
            );
        }
        self.words = &self.words[1..];
        Ok(())
    }

    fn number(&mut self, remedy: &str) -> Result<()> {
        self.sign();
        self.take(Kind::Number).map(drop).ok_or_else(|| self.expected("a number", remedy))
    }

    fn end(&self, remedy: &str) -> Result<()> {
        self.words.is_empty().then_some(()).ok_or_else(|| self.expected("nothing more", remedy))
    }

    fn expected(&self, what: &str, remedy: &str) -> Error {
        match self.words.first() {
            Some(&(_, word @ ("[" | "*" | "^" | "->"))) => {
                let remedy = "write a factor as in `2 x`, and a product or a condition with a variable of its own";
                self.source.error(word, "this is not linear", remedy)
            }
            Some(&(_, word)) => self.source.error(word, format!("expected {what} here"), remedy),
            None => self.source.error(self.last, format!("expected {what} after this"), remedy),
        }
    }
}
