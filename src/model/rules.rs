//! The rules that a placement must obey, and its objective.

use std::collections::BTreeMap;
use std::fmt;

use num_traits::Zero;

use super::{Area, Number, PieceId};

/// Which attacks are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NonAttacking {
    /// No piece may attack another, blockers aside.
    All,
    /// Any piece may attack any other.
    None,
    /// No piece may attack one of another army.
    Enemies,
    /// No piece may attack one of its own type.
    SameType,
}

/// A range of counts that includes both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    /// The least.
    pub min: u32,
    /// The most, if there is one.
    pub max: Option<u32>,
}

impl Limits {
    pub(crate) fn allows(self, count: usize) -> bool {
        count >= self.min as usize && self.max.is_none_or(|max| count <= max as usize)
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.min, self.max) {
            (min, None) => write!(f, "at least {min}"),
            (min, Some(max)) if min == max => write!(f, "exactly {min}"),
            (0, Some(max)) => write!(f, "at most {max}"),
            (min, Some(max)) => write!(f, "{min} to {max}"),
        }
    }
}

/// Which cells must be attacked, and by how many pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cover {
    /// The cells that need cover.
    pub cells: CoverCells,
    /// How many pieces must attack each.
    pub limits: Limits,
    /// Whether the cover must fail once any one added piece, blockers aside, is taken away.
    pub minimal: bool,
}

/// The cells that need cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CoverCells {
    /// The cells that hold nothing.
    Empty,
    /// The cells that hold no blocker.
    All,
}

/// A quantity of a placement, counted within an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    /// The pieces of one type.
    Count(PieceId),
    /// All pieces but blockers.
    Pieces,
    /// The types present, blockers aside.
    Types,
    /// The cells that some piece attacks, occupied or not.
    Attacked,
    /// The empty cells that no piece attacks.
    Safe,
    /// The weights of the cells that hold a piece, blockers aside. The board has weights.
    Weight,
}

/// A constant plus multiples of terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Linear {
    /// Sorted by term, each term once, with no factor of zero.
    pub terms: Vec<(Term, Number)>,
    /// Each term once for each area, with no factor of zero.
    pub scoped: Vec<Scoped>,
    pub constant: Number,
}

/// A multiple of a term that counts only within an area of its own, as in `(queen in dark)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scoped {
    pub term: Term,
    pub area: Area,
    pub factor: Number,
}

impl Linear {
    /// `term - value`.
    pub fn term_minus(term: Term, value: Number) -> Linear {
        Linear { terms: vec![(term, super::whole(1))], scoped: Vec::new(), constant: -value }
    }

    /// Its terms, if none has an area of its own.
    pub fn plain_terms(&self) -> Option<&[(Term, Number)]> {
        self.scoped.is_empty().then_some(&self.terms)
    }

    /// Each term with its factor and its own area, the plain ones first.
    pub fn all_terms(&self) -> impl Iterator<Item = (Term, &Number, &Area)> + Clone {
        let plain = self.terms.iter().map(|(term, factor)| (*term, factor, &Area::Everywhere));
        plain.chain(self.scoped.iter().map(|one| (one.term, &one.factor, &one.area)))
    }

    pub fn mentions(&self, term: Term) -> bool {
        self.all_terms().any(|(other, ..)| other == term)
    }

    /// Adds `times` the terms of `other`, but not its constant.
    pub fn add_terms(&mut self, other: &Linear, times: &Number) {
        let mut terms: BTreeMap<Term, Number> = self.terms.drain(..).collect();
        other.terms.iter().for_each(|(term, by)| *terms.entry(*term).or_default() += by * times);
        self.terms.extend(terms.into_iter().filter(|(_, factor)| !factor.is_zero()));
        for one in &other.scoped {
            let is_alike = |own: &&mut Scoped| own.term == one.term && own.area == one.area;
            match self.scoped.iter_mut().find(is_alike) {
                Some(own) => own.factor += &one.factor * times,
                None => self.scoped.push(Scoped { factor: &one.factor * times, ..one.clone() }),
            }
        }
        self.scoped.retain(|one| !one.factor.is_zero());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

impl Relation {
    pub fn sign(self) -> &'static str {
        match self {
            Relation::Less => "<",
            Relation::AtMost => "<=",
            Relation::Equal => "=",
            Relation::AtLeast => ">=",
            Relation::Greater => ">",
        }
    }
}

/// The key of the model file that a constraint comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A type's `count`, `min` or `max`.
    Count,
    Mixed,
    Require,
    /// A digit on a wall.
    Clue,
}

/// `sum relation 0`, with every term counted within `area`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    pub sum: Linear,
    pub relation: Relation,
    pub area: Area,
    pub origin: Origin,
    /// The comparison as a reader should see it, without its area: `queen = 9`, `types >= 2`.
    pub text: String,
}

impl Constraint {
    /// Whether it treats all cells of one weight alike.
    pub fn is_on_whole_board(&self) -> bool {
        self.area == Area::Everywhere && self.sum.scoped.is_empty()
    }
}

/// Which way an objective goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sense {
    /// More is better.
    Maximize,
    /// Less is better.
    Minimize,
}

impl Sense {
    /// Whether `value` is strictly better than `other`.
    pub(crate) fn prefers<T: PartialOrd>(self, value: &T, other: &T) -> bool {
        match self {
            Sense::Maximize => value > other,
            Sense::Minimize => value < other,
        }
    }
}

/// What to make largest or smallest, counted over the whole board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Objective {
    pub sense: Sense,
    pub sum: Linear,
    /// As the file writes it.
    pub text: String,
    /// Whether the file gives none, so that `maximize: pieces` applies.
    pub is_default: bool,
}

/// `maximize pieces`.
impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verb = if self.sense == Sense::Maximize { "maximize" } else { "minimize" };
        write!(f, "{verb} {}", self.text)
    }
}

impl Objective {
    /// The constraint that its sum stands in `relation` to `value`.
    pub fn compared(&self, relation: Relation, value: &Number) -> Constraint {
        Constraint {
            sum: Linear { constant: &self.sum.constant - value, ..self.sum.clone() },
            relation,
            area: Area::Everywhere,
            origin: Origin::Require,
            text: format!("{} {} {value}", self.text, relation.sign()),
        }
    }
}
