//! The choice between the two simplex methods.

use super::simplex::{Lp, Simplex, Suggestion, relaxation};
use super::tableau::Dense;
use crate::kernel::control::Control;
use crate::kernel::error::{Diagnostic, Result};
use crate::problem::effort::{Attempt, Effort, Halt};
use crate::problem::ilp::{Ilp, Matrix};
#[cfg(feature = "highs")]
use crate::search::highs::{Sparse, on_a_new_thread};
use crate::search::solver::Relaxation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Dense,
    /// That of HiGHS.
    #[cfg(feature = "highs")]
    Sparse,
}

impl Method {
    /// The dense one if it suits `ilp` and that has at `most` so many variables, or if there is no other.
    pub fn for_ilp(ilp: &Ilp, most: usize) -> Attempt<Method> {
        let is_preferred = ilp.variables <= most || !cfg!(feature = "highs");
        if is_preferred && Dense::suits(ilp) {
            return Ok(Method::Dense);
        }
        #[cfg(feature = "highs")]
        let other = Some(Method::Sparse);
        #[cfg(not(feature = "highs"))]
        let other = None;
        other.ok_or_else(|| {
            let refusal =
                Diagnostic::new("the ILP or its factors are too large for a dense tableau");
            Halt::Declined(Box::new(refusal.help("use a smaller board, or the feature `highs`")))
        })
    }

    /// Runs `work`, which may solve with this method.
    pub fn run<T: Send>(self, work: impl FnOnce() -> T + Send) -> T {
        match self {
            Method::Dense => work(),
            #[cfg(feature = "highs")]
            Method::Sparse => on_a_new_thread(work),
        }
    }

    #[cfg_attr(not(feature = "highs"), expect(unused_variables))]
    pub fn simplex(self, matrix: &Matrix, control: &Control) -> Result<AnySimplex> {
        Ok(match self {
            Method::Dense => AnySimplex::Dense(Dense::default()),
            #[cfg(feature = "highs")]
            Method::Sparse => AnySimplex::Sparse(Sparse::new(matrix, control)?),
        })
    }

    /// The [`relaxation`] of `ilp` by this method.
    pub fn relax(self, ilp: &Ilp, control: &Control) -> Result<Option<Relaxation>> {
        self.run(|| relaxation(ilp, |matrix| self.simplex(matrix, control), control))
    }
}

pub enum AnySimplex {
    Dense(Dense),
    #[cfg(feature = "highs")]
    Sparse(Sparse),
}

pub enum AnyBasis {
    Dense(<Dense as Simplex>::Basis),
    /// HiGHS keeps its own.
    #[cfg(feature = "highs")]
    Sparse,
}

impl Simplex for AnySimplex {
    type Basis = AnyBasis;

    fn tolerance(&self) -> f64 {
        match self {
            AnySimplex::Dense(simplex) => simplex.tolerance(),
            #[cfg(feature = "highs")]
            AnySimplex::Sparse(simplex) => simplex.tolerance(),
        }
    }

    fn first_basis(&self, matrix: &Matrix) -> AnyBasis {
        match self {
            AnySimplex::Dense(simplex) => AnyBasis::Dense(simplex.first_basis(matrix)),
            #[cfg(feature = "highs")]
            AnySimplex::Sparse(_) => AnyBasis::Sparse,
        }
    }

    fn bytes(basis: &AnyBasis) -> usize {
        match basis {
            AnyBasis::Dense(basis) => Dense::bytes(basis),
            #[cfg(feature = "highs")]
            AnyBasis::Sparse => 0,
        }
    }

    fn stiffness(basis: &AnyBasis, variable: usize) -> f64 {
        match basis {
            AnyBasis::Dense(basis) => Dense::stiffness(basis, variable),
            #[cfg(feature = "highs")]
            AnyBasis::Sparse => 1.0,
        }
    }

    fn correct(basis: &mut AnyBasis, bound: f64) {
        match basis {
            AnyBasis::Dense(basis) => Dense::correct(basis, bound),
            #[cfg(feature = "highs")]
            AnyBasis::Sparse => {}
        }
    }

    fn solve(
        &mut self,
        from: &AnyBasis,
        lp: &Lp,
        effort: &mut Effort,
    ) -> Result<(AnyBasis, Suggestion)> {
        match (self, from) {
            (AnySimplex::Dense(simplex), AnyBasis::Dense(from)) => {
                let (basis, suggestion) = simplex.solve(from, lp, effort)?;
                Ok((AnyBasis::Dense(basis), suggestion))
            }
            #[cfg(feature = "highs")]
            (AnySimplex::Sparse(simplex), AnyBasis::Sparse) => {
                let ((), suggestion) = simplex.solve(&(), lp, effort)?;
                Ok((AnyBasis::Sparse, suggestion))
            }
            #[cfg(feature = "highs")]
            _ => unreachable!("a method gets only its own bases"),
        }
    }
}
