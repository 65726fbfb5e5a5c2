//! A board's size, in all the ways it is written.

use crate::kernel::error::Result;
use crate::read::expr::continues_name;
use crate::read::params::{Params, Purpose};
use crate::read::words::span_in;
use crate::read::yaml::{Node, Value};

/// The most rows, columns or layers.
pub const MAX_SIDE: i32 = 1_000_000;
/// The most positions in a grid.
const MAX_POSITIONS: usize = 4_000_000;
/// The most positions times listed types, since engines keep tables with an entry for each pair.
const MAX_SLOTS: usize = 25_000_000;

/// Rows and columns, and layers if there are three dimensions.
pub fn read(node: &Node, params: &Params) -> Result<Vec<usize>> {
    let parts: Vec<(&Node, &str)> = match &node.value {
        // `6, 7` is a list that lacks its brackets.
        Value::Text(text) if text.contains(',') && !text.contains(char::is_alphabetic) => {
            Vec::new()
        }
        Value::Text(text) => factors(text, params).into_iter().map(|part| (node, part)).collect(),
        Value::List(items) => {
            items.iter().map(|item| Ok((item, item.text("a number")?))).collect::<Result<_>>()?
        }
        _ => Vec::new(),
    };
    let names: &[&str] = match parts.len() {
        1 => &["the size"],
        2 | 3 => &["the number of rows", "the number of columns", "the number of layers"],
        _ => {
            let remedy = "write `8`, `6x7`, `[rows, columns]` or `[rows, columns, layers]`";
            return Err(node.expected("a size of one, two or three numbers", remedy));
        }
    };
    let mut sides = Vec::new();
    for ((node, part), what) in parts.into_iter().zip(names) {
        let purpose = |name: &str| Purpose::Side { is_alone: name == part.trim() };
        let side = params.with_purpose(purpose, || params.whole_in(node, part, what, 1..=MAX_SIDE));
        sides.push(side? as usize);
    }
    Ok(if let [side] = sides[..] { vec![side, side] } else { sides })
}

/// Refuses a grid that is empty, or too large for so many `types`, at the `node` that gives its size.
pub fn check(sides: &[usize], types: usize, node: &Node) -> Result<()> {
    let positions = sides.iter().fold(1, |product: usize, &side| product.saturating_mul(side));
    if positions == 0 {
        return Err(node.error("this picture has no cells", "write `.` for each free cell"));
    }
    let limit = if positions > MAX_POSITIONS {
        format!("{MAX_POSITIONS} cells")
    } else if sides.iter().any(|&side| side > MAX_SIDE as usize) {
        format!("{MAX_SIDE} cells to a side")
    } else if positions * types > MAX_SLOTS {
        format!("{MAX_SLOTS} for its cells times the {types} types of piece")
    } else {
        return Ok(());
    };
    let size = sides.iter().map(usize::to_string).collect::<Vec<_>>().join("x");
    Err(node.error(format!("a board of {size} passes the limit of {limit}"), "use a smaller board"))
}

/// Splits `6x7`, `m x n`, `mxn` and `8 × 8`, but not at the `x` of `max` or of a param.
pub fn factors<'a>(text: &'a str, params: &Params) -> Vec<&'a str> {
    let is_times = |character| matches!(character, 'x' | 'X' | '×');
    let is_operand =
        |word: &str| word.bytes().all(|byte| byte.is_ascii_digit()) || params.has(word);
    let mut factors = Vec::new();
    let mut start = 0;
    for word in text.split(|character| !continues_name(character) && character != '×') {
        let word_start = span_in(text, word).start;
        let follows_operand = || {
            let before = text[start..word_start].trim_end();
            before.ends_with(|last| continues_name(last) || last == ')')
        };
        let splits = if params.has(word) {
            matches!(word, "x" | "X") && follows_operand()
        } else {
            word.split(is_times).all(is_operand)
        };
        for (at, sign) in word.char_indices() {
            // A fourth factor is enough to refuse the size.
            if (sign == '×' || splits && is_times(sign)) && factors.len() < 3 {
                factors.push(text[start..word_start + at].trim());
                start = word_start + at + sign.len_utf8();
            }
        }
    }
    factors.push(text[start..].trim());
    factors
}
