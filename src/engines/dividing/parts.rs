//! A board whose parts have no bearing on each other, such as the two colours for bishops. Each part
//! is solved as a problem of its own, and the optima are added.

use crate::engines::team::{Division, Gives, Listing, Scale, Task, subproblems};
use crate::kernel::error::Result;
use crate::kernel::model::{Area, Piece};
use crate::problem::cut::Cut;
use crate::problem::effort::{Effort, require};
use crate::problem::instance::NOTHING;
use crate::run::grounds::Grounds;
use crate::run::ledger::{Ledger, Numbered, placement};
use crate::run::schedule::Started;

pub const LISTING: Listing = Listing {
    name: "parts",
    title: "independent parts",
    suits: "boards that fall into parts which no move or constraint joins",
    gives: Gives::BoardsAndBounds,
    start,
    weight: |_| 12.0,
    smallest: Scale::Case,
    ..Listing::PLAIN
};

/// More parts than this are solved in groups, each of which is then divided again.
const MAX_PARTS: usize = 16;
const WORK_PER_STEP: u64 = 15;

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let problem = task.instance.problem();
    let steps: usize = problem.pieces.iter().map(Piece::step_count).sum();
    effort.afford(WORK_PER_STEP * ((1 + steps) * problem.board.positions()) as u64)?;
    // The search for parts would find this too, but it is the usual case and is quick to see.
    let has_total = problem.rows().any(|row| row.tally.area == Area::Everywhere);
    require(!has_total, "a constraint joins the whole board")?;

    let mut parts = task.instance.geometry.independent_parts(effort.control)?;
    require(parts.len() > 1, "moves and constraints join the whole board")?;
    parts.sort_by_key(Vec::len);
    let mut part_of = vec![0; problem.board.positions()];
    for (index, cells) in parts.iter().enumerate() {
        for &cell in cells {
            part_of[cell as usize] = (index % MAX_PARTS) as u8;
        }
    }
    subproblems(Independent { task, part_of, count: parts.len().min(MAX_PARTS) }, task.options)
}

struct Independent<'a> {
    task: Task<'a>,
    part_of: Vec<u8>,
    count: usize,
}

impl Division for Independent<'_> {
    const SCALE: Scale = Scale::Part;

    fn count(&self) -> usize {
        self.count
    }

    fn ledger(&self, index: usize) -> Ledger {
        let whole = self.task.instance.problem();
        let cut = Cut::closed(whole, |cell| usize::from(self.part_of[cell]) == index);
        self.task.ledger.part(whole.within(&cut))
    }

    fn conclude(&self, boards: Vec<Option<Numbered>>, grounds: &Grounds) -> Result<()> {
        let Some(boards) = boards.into_iter().collect::<Option<Vec<Numbered>>>() else {
            return self.task.tighten_with(NOTHING, grounds);
        };
        let joined = placement(&self.task.instance.problem().board, &boards.concat());
        let score = self.task.ledger.offer(&joined, LISTING.title)?;
        self.task.tighten_with(score, grounds)
    }
}
