//! The engines that work on the ILP, and so suit every rule.

pub mod highs;
pub mod lp;
pub mod propagation;
#[cfg(feature = "highs")]
pub mod safe;
#[cfg(feature = "sat")]
pub mod sat;

use super::team::Listing;

/// The engines that the choice of HiGHS stands for.
pub const WITH_HIGHS: &[Listing] = &[
    highs::LISTING,
    #[cfg(feature = "highs")]
    safe::LISTING,
];
