//! A block of a board as a problem of its own, which the frontier program solves.

use std::sync::Arc;

use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::kernel::model::Area;
use crate::problem::effort::{Attempt, Effort};
use crate::problem::geometry::Geometry;
use crate::problem::instance::Instance;
use crate::problem::{Extra, Problem};
use crate::search::frontier::{self, Diagram};

/// Equal tiles are solved once.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tile {
    pub problem: Arc<Problem>,
    pub may_close_slots: bool,
}

impl Tile {
    fn instance(&self, control: &Control) -> Result<Instance> {
        if self.may_close_slots {
            Instance::new(self.problem.clone(), control)
        } else {
            Ok(Instance::with_every_slot(self.problem.clone()))
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let Problem { board, pieces, constraints, placed, .. } = &*self.problem;
        let listed = 2 * placed.pieces().len() + listed_cells(&self.problem);
        board.positions()
            + size_of::<Extra>() * listed
            + 256 * constraints.len()
            + 512 * pieces.len()
    }

    /// Its valid boards, and the numbering of their slots.
    pub fn diagram(
        &self,
        ranks: Option<&[usize]>,
        effort: &mut Effort,
    ) -> Attempt<(Diagram, Arc<Geometry>)> {
        let instance = self.instance(effort.control)?;
        Ok((Diagram::new(instance.relations_with_logic()?, ranks, effort)?, instance.geometry))
    }

    /// `None` if no board is valid.
    pub fn best_score(&self, effort: &mut Effort) -> Attempt<Option<i64>> {
        frontier::best_score(self.instance(effort.control)?.relations_with_logic()?, effort)
    }
}

/// How many cells the areas and tallies of `problem` list. A cut looks at each.
pub fn listed_cells(problem: &Problem) -> usize {
    let listed = |area: &Area| if let Area::Part { cells, .. } = area { cells.len() } else { 0 };
    let tallies = problem.rows().map(|row| &row.tally).chain(problem.objectives());
    let areas = problem.areas.iter().chain(problem.cover().map(|cover| &cover.cells));
    tallies.map(|tally| listed(&tally.area) + tally.extras.len()).chain(areas.map(listed)).sum()
}
