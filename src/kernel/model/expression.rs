//! What rules and objectives are written in: limits, terms and their sums.

use std::collections::BTreeMap;
use std::fmt;

use num_traits::Zero;
use serde::{Deserialize, Serialize};

use super::{Area, Model, Number, PieceId, whole};
use crate::kernel::notation::{Exact, Expression, Form};

/// A range of counts that includes both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Limits {
    /// The least.
    pub min: u32,
    /// The most, if there is one.
    pub max: Option<u32>,
}

impl Limits {
    /// One or more.
    pub(crate) const SOME: Limits = Limits { min: 1, max: None };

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

/// A quantity of a placement, counted within an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    /// The cells that hold nothing, barred ones too.
    Empty,
    /// For each cell, the pieces that attack it.
    Attackers,
    /// For each piece, the empty cells that it attacks.
    Moves,
}

impl Term {
    /// What a model file calls it.
    pub fn word(self, model: &Model) -> &str {
        match self {
            Term::Count(piece) => &model.piece(piece).name,
            Term::Pieces => "pieces",
            Term::Types => "types",
            Term::Attacked => "attacked",
            Term::Safe => "safe",
            Term::Weight => "weight",
            Term::Empty => "empty",
            Term::Attackers => "attackers",
            Term::Moves => "moves",
        }
    }

    pub fn is_about_attacks(self) -> bool {
        matches!(self, Term::Attacked | Term::Safe | Term::Attackers | Term::Moves)
    }
}

/// A constant plus multiples of terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "super::canonical::WrittenSum", try_from = "super::canonical::WrittenSum")]
pub struct Linear {
    /// Sorted by term, each term once, with no factor of zero.
    pub terms: Vec<(Term, Number)>,
    /// Each term once for each area, with no factor of zero.
    pub scoped: Vec<Scoped>,
    /// What is added beside those, with terms at a cell, loops or logic. Only an objective has any,
    /// and a rule that is made from one.
    pub written: Vec<Expression>,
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
        Linear { terms: vec![(term, whole(1))], constant: -value, ..Linear::default() }
    }

    /// Its terms, if it has no others than those that are counted on all cells alike.
    pub fn plain_terms(&self) -> Option<&[(Term, Number)]> {
        if self.scoped.is_empty() && self.written.is_empty() { Some(&self.terms) } else { None }
    }

    /// Each term with its factor and its own area, the plain ones first.
    pub fn all_terms(&self) -> impl Iterator<Item = (Term, &Number, &Area)> + Clone {
        let plain = self.terms.iter().map(|(term, factor)| (*term, factor, &Area::Everywhere));
        plain.chain(self.scoped.iter().map(|one| (one.term, &one.factor, &one.area)))
    }

    pub fn mentions(&self, term: Term) -> bool {
        self.all_terms().any(|(other, ..)| other == term)
            || self.written.iter().any(|part| part.mentions(term))
    }

    /// What one piece of this type adds by the terms that count pieces and have no area of their own.
    pub fn worth_of(&self, model: &Model, piece: PieceId) -> Number {
        let mut worth = whole(0);
        for (term, factor) in &self.terms {
            let is_among_pieces = *term == Term::Pieces && !model.piece(piece).blocker;
            if is_among_pieces || *term == Term::Count(piece) {
                worth += factor;
            }
        }
        worth
    }

    /// The same for a cell with this `occupant`, or with none.
    pub fn worth_on_cell(&self, model: &Model, occupant: Option<PieceId>) -> Number {
        let of_empty =
            || self.terms.iter().filter(|term| term.0 == Term::Empty).map(|term| &term.1).sum();
        occupant.map_or_else(of_empty, |piece| self.worth_of(model, piece))
    }

    /// Adds `times` the terms of `other`, but not its constant.
    pub fn add_terms(&mut self, other: &Linear, times: &Number) {
        let mut terms: BTreeMap<Term, Number> = self.terms.drain(..).collect();
        for (term, factor) in &other.terms {
            *terms.entry(*term).or_default() += factor * times;
        }
        self.terms.extend(terms.into_iter().filter(|(_, factor)| !factor.is_zero()));
        for one in &other.scoped {
            let is_alike = |own: &&mut Scoped| own.term == one.term && own.area == one.area;
            match self.scoped.iter_mut().find(is_alike) {
                Some(own) => own.factor += &one.factor * times,
                None => self.scoped.push(Scoped { factor: &one.factor * times, ..one.clone() }),
            }
        }
        self.scoped.retain(|one| !one.factor.is_zero());
        for part in &other.written {
            let factor = Form::Number(times.clone().into());
            self.written.push(Form::Times(Box::new(factor.into()), Box::new(part.clone())).into());
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Relation {
    #[serde(rename = "< 0")]
    Less,
    #[serde(rename = "<= 0")]
    AtMost,
    #[serde(rename = "= 0")]
    Equal,
    #[serde(rename = ">= 0")]
    AtLeast,
    #[serde(rename = "> 0")]
    Greater,
}

impl Relation {
    /// Whether `value` stands in this relation to 0.
    pub fn holds(self, value: &Exact) -> bool {
        let order = value.cmp(&Exact::ZERO);
        match self {
            Relation::Less => order.is_lt(),
            Relation::AtMost => order.is_le(),
            Relation::Equal => order.is_eq(),
            Relation::AtLeast => order.is_ge(),
            Relation::Greater => order.is_gt(),
        }
    }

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

/// Which way an objective goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Objective {
    pub sense: Sense,
    pub sum: Linear,
    /// As the file writes it.
    #[serde(skip)]
    pub text: String,
    /// Whether the file gives none, so that `maximize: pieces` applies.
    #[serde(skip)]
    pub is_default: bool,
}

/// `maximize pieces`.
impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verb = if self.sense == Sense::Maximize { "maximize" } else { "minimize" };
        write!(f, "{verb} {}", self.text)
    }
}
