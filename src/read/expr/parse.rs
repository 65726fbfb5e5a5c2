//! Text to an expression tree, by recursive descent.

use std::ops::Range;

use super::{
    Binary, Expr, FUNCTIONS, Kind, Mistake, Name, Node, Unary, continues_name, find_in, literal,
    outside_brackets, starts_name,
};

/// The most bytes in one expression.
const MAX_LENGTH: usize = 10_000;
/// How deep brackets, functions and signs may nest.
const MAX_DEPTH: usize = 64;

type Parsed = Result<Node, Mistake>;

impl Expr {
    pub fn parse(text: &str) -> Result<Expr, Mistake> {
        Expr::parse_as(text, false)
    }

    /// Like [`Expr::parse`], but brackets may end with an area, as in `(queen in dark)`.
    pub fn parse_with_areas(text: &str) -> Result<Expr, Mistake> {
        Expr::parse_as(text, true)
    }

    fn parse_as(text: &str, takes_areas: bool) -> Result<Expr, Mistake> {
        if text.len() > MAX_LENGTH {
            let cause = format!("the expression is longer than the limit of {MAX_LENGTH} bytes");
            return Err(Mistake::new(0..1, cause, "give parts of it names under `params`"));
        }
        let names = Default::default();
        let areas = Default::default();
        let mut parser = Parser { text, at: 0, depth: 0, names, takes_areas, areas, area: None };
        let root = parser.sum()?;
        match parser.peek() {
            None => Ok(Expr { root, names: parser.names, areas: parser.areas }),
            Some(_) => Err(parser.unexpected()),
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    names: Vec<Name>,
    takes_areas: bool,
    areas: Vec<Range<usize>>,
    /// That of the brackets that are open.
    area: Option<usize>,
}

impl Parser<'_> {
    fn sum(&mut self) -> Parsed {
        self.chain(Self::product, &[('+', Binary::Add), ('-', Binary::Subtract)])
    }

    fn product(&mut self) -> Parsed {
        let operators = [('*', Binary::Multiply), ('/', Binary::Divide), ('%', Binary::Remainder)];
        self.chain(Self::signed, &operators)
    }

    fn chain(&mut self, operand: fn(&mut Self) -> Parsed, operators: &[(char, Binary)]) -> Parsed {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.eat(*sign)) {
            rest.push((operator, operand(self)?));
        }
        Ok(joined(first, rest))
    }

    /// Every nesting passes through here, so this is where depth is counted.
    fn signed(&mut self) -> Parsed {
        let start = self.next_span().start;
        if self.depth > MAX_DEPTH {
            let cause = format!("the expression nests deeper than the limit of {MAX_DEPTH}");
            return Err(Mistake::new(self.next_span(), cause, "use fewer brackets"));
        }
        self.depth += 1;
        let node = if self.eat('-') {
            let operand = self.signed()?;
            Node { span: start..operand.span.end, kind: Kind::Unary(Unary::Negate, operand.into()) }
        } else if self.eat('+') {
            self.signed()?
        } else {
            let base = self.atom()?;
            if self.eat('^') { joined(base, vec![(Binary::Power, self.signed()?)]) } else { base }
        };
        self.depth -= 1;
        Ok(node)
    }

    fn atom(&mut self) -> Parsed {
        let span = self.next_span();
        let token = &self.text[span.clone()];
        if self.eat('(') {
            let inner = self.within_brackets()?;
            self.close(span.clone())?;
            return Ok(Node { kind: inner.kind, span: span.start..self.at });
        }
        let kind = if literal::length(token) > 0 {
            let exact = || literal::value(token).map(Kind::Exact);
            let kind = token.parse().ok().map(Kind::Whole).or_else(exact);
            kind.ok_or_else(|| literal::too_large(span.clone()))?
        } else if token.starts_with(starts_name) {
            if self.text[span.end..].trim_start().starts_with('(') {
                return self.call(span);
            }
            Kind::Name(self.name(span.clone()))
        } else {
            let cause = match token {
                "" => "a number or a name is missing at the end".to_owned(),
                _ => format!("expected a number or a name, and found `{token}`"),
            };
            return Err(Mistake::new(span, cause, "an expression reads like `2 * (n - 1)`"));
        };
        self.at = span.end;
        Ok(Node { kind, span })
    }

    /// A sum, and the area after it if there is one.
    fn within_brackets(&mut self) -> Parsed {
        let start = self.at;
        let rest = &self.text[self.at..];
        let word = if self.takes_areas { find_in(rest) } else { None };
        let Some(word) = word else {
            return self.sum();
        };
        if self.area.replace(self.areas.len()).is_some() {
            let span = start + word.start..start + word.end;
            let remedy = "keep one of the two";
            return Err(Mistake::new(
                span,
                "these brackets lie within others that have an area",
                remedy,
            ));
        }
        let closing = outside_brackets(rest).find(|&(_, character)| character == ')');
        let end = start + closing.map_or(rest.len(), |(at, _)| at);
        self.areas.push(start + word.end..end);
        let sum = self.sum()?;
        if self.next_span().start != start + word.start {
            return Err(self.unexpected());
        }
        self.at = end;
        self.area = None;
        Ok(sum)
    }

    fn name(&mut self, span: Range<usize>) -> usize {
        let text = &self.text[span.clone()];
        let area = self.area;
        self.names.iter().position(|name| name.text == text && name.area == area).unwrap_or_else(
            || {
                self.names.push(Name { text: text.to_owned(), span, area });
                self.names.len() - 1
            },
        )
    }

    fn call(&mut self, name: Range<usize>) -> Parsed {
        let function = self.text[name.clone()].to_lowercase();
        if !FUNCTIONS.contains(&function.as_str()) {
            let cause = format!("unknown function `{}`", &self.text[name.clone()]);
            let remedy = format!("the functions are {}; a product needs `*`", FUNCTIONS.join(", "));
            return Err(Mistake::new(name, cause, remedy));
        }
        self.at = name.end;
        let open = self.next_span();
        self.at = open.end;
        let first = Box::new(self.sum()?);
        let mut rest = Vec::new();
        while self.eat(',') {
            rest.push(self.sum()?);
        }
        self.close(open)?;

        let span = name.start..self.at;
        let each = |operator, rest: Vec<Node>| rest.into_iter().map(move |node| (operator, node));
        let kind = match (function.as_str(), rest.is_empty()) {
            ("floor", true) => Kind::Unary(Unary::Floor, first),
            ("ceil", true) => Kind::Unary(Unary::Ceil, first),
            ("abs", true) => Kind::Unary(Unary::Abs, first),
            ("min", false) => Kind::Chain(first, each(Binary::Min, rest).collect()),
            ("max", false) => Kind::Chain(first, each(Binary::Max, rest).collect()),
            ("gcd", false) => Kind::Chain(first, each(Binary::Gcd, rest).collect()),
            (_, one) => {
                let (wanted, example) =
                    if one { ("two values or more", "m, n") } else { ("one value", "n / 2") };
                let cause = format!("`{function}` takes {wanted}");
                return Err(Mistake::new(span, cause, format!("write `{function}({example})`")));
            }
        };
        Ok(Node { kind, span })
    }

    fn close(&mut self, open: Range<usize>) -> Result<(), Mistake> {
        match self.peek() {
            None => Err(Mistake::new(open, "this bracket is never closed", "add `)`")),
            Some(_) if self.eat(')') => Ok(()),
            Some(_) => Err(self.unexpected()),
        }
    }

    /// The mistake when something other than an operator follows a value.
    fn unexpected(&self) -> Mistake {
        let span = self.next_span();
        let token = &self.text[span.clone()];
        let remedy = match token {
            ")" => "remove it, or add the `(` that it closes",
            "in" if self.takes_areas => {
                "put a term and its area in brackets, as in `(queen in dark)`"
            }
            "," => "write a number with a decimal point and no commas, as in `1000.5`",
            _ if token == "(" || token.starts_with(continues_name) => {
                "put an operator before it; a product is written `2 * n`"
            }
            _ => "the operators are + - * / % and ^",
        };
        Mistake::new(span, format!("unexpected `{token}`"), remedy)
    }

    /// The next number, name or other character; empty at the end.
    fn next_span(&self) -> Range<usize> {
        let rest = self.text[self.at..].trim_start();
        let start = self.text.len() - rest.len();
        let length = match (literal::length(rest), rest.chars().next()) {
            (0, Some(first)) if starts_name(first) => {
                rest.find(|character| !continues_name(character)).unwrap_or(rest.len())
            }
            (0, first) => first.map_or(0, char::len_utf8),
            (number, _) => number,
        };
        start..start + length
    }

    /// The next character, with a typesetter's signs read as plain ones.
    fn peek(&self) -> Option<char> {
        Some(match self.text[self.at..].trim_start().chars().next()? {
            '−' | '–' | '‐' | '‑' => '-',
            '×' | '·' | '⋅' | '∗' => '*',
            '÷' => '/',
            other => other,
        })
    }

    fn eat(&mut self, sign: char) -> bool {
        let found = self.peek() == Some(sign);
        if found {
            self.at = self.next_span().end;
        }
        found
    }
}

fn joined(first: Node, rest: Vec<(Binary, Node)>) -> Node {
    let Some((_, last)) = rest.last() else { return first };
    Node { span: first.span.start..last.span.end, kind: Kind::Chain(first.into(), rest) }
}
