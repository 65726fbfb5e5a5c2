//! The optimum at every size of a board that grows both ways, as a formula with its exceptions.
//!
//! Bands of a few widths bound every width, boards that stretch both ways reach that bound, and the narrow boards
//! are strips. The search widens all three until they meet, or until each has grown too dear.

pub mod cases;
mod latex;
pub mod question;
mod report;
pub mod term;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub use cases::Case;

use super::growing::EverySize;
use crate::engines::options::Options;
use crate::kernel::control::Control;
use crate::kernel::error::{Error, Result};
use crate::kernel::growing::symbolic::Bilinear;
use crate::kernel::growing::{Class, Evidence, Grid, GrowingModel, Stride, Table};
use crate::kernel::local::Cut;
use crate::kernel::model::{Number, whole};
use crate::problem::effort::MILLISECOND;
use crate::read::ModelFile;
use crate::search::growing::{Prover, Runs};

/// How far the search goes.
struct Budget {
    /// What the reading of one band may cost. Those for the boards of one width may cost twice that together.
    work: u64,
    /// The most cells across a band.
    widest: i32,
}

const BUDGET: Budget = Budget { work: 3_000 * MILLISECOND, widest: 16 };
/// The longest length of a narrow board that is solved by itself.
const MAX_SHORT: i32 = 34;

/// The answer of [`theorem`]. It displays as the program's text, and serialises to its JSON.
#[derive(Clone)]
#[non_exhaustive]
pub struct Theorem {
    /// The params that are the board's sides: that of the rows, and then that of the columns.
    pub along: Vec<String>,
    /// Whether the work was cut short.
    pub stopped: bool,
    /// Whether a certificate has been written for it.
    pub is_certified: bool,
    pub(crate) model: GrowingModel,
    pub(crate) evidence: Evidence,
    pub(crate) table: Table,
    /// The first that holds applies, and one holds at every size.
    pub(crate) cases: Vec<Case>,
}

impl Theorem {
    /// What the `evidence` shows of the classes of the `grids`.
    pub(crate) fn new(sizes: &EverySize, mut evidence: Evidence, grids: Vec<Grid>) -> Theorem {
        let model = &sizes.model;
        let table = evidence.table(model, grids);
        let cases = cases::of(model, &evidence, &table);
        let mut used = BTreeSet::new();
        for class in &table.classes {
            used.extend(class.reached.map(|(place, _)| place));
            used.extend(cases::board_for(&cases, model, &evidence, class));
        }
        evidence.keep_boards(used);
        let table = evidence.table(model, table.grids);
        Theorem {
            along: sizes.along.clone(),
            stopped: false,
            is_certified: false,
            model: model.clone(),
            evidence,
            table,
            cases,
        }
    }

    /// Whether the boards meet the bound at every size.
    pub fn is_proven(&self) -> bool {
        self.cases.iter().all(Case::is_proven)
    }

    /// Some valid board has this value, where the params of [`Theorem::along`] are these `sides`.
    /// `None` if no board is known, or if those are no size.
    pub fn value_at(&self, sides: &[u32]) -> Option<Number> {
        self.at(sides, |case| &case.value)
    }

    /// No board of that size has a better value; `None` if no board is valid.
    pub fn bound_at(&self, sides: &[u32]) -> Option<Number> {
        self.at(sides, |case| &case.bound)
    }

    fn at(&self, sides: &[u32], term: impl Fn(&Case) -> &Option<term::Term>) -> Option<Number> {
        if sides.len() != self.along.len() || sides.contains(&0) {
            return None;
        }
        let sides = [0, 1].map(|place| sides.get(place).copied().map_or(1, i64::from));
        let case = self.cases.iter().find(|case| case.holds(sides))?;
        term(case)
            .as_ref()?
            .on(&sides.map(|side| Bilinear::constant(whole(side))))?
            .as_constant()
            .cloned()
    }
}

/// Works out the optimum of the model in `file` for all values of the params `along`, each of which must be one
/// side of the board. `params` sets the others. If the board is a square with one param, the theorem is for all
/// rectangles, and calls their rows `m`.
pub fn theorem(
    file: &ModelFile,
    params: &[(&str, i64)],
    along: &[&str],
    options: &Options,
) -> Result<Theorem> {
    BUDGET.spend(&EverySize::of_board(file, params, along)?, &options.control)
}

impl Budget {
    fn spend(&self, sizes: &EverySize, control: &Control) -> Result<Theorem> {
        let mut prover = Prover::new(&sizes.model, self.work, control);
        let ending = match sizes.model.axes[..] {
            [axis] => settle_strip(&mut prover, axis, [None; 3]).map(drop),
            _ => search(&mut prover, self.widest),
        };
        let stopped = matches!(ending, Err(Error::Stopped));
        if !stopped || prover.evidence.limits().len() == 0 {
            ending?;
        }
        let table = prover.table(0);
        if table.is_contradictory() {
            return Err(Error::Fault("a checked board beats the theorem's bound".into()));
        }
        Ok(Theorem { stopped, ..Theorem::new(sizes, prover.evidence, table.grids) })
    }
}

/// It is false if the strip is too wide.
fn settle_strip(prover: &mut Prover, axis: usize, cuts: [Option<Cut>; 3]) -> Result<bool> {
    let has_bound = prover.settle_long(axis, cuts, prover.work)?;
    if has_bound {
        prover.settle_short(axis, cuts, MAX_SHORT.min(prover.evidence.regular_from(axis) + 2))?;
    }
    Ok(has_bound)
}

/// What is tried at each width, along each axis.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Bands,
    Boards,
    Strip,
}

fn search(prover: &mut Prover, widest: i32) -> Result<()> {
    let axes = prover.model.axes.clone();
    let mut too_dear = BTreeSet::new();
    let mut runs = [Runs::default(), Runs::default()];
    for width in 1..=widest {
        for step in [Step::Bands, Step::Boards, Step::Strip] {
            let table = prover.table(width);
            if table.is_settled() {
                return Ok(());
            }
            for place in 0..2 {
                let is_open = |is_wanted: &dyn Fn(Stride) -> bool| {
                    table.classes.iter().any(|class: &Class| {
                        !class.is_settled() && is_wanted(class.sizes[1 - place])
                    })
                };
                let axis = axes[place];
                let across = axes[1 - place];
                let cuts = |edges| {
                    [0, 1, 2].map(|own| Some(Cut { width, edges }).filter(|_| own == across))
                };
                let before = prover.spent;
                let is_affordable = match step {
                    _ if too_dear.contains(&(step, place)) => false,
                    Step::Strip => {
                        !is_open(&|widths| widths == Stride::only(width))
                            || settle_strip(prover, axis, cuts([true; 2]))?
                    }
                    _ if !is_open(&|widths| widths.step > 0) => true,
                    Step::Bands => {
                        let has_edges = !prover.model.rules.wraps[across];
                        prover.bound_part(axis, cuts([false; 2]))?
                            && (!has_edges
                                || prover.bound_part(axis, cuts([true, false]))?
                                    && prover.bound_part(axis, cuts([false, true]))?)
                    }
                    Step::Boards => {
                        runs[place].seek(prover, axis, across, width)?
                            || prover.spent - before <= 2 * prover.work
                    }
                };
                if !is_affordable {
                    too_dear.insert((step, place));
                }
            }
        }
        prover.control.remark(|| format!("the bands, boards and strips of width {width} are done"));
        if too_dear.len() == 6 {
            break;
        }
    }
    Ok(())
}
