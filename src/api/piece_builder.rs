//! One type of piece in code.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

use serde_json::{Value, json};

use super::builder::{expression, push};

/// A type for [`ModelBuilder::piece`](crate::ModelBuilder::piece). Each method sets the option of a
/// model file that it is named for.
#[derive(Clone, Debug)]
#[must_use]
pub struct PieceBuilder {
    name: String,
    options: Value,
}

impl From<&str> for PieceBuilder {
    fn from(name: &str) -> PieceBuilder {
        PieceBuilder::new(name)
    }
}

impl PieceBuilder {
    /// A built-in type such as `queen`, or a new one that is still to be given its moves.
    pub fn new(name: &str) -> PieceBuilder {
        PieceBuilder { name: name.into(), options: json!({}) }
    }

    pub(super) fn entry(self) -> Value {
        json!({self.name: self.options})
    }

    fn set(mut self, key: &str, value: impl Into<Value>) -> PieceBuilder {
        self.options[key] = value.into();
        self
    }

    fn add(mut self, key: &str, value: impl Into<Value>) -> PieceBuilder {
        push(&mut self.options[key], value.into());
        self
    }

    /// Asks for exactly so many.
    pub fn count(self, count: impl Display) -> PieceBuilder {
        self.set("count", expression(count))
    }

    /// Asks for at least so many.
    pub fn min(self, count: impl Display) -> PieceBuilder {
        self.set("min", expression(count))
    }

    /// Allows at most so many.
    pub fn max(self, count: impl Display) -> PieceBuilder {
        self.set("max", expression(count))
    }

    /// Keeps it to an area, such as `dark` or `not border`.
    pub fn only(self, area: &str) -> PieceBuilder {
        self.set("only", area)
    }

    /// Adds the moves of a built-in type.
    pub fn like(self, built_in: &str) -> PieceBuilder {
        self.add("like", built_in)
    }

    /// Adds a leap by so many rows and columns, and on a board of cubes layers.
    pub fn leap(self, step: impl IntoIterator<Item: Display>) -> PieceBuilder {
        self.add("leap", step.into_iter().map(expression).collect::<Value>())
    }

    /// Adds a ride, which repeats such a step.
    pub fn ride(self, step: impl IntoIterator<Item: Display>) -> PieceBuilder {
        self.add("ride", step.into_iter().map(expression).collect::<Value>())
    }

    /// Adds a hop, along the line of such a step to the cell behind the first piece.
    pub fn hop(self, step: impl IntoIterator<Item: Display>) -> PieceBuilder {
        self.add("hop", step.into_iter().map(expression).collect::<Value>())
    }

    /// Adds a shot, along such a line to the cells behind the first piece, as far as the next.
    pub fn shoot(self, step: impl IntoIterator<Item: Display>) -> PieceBuilder {
        self.add("shoot", step.into_iter().map(expression).collect::<Value>())
    }

    /// Lets a piece or a wall stop its leaps.
    pub fn lame(self) -> PieceBuilder {
        self.set("lame", true)
    }

    /// Ends its rides, hops and shots after so many steps.
    pub fn range(self, steps: impl Display) -> PieceBuilder {
        self.set("range", expression(steps))
    }

    /// Takes its steps as they are given, with no rotations or reflections.
    pub fn directed(self) -> PieceBuilder {
        self.set("directed", true)
    }

    /// Puts it in an army.
    pub fn army(self, army: &str) -> PieceBuilder {
        self.set("army", army)
    }

    /// Gives it its character in diagrams.
    pub fn letter(self, letter: char) -> PieceBuilder {
        self.set("letter", letter.to_string())
    }

    /// Limits how many others each such piece attacks. If only some count, `of` is `enemies`,
    /// `friends` or the name of their type.
    pub fn attacks(self, count: impl RangeBounds<u32>, of: Option<&str>) -> PieceBuilder {
        self.add("attacks", attack_count(count, of))
    }

    /// The same for the pieces that attack it.
    pub fn attacked_by(self, count: impl RangeBounds<u32>, of: Option<&str>) -> PieceBuilder {
        self.add("attacked_by", attack_count(count, of))
    }
}

fn attack_count(count: impl RangeBounds<u32>, of: Option<&str>) -> Value {
    let mut rule = json!({});
    for (key, end, inwards) in [("min", count.start_bound(), 1), ("max", count.end_bound(), -1)] {
        match end {
            Bound::Included(&end) => rule[key] = end.into(),
            Bound::Excluded(&end) => rule[key] = (i64::from(end) + inwards).into(),
            Bound::Unbounded => {}
        }
    }
    if let Some(of) = of {
        rule["of"] = of.into();
    }
    rule
}
