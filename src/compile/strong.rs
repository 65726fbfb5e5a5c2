//! The tuned formulation: cliques across types, which give the tightest LP bound of the three.

use super::{Builder, Kind, armies, flow};
use crate::effort::Attempt;
use crate::geometry::{LineClique, line_cliques, window_cliques};
use crate::ilp::Sum;
use crate::model::NonAttacking;

/// The most riders that are written out in each of their line's rows.
const LONGEST_SPELLED_OUT: usize = 24;

pub fn rows(builder: &mut Builder) -> Attempt<()> {
    let geometry = builder.geometry;
    let threats = geometry.threats();
    if geometry.model.non_attacking == NonAttacking::Enemies {
        armies::rows(builder, &threats)?;
    } else {
        for (group, riders) in threats.iter().enumerate() {
            if riders.cuts.meets(geometry.addable) {
                flow::forbid_everywhere(builder, &threats, group)?;
            } else {
                for clique in line_cliques(geometry, &threats, group) {
                    builder.proceed()?;
                    line_rows(builder, clique);
                }
            }
        }
    }
    window_cliques(geometry, builder.control, |clique| {
        builder.clique(Kind::Clique, clique);
        builder.proceed()
    })
}

/// `riders on the line + other victims on one of its cells <= 1`, for each such cell.
fn line_rows(builder: &mut Builder, LineClique { riders, targets }: LineClique) {
    if targets.is_empty() {
        builder.clique(Kind::Line, riders);
    } else if riders.len() <= LONGEST_SPELLED_OUT || targets.len() == 1 {
        for victims in targets {
            builder.clique(Kind::LineAndCell, [&riders[..], &victims].concat());
        }
    } else {
        let used = builder.shorthand(Kind::LineUsed, Sum::of(riders));
        for victims in targets {
            builder.at_most(Kind::LineAndCell, used.clone() + Sum::of(victims), 1);
        }
    }
}
