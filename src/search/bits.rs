//! Sets of small numbers that live in registers, for the inner loops of searches.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::problem::effort::{Attempt, require};

/// The most members that [`with_words`] makes room for.
pub const MAX_BITS: usize = 1024;

/// The same for [`with_many_words`]. The table of conflicts between so many slots has 32 MiB.
pub const MAX_SLOTS: usize = if cfg!(feature = "system") { 1 << 14 } else { MAX_BITS };

/// Declines a model with more slots or cells than a set can hold.
pub fn require_room(members: usize) -> Attempt<()> {
    require(
        members <= MAX_SLOTS,
        &format!("the model has more than {MAX_SLOTS} slots, or cells to cover"),
    )
}

/// Evaluates `$body` with `$words` as a constant for which `Bits<$words>` holds `$bits` members,
/// which are at most [`MAX_BITS`].
macro_rules! with_words {
    ($bits:expr, $words:ident => $body:expr) => {
        $crate::search::bits::with_words!($bits, $words => $body, 1, 2, 4, 8, 16)
    };
    ($bits:expr, $words:ident => $body:expr, $($size:literal),*) => {
        match usize::div_ceil($bits, 64) {
            $(words if words <= $size => { const $words: usize = $size; $body })*
            _ => unreachable!("no set has so many members"),
        }
    };
}
pub(crate) use with_words;

/// The same for at most [`MAX_SLOTS`] members. The work on a set grows in step with its words.
#[cfg(feature = "system")]
macro_rules! with_many_words {
    ($bits:expr, $words:ident => $body:expr) => {
        $crate::search::bits::with_words!($bits, $words => $body, 1, 2, 3, 4, 8, 16, 32, 64, 256)
    };
}
#[cfg(feature = "system")]
pub(crate) use with_many_words;
/// Each size takes room in the program, which in a browser is scarce.
#[cfg(not(feature = "system"))]
pub(crate) use with_words as with_many_words;

/// A set of numbers below `64 * WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Bits([0; WORDS]);

    pub fn of(members: impl IntoIterator<Item = u32>) -> Self {
        members.into_iter().map(|member| member as usize).collect()
    }

    pub fn to_list(self) -> Vec<u32> {
        self.iter().map(|member| member as u32).collect()
    }

    /// A set for each of `lists`.
    pub fn of_each(lists: &[Vec<u32>]) -> Vec<Self> {
        lists.iter().map(|list| Self::of(list.iter().copied())).collect()
    }

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn last(&self) -> Option<usize> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * word + self.0[word].ilog2() as usize)
    }

    /// A greedy clique within the set: `pick` takes each next member from those that still fit.
    #[inline(always)]
    pub fn clique(mut self, conflicts: &[Self], pick: impl Fn(&Self) -> Option<usize>) -> Self {
        let mut clique = Bits::EMPTY;
        while let Some(member) = pick(&self) {
            clique.insert(member);
            self &= conflicts[member];
        }
        clique
    }

    /// The members, in rising order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut word = 0;
        let mut rest = self.0[0];
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while rest == 0 {
                    word += 1;
                    rest = *self.0.get(word)?;
                }
                let lowest = rest.trailing_zeros() as usize;
                rest &= rest - 1;
                Some(64 * word + lowest)
            },
        )
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set.insert(member);
        }
        set
    }
}

macro_rules! word_by_word {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $assign for Bits<WORDS> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                for word in 0..WORDS {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    self.0[word] = $word;
                }
            }
        }

        impl<const WORDS: usize> $operator for Bits<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign_method(other);
                self
            }
        }
    };
}
word_by_word!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
word_by_word!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
word_by_word!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
