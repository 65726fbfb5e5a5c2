//! A model's conflicts as a graph, for programs that find independent sets.

use std::fmt::{self, Display};

use crate::engines::options::Options;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::Model;
use crate::problem::constraint::Kind;
use crate::problem::geometry::{Geometry, Slot};
use crate::problem::lower;
use crate::render::text::one_line;

const MAX_EDGES: usize = 50_000_000;

/// A vertex for each type on each cell where it may stand, and an edge between each two that no valid
/// board holds together. Its independent sets are the boards with no forbidden attack.
pub struct ConflictGraph {
    title: Option<String>,
    geometry: Geometry,
    edges: usize,
}

impl ConflictGraph {
    /// It is an error if an added piece can make or lift a conflict between two others.
    pub fn new(model: &Model, options: &Options) -> Result<ConflictGraph> {
        let mut problem = lower(model)?;
        // Orbits would take away some slots.
        problem.constraints.retain(|constraint| !matches!(constraint.kind, Kind::Orbits(_)));
        let geometry = Geometry::new(problem);
        require_fixed_conflicts(&geometry)?;
        let mut graph = ConflictGraph { title: model.title.clone(), geometry, edges: 0 };
        for vertex in 0..graph.vertices() as Slot {
            options.control.proceed()?;
            graph.edges += graph.later_neighbours(vertex).count();
            if graph.edges > MAX_EDGES {
                let cause = format!("the conflict graph would pass the limit of {MAX_EDGES} edges");
                return Err(Error::input(cause, "use a smaller board, or fewer types"));
            }
        }
        Ok(graph)
    }

    /// How many vertices it has.
    pub fn vertices(&self) -> usize {
        self.geometry.slot_count()
    }

    /// How many edges it has.
    pub fn edges(&self) -> usize {
        self.edges
    }

    /// Its file in the DIMACS format, which is made as it is written. Comments name the vertices.
    pub fn dimacs(&self) -> impl Display {
        fmt::from_fn(move |out| {
            let geometry = &self.geometry;
            let model = &self.geometry.problem;
            writeln!(out, "c {}", one_line(self.title.as_deref().unwrap_or("A bezzel model")))?;
            writeln!(
                out,
                "c The edges are the conflicts. No other rule, and no objective, is in this graph."
            )?;
            for vertex in 0..self.vertices() as Slot {
                let piece = model.piece(geometry.piece_of(vertex));
                let cell = geometry.cell_of(vertex);
                let placed = if geometry.placed(cell).is_some() { " placed" } else { "" };
                let cell = model.board.name(model.board.cell(cell));
                writeln!(out, "c vertex {} {} {cell}{placed}", vertex + 1, piece.name)?;
            }
            writeln!(out, "p edge {} {}", self.vertices(), self.edges)?;
            for vertex in 0..self.vertices() as Slot {
                let others = self.later_neighbours(vertex);
                for other in others {
                    writeln!(out, "e {} {}", vertex + 1, other + 1)?;
                }
            }
            Ok(())
        })
    }

    fn later_neighbours(&self, vertex: Slot) -> impl Iterator<Item = Slot> {
        self.geometry
            .conflicts_of(vertex, usize::MAX)
            .into_iter()
            .filter(move |&other| other > vertex)
    }
}

fn require_fixed_conflicts(geometry: &Geometry) -> Result<()> {
    let name = |id| &geometry.problem.piece(id).name;
    let screened =
        geometry.screened.iter().find(|&id| geometry.victims(id).meets(geometry.in_play));
    let cut = geometry.threats().into_iter().find_map(|riders| {
        riders.types.iter().next().zip((riders.cuts & geometry.addable).iter().next())
    });
    let cause = match (screened, cut) {
        (Some(id), _) => format!("what `{}` attacks depends on the pieces in its way", name(id)),
        (_, Some((rider, cut))) => {
            format!("an added `{}` can stand between `{}` and its victim", name(cut), name(rider))
        }
        _ => return Ok(()),
    };
    Err(Error::input(format!("the conflicts are not fixed: {cause}"), "export `lp` or `mps`"))
}
