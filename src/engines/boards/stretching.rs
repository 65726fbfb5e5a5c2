//! Boards that stretch, as a theorem has them. Where the rules are local, a small board with a run of rows and a run of
//! columns repeated is often the best large one.

use crate::engines::team::{Gives, Listing, Scale, Task};
use crate::problem::effort::{Effort, Halt, MILLISECOND, require};
use crate::run::schedule::{Started, restarting};
use crate::search::growing::{Prover, Runs};

pub const LISTING: Listing = Listing {
    name: "stretching",
    title: "stretched boards",
    suits: "local rules on a large and plain rectangle",
    gives: Gives::Boards,
    start,
    weight: |task| if task.instance.problem().board.cross_section() >= LARGE { 3.0 } else { 0.25 },
    smallest: Scale::Whole,
    ..Listing::PLAIN
};

/// A board with a shorter side has no room for margins and runs.
const LEAST_SIDE: i32 = if cfg!(test) { 3 } else { 14 };
/// From this width on, the other searches seldom find the best board.
const LARGE: usize = 22;
const WIDEST: i32 = 12;
const FIRST_SLICE: u64 = if cfg!(test) { 0 } else { 20 * MILLISECOND };

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let sides = task.instance.problem().board.sides();
    require(
        sides[0].min(sides[1]) >= LEAST_SIDE && sides[2] == 1,
        "the board is no large rectangle",
    )?;
    effort.afford(FIRST_SLICE)?;
    let model =
        task.ledger.at_every_size().ok_or_else(|| Halt::declined("its rules are not local"))?;
    let mut runs = [Runs::default(), Runs::default()];
    let mut done = 0;
    restarting(move |effort| {
        while done < 2 * WIDEST {
            let axis = done as usize % 2;
            let mut prover = Prover::new(&model, effort.left() / 2, effort.control);
            let is_whole = runs[axis].seek(&mut prover, axis, 1 - axis, done / 2 + 1)?;
            let best = prover.evidence.boards.iter().max_by_key(|series| series.score_at(sides));
            if let Some((series, copies)) =
                best.and_then(|series| Some((series, series.copies_for(sides)?)))
            {
                task.ledger.consider_for_original(&series.stretched(copies))?;
            }
            effort.charge(prover.spent as usize)?;
            if !is_whole {
                runs[axis] = Runs::default();
                return Err(Halt::PAUSED);
            }
            done += 1;
        }
        Ok(())
    })
}
