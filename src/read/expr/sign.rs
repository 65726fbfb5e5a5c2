//! The signs that compare two expressions, in all the ways they are typed.

use crate::kernel::model::Relation;

/// Each sign comes before any that it starts with. "Not equal" is no [`Relation`].
const SIGNS: [(&str, Option<Relation>); 17] = [
    ("<=", Some(Relation::AtMost)),
    ("=<", Some(Relation::AtMost)),
    ("≤", Some(Relation::AtMost)),
    ("⩽", Some(Relation::AtMost)),
    ("≦", Some(Relation::AtMost)),
    (">=", Some(Relation::AtLeast)),
    ("=>", Some(Relation::AtLeast)),
    ("≥", Some(Relation::AtLeast)),
    ("⩾", Some(Relation::AtLeast)),
    ("≧", Some(Relation::AtLeast)),
    ("!=", None),
    ("<>", None),
    ("≠", None),
    ("==", Some(Relation::Equal)),
    ("=", Some(Relation::Equal)),
    ("<", Some(Relation::Less)),
    (">", Some(Relation::Greater)),
];

/// A comparison sign within a text.
#[derive(Clone, Copy)]
pub struct Sign<'a> {
    pub written: &'a str,
    /// `None` for "not equal".
    pub relation: Option<Relation>,
}

/// What comes before the first comparison sign, the sign, and the rest.
pub fn split_sign(text: &str) -> Option<(&str, Sign<'_>, &str)> {
    text.match_indices(|c: char| "<=>!".contains(c) || !c.is_ascii()).find_map(|(at, _)| {
        let (left, rest) = text.split_at(at);
        let &(sign, relation) = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign))?;
        let (written, rest) = rest.split_at(sign.len());
        Some((left, Sign { written, relation }, rest))
    })
}
