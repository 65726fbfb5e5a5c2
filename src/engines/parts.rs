//! A board whose parts have no bearing on each other, such as the two colours for bishops. Each part
//! is solved as a model of its own, and the optima are added.

use std::collections::BTreeSet;

use super::inner;
use crate::effort::{Effort, require};
use crate::error::Result;
use crate::geometry::restrict::walled_in;
use crate::instance::{NOTHING, Parts, members};
use crate::model::{Model, Piece, Term};
use crate::portfolio::ledger::{Numbered, placement, verify};
use crate::portfolio::{Division, Gives, Ledger, Listing, Task, subproblems};
use crate::schedule::Started;

pub const LISTING: Listing = Listing {
    name: "parts",
    title: "independent parts",
    suits: "boards that fall into parts which no move or constraint joins",
    gives: Gives::BoardsAndBounds,
    start,
    share: |_| 12.0,
    ..Listing::PLAIN
};

/// More parts than this are solved in groups, each of which is then divided again.
const MAX_PARTS: usize = 16;
const WORK_PER_STEP: u64 = 15;

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let model = task.instance.model();
    require(!model.objective.sum.mentions(Term::Types), "the objective counts types")?;
    let areas = || model.constraints.iter().map(|constraint| constraint.area.cells(&model.board));
    let is_local =
        |cells: Vec<usize>| (1..model.board.cell_indices().count()).contains(&cells.len());
    let steps: usize = model.pieces.iter().map(Piece::step_count).sum();
    effort.afford(WORK_PER_STEP * ((1 + steps) * model.board.positions()) as u64)?;
    require(areas().all(is_local), "a constraint joins the whole board")?;

    let mut parts = Parts::singletons(model.board.positions());
    areas().for_each(|cells| parts.join_all(cells.into_iter().map(|cell| cell as u32)));
    let geometry = &task.instance.geometry;
    for cell in model.board.cell_indices() {
        effort.control.proceed()?;
        parts.join(cell as u32, geometry.orbit_label(cell) as u32);
        for piece in geometry.screened.iter() {
            for &screened in &model.piece(piece).screened {
                let near = geometry.track(piece, cell, screened).into_iter().take(2);
                near.for_each(|to| parts.join(cell as u32, to as u32));
            }
        }
        // A ride passes cells where its type may not stand, so it is followed from every cell.
        for piece in geometry.in_play.iter() {
            geometry
                .denied(piece, cell, 1)
                .into_iter()
                .for_each(|(to, _)| parts.join(cell as u32, to as u32));
        }
    }
    let mut parts = members(&parts.labels());
    parts.retain(|cells| cells.iter().any(|&cell| model.board.terrain[cell as usize].is_cell()));
    require(parts.len() > 1, "moves and constraints join the whole board")?;
    parts.sort_by_key(Vec::len);
    let mut part_of = vec![0; model.board.positions()];
    for (index, cells) in parts.iter().enumerate() {
        cells.iter().for_each(|&cell| part_of[cell as usize] = (index % MAX_PARTS) as u8);
    }
    let (team, options) = inner::team(task, &["pattern", "window"]);
    subproblems(Independent { task, part_of, count: parts.len().min(MAX_PARTS) }, team, options)
}

struct Independent<'a> {
    task: Task<'a>,
    part_of: Vec<u8>,
    count: usize,
}

impl Division for Independent<'_> {
    const IS_BY_CASES: bool = false;

    fn count(&self) -> usize {
        self.count
    }

    fn ledger(&self, index: usize) -> Result<Ledger> {
        let part: Model =
            walled_in(self.task.instance.model(), |cell| usize::from(self.part_of[cell]) == index);
        Ledger::new(&part, &self.task.ledger.control.split())
    }

    fn conclude(&self, boards: Vec<Option<Numbered>>, provers: &BTreeSet<String>) -> Result<()> {
        let Some(boards) = boards.into_iter().collect::<Option<Vec<Numbered>>>() else {
            return self.task.tighten_with(NOTHING, provers);
        };
        let model = self.task.instance.model();
        let board = verify(model, &placement(model, &boards.concat()), LISTING.title)?;
        let score = self.task.instance.objective.score(board.value());
        self.task.ledger.record(board)?;
        self.task.tighten_with(score, provers)
    }
}
