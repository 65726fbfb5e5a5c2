//! How good a program is beyond being right: its LP bound, and what would improve it.

use num_traits::{Signed, ToPrimitive};

use super::Grader;
use crate::ask::grade::exact::{Boxed, Redundant};
use crate::ask::grade::names::Reading;
use crate::ask::relaxation::Lp;
use crate::ask::relaxation::cliques::violated_cliques;
use crate::engines::options::Options;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Placed, whole};
use crate::problem::compile::{Formulation, compile};
use crate::problem::effort::if_possible;
use crate::problem::lower;
use crate::read::ilp_file::LinearProgram;

/// How far out a variable with no bound is cut off, as [`Boxed::new`] takes it.
const REACH: i64 = 100;

#[derive(Default)]
pub struct Strength {
    /// Its bound is in the model's units.
    pub lp: Lp,
    /// If so, `lp` says nothing.
    pub is_unbounded: bool,
    /// How much of each piece an optimum of the LP has.
    pub shares: Vec<(Placed, f64)>,
    /// Pieces of which any two conflict, and how much of them that optimum has, which is more than 1.
    pub clique: Option<(Vec<Placed>, f64)>,
    pub redundant: Redundant,
    /// The LPs of the model's own formulations, but for those that are too large.
    pub rivals: Vec<(Formulation, Lp)>,
}

impl Grader {
    /// Fills in `strength`, of which what is found stays if the work is stopped. `program` has the
    /// model's sense and units.
    pub(super) fn measure(
        &self,
        program: &LinearProgram,
        reading: &Reading,
        strength: &mut Strength,
        options: &Options,
    ) -> Result<()> {
        let control = &options.control;
        let geometry = &self.compiled(options)?.geometry;
        let solved = |reach| {
            let boxed = Boxed::new(program, reach)?;
            let constant = boxed.constant.clone();
            let unit = boxed.unit.clone();
            // One unit of the score may span the whole range of a variable, which is too coarse to round by.
            let step = unit.abs().min(whole(1)) * unit.signum();
            let mut lp = Lp::new(&boxed.ilp, (constant.clone(), unit.clone()), options)?;
            if let Lp::Solved { bound, optimum } = &mut lp {
                *bound = constant
                    + Lp::rounded(optimum.score * (&unit / &step).to_f64().unwrap_or(f64::NAN))?
                        * step;
            }
            Ok::<_, Error>((lp, boxed))
        };
        let (lp, boxed) = solved(REACH)?;
        // The optimum is concave in the reach, so if it is the same twice it never changes.
        if let Some(near) = lp.bound()
            && boxed.is_cut_off.contains(&true)
        {
            let far = solved(2 * REACH)?.0.bound().cloned().ok_or(Error::Stopped)?;
            strength.is_unbounded = (far - near).abs() * whole(1_000) > whole(1);
        }
        if !strength.is_unbounded {
            strength.lp = lp;
        }
        if let Lp::Solved { optimum, .. } = &strength.lp {
            let share = |&(column, placed): &(usize, Placed)| {
                (placed, boxed.value(column, &optimum.values))
            };
            strength.shares = reading.pieces.iter().map(share).collect();
            strength.shares.sort_by_key(|share| share.0);
            let mut values = vec![0.0; geometry.slot_count()];
            for &(placed, share) in &strength.shares {
                let slot = geometry.slot(placed.piece, self.model.board.index(placed.cell));
                if let Some(slot) = slot {
                    values[slot as usize] = share;
                }
            }
            let fullest = violated_cliques(geometry, &values, control)?.into_iter().next();
            strength.clique = fullest
                .map(|clique| (geometry.placement(clique.slots).pieces().to_vec(), clique.total));
            strength.redundant = boxed.redundant(control)?;
        }
        strength.rivals = self.rivals(options)?;
        Ok(())
    }

    fn rivals(&self, options: &Options) -> Result<Vec<(Formulation, Lp)>> {
        if let Some(known) = self.bounds.get() {
            return Ok(known.clone());
        }
        let mut rivals = Vec::new();
        for formulation in Formulation::ALL {
            let lp = match formulation {
                Formulation::Strong => Some(Lp::of(self.compiled(options)?, options)),
                _ => if_possible(compile(lower(&self.model)?, formulation, &options.control))?
                    .map(|compiled| Lp::of(&compiled, options)),
            };
            rivals.extend(lp.transpose()?.map(|lp| (formulation, lp)));
        }
        options.control.proceed()?;
        Ok(self.bounds.get_or_init(|| rivals).clone())
    }
}
