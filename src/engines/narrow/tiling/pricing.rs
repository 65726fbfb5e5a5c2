//! The prices of overlapping bands, for a certificate.

use super::bands::Bands;
use super::local_problem;
use super::overlap::Overlap;
use super::relaxed::Relaxed;
use super::series::RANGES;
use crate::kernel::model::PieceId;
use crate::problem::effort::{Attempt, Effort};
use crate::problem::instance::Instance;
use crate::search::frontier::Piece;

/// Overlapping bands with good prices, from which a proof can be made.
pub struct Pricing {
    pub bound: i64,
    /// A sweep along the bands takes the cells in the order of these.
    pub ranks: Vec<usize>,
    /// For each type, the one that takes its place in the bands.
    pub stand_ins: Vec<PieceId>,
    /// Each band's price for each of its slots, as [`SCALE`](super::SCALE) times a score.
    pub bands: Vec<Vec<(Piece, i64)>>,
}

/// The best pricing of the bands that run `along` an axis, and have so many `cells` across.
pub fn pricing(
    instance: &Instance,
    along: usize,
    cells: i32,
    effort: &mut Effort,
) -> Attempt<Option<Pricing>> {
    let relaxed = Relaxed::for_prices(local_problem(instance, effort)?, RANGES[0], true);
    let bands = Bands::new(relaxed.problem.board.clone().into(), along);
    let mut pricings = Vec::new();
    for thickness in bands.thicknesses(cells) {
        let Some(blocks) = bands.overlapping(thickness, relaxed.overlap()) else { continue };
        let mut overlap = Overlap::new(&relaxed.problem, &blocks, false, false, effort)?;
        overlap.anneal(effort.control, |_| Ok(()))?;
        pricings.push(Pricing {
            bound: overlap.bound(),
            ranks: overlap.ranks(along),
            stand_ins: relaxed.stand_ins.clone(),
            bands: overlap.priced_pieces(),
        });
    }
    Ok(pricings.into_iter().min_by_key(|pricing| pricing.bound))
}
