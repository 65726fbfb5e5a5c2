//! A refutation by the LP search.
//!
//! A leaf is a sum of rows. Once a case is searched, propagation through those sums denies its
//! decisions, and they are deleted. Steps that use a symmetry must come before any that it does not
//! keep, so a rehearsal collects them. If its other steps are too many to keep, it runs again to be written.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cases::Cases;
use super::claim::{Assumption, Reason};
use super::premises::View;
use super::symmetry::Symmetries;
use super::walk::{RecordedSearch, Step};
use super::writer::{Derivation, Id, Writer};
use crate::kernel::control::{Control, TABLE_BUDGET};
use crate::kernel::error::{Error, Result};
use crate::kernel::formula::{Literal, Row, Terms, Variable};
use crate::problem::effort::{Effort, Halt, MILLISECOND};
use crate::problem::ilp::Decision;
use crate::run::parallel::lock;
use crate::search::linear::Cut;

/// The steps of so much work are kept before they are written.
const SLICE: u64 = 20 * MILLISECOND;
/// The most steps and terms of sums that a rehearsal keeps. Tests meet both cases.
const MAX_KEPT: usize = if cfg!(test) { 100 } else { TABLE_BUDGET / 64 };

/// A search that is known to find no solution that costs less than `least`.
pub struct Rehearsed {
    view: Arc<View>,
    least: i64,
    symmetries: Arc<Symmetries>,
    cases: Arc<Cases>,
    /// For each row of the view, whether the search needs it.
    is_used: Vec<bool>,
    /// Its [`Step::Orbit`]s.
    orbits: Vec<(Vec<Decision>, Variable, u32)>,
    /// Its other steps with their size, unless they are too many.
    kept: Option<(Vec<Step>, usize)>,
    /// As in [`RecordedSearch::splits`].
    splits: Vec<Terms>,
}

impl Rehearsed {
    /// With none of the steps of `walk` noted yet.
    pub fn new(walk: &RecordedSearch, symmetries: Arc<Symmetries>, cases: Arc<Cases>) -> Rehearsed {
        let view = walk.view.clone();
        let least = lock(&walk.record).least;
        let splits = walk.splits.clone();
        // The search also propagates its rows. For a clique, VeriPB does that by its pairs.
        let is_used =
            view.lemmas.iter().map(|lemma| !matches!(lemma.reason, Reason::Clique(_))).collect();
        Rehearsed {
            view,
            least,
            symmetries,
            cases,
            is_used,
            orbits: Vec::new(),
            kept: Some(Default::default()),
            splits,
        }
    }

    /// For a `walk` with no symmetry that has ended, and whose steps are not known.
    pub fn plain(walk: &RecordedSearch) -> Rehearsed {
        let search = Rehearsed::new(walk, Arc::default(), Arc::default());
        Rehearsed { is_used: vec![true; walk.view.lemmas.len()], kept: None, ..search }
    }

    pub fn note(&mut self, step: Step) {
        let size = match step {
            Step::Orbit { decisions, variable, map } => {
                return self.orbits.push((decisions, variable, map));
            }
            Step::Sum { ref rows, .. } => {
                self.note_used(rows.iter().map(|&(row, ..)| row));
                2 + rows.len()
            }
            Step::Cuts(ref cuts) => {
                self.note_used(cuts.iter().flat_map(|(cut, _)| cut.sources.iter().copied()));
                cuts.iter().map(|(cut, _)| cut.terms.len()).sum()
            }
            _ => 2,
        };
        self.kept.take_if(|(_, total)| *total + size > MAX_KEPT);
        if let Some((steps, total)) = &mut self.kept {
            *total += size;
            steps.push(step);
        }
    }

    fn note_used(&mut self, rows: impl Iterator<Item = usize>) {
        for row in rows.filter(|&row| row < self.view.lemmas.len()) {
            self.is_used[row] = true;
        }
    }

    /// That `terms` of the view add up to at `most` so much.
    fn row(&self, terms: &Terms, most: i64) -> Row {
        Row::new(terms.iter().map(|&(v, by)| (self.literal(v as usize, true), -by)), -most)
    }

    fn literal(&self, variable: usize, value: bool) -> Literal {
        Literal { variable: self.view.variables[variable], value }
    }

    /// Gives the rows that it leaves behind.
    pub fn write(&self, writer: &mut Writer, assumption: Assumption) -> Result<Vec<Id>> {
        let live = self.write_orbits(writer, assumption)?;
        let rows = self.view.lemmas.iter().zip(&self.is_used);
        let ids = rows.map(|(lemma, is_used)| is_used.then(|| lemma.derive(writer)).transpose());
        let ids = ids.collect::<Result<_>>()?;
        let mut log = Log {
            search: self,
            assumption,
            ids,
            cuts: Vec::new(),
            limits: Default::default(),
            path: Vec::new(),
            marks: Vec::new(),
            live,
        };
        match &self.kept {
            Some((steps, _)) => {
                for step in steps {
                    log.write(writer, step)?;
                }
            }
            None => self.repeat(&writer.control.clone(), |step| log.write(writer, step))?,
        }
        Ok([log.live, log.cuts, self.cases.join(writer, assumption)].concat())
    }

    /// Runs the search again, and gives each step to `take`.
    fn repeat(&self, control: &Control, mut take: impl FnMut(&Step) -> Result<()>) -> Result<()> {
        let effort = &mut Effort::unlimited(control);
        let mut walk = RecordedSearch::new(
            &self.view,
            self.least,
            &self.symmetries.maps,
            &self.cases.own,
            effort,
        )?;
        loop {
            let ending = effort.within(SLICE, |effort| walk.advance(effort));
            for step in &walk.take_steps() {
                take(step)?;
            }
            match ending {
                _ if lock(&walk.record).better.is_some() => return Err(strayed()),
                Err(Halt::OutOfWork { .. }) => {}
                ending => return Ok(ending?),
            }
        }
    }

    /// Where the decisions hold and a board has the image of a piece, some image of the board has
    /// the piece itself.
    fn write_orbits(&self, writer: &mut Writer, assumption: Assumption) -> Result<Vec<Id>> {
        let write = |(decisions, variable, map): &(Vec<Decision>, Variable, u32)| {
            let fixes = decisions.iter().filter_map(|&decision| match decision {
                Decision::Fix(variable, value) => Some(self.literal(variable, value)),
                Decision::Limit(..) => None,
            });
            let image = self.symmetries.maps[*map as usize].of(*variable);
            let skipped =
                [self.literal(image as usize, true), self.literal(*variable as usize, false)];
            let id = writer.redundant(
                &assumption.denied(fixes.chain(skipped)),
                &self.symmetries.witness(*map),
            );
            writer.control.proceed()?;
            Ok(id)
        };
        self.orbits.iter().map(write).collect()
    }
}

fn strayed() -> Error {
    Error::Fault("the search for a proof did not repeat its rehearsal".into())
}

struct Log<'a> {
    search: &'a Rehearsed,
    assumption: Assumption,
    /// For each row of the view that is used, and then for each cut that the search has kept.
    ids: Vec<Option<Id>>,
    /// All cuts. They hold in every case.
    cuts: Vec<Id>,
    /// For each sum that is branched on, and each limit that it has had.
    limits: FxHashMap<(usize, i64), Id>,
    /// The cube and the first cases that the search is in. The second ones follow by propagation.
    path: Vec<Literal>,
    /// For each of those, how long `path` and `live` were before it.
    marks: Vec<(usize, usize)>,
    /// The rows that have not been deleted.
    live: Vec<Id>,
}

impl Log<'_> {
    fn write(&mut self, writer: &mut Writer, step: &Step) -> Result<()> {
        match *step {
            Step::Sum { scale, ref rows } => {
                let mut sum = Derivation::default().plus(self.assumption.id, scale);
                for &(row, limit, price) in rows {
                    // A sum whose limit has not been lowered obeys it anyway.
                    let id = match self.ids.get(row) {
                        Some(id) => Some(id.ok_or_else(strayed)?),
                        None => self.limits.get(&(row, limit)).copied(),
                    };
                    if let Some(id) = id {
                        sum = sum.plus(id, price);
                    }
                }
                self.live.push(writer.sum(sum));
            }
            Step::Branch(Decision::Fix(variable, value)) => {
                self.descend(&[self.search.literal(variable, value)])
            }
            Step::Branch(Decision::Limit(row, most)) => {
                let terms = &self.search.splits[row - self.ids.len()];
                let within = writer.define(&self.search.row(terms, most));
                self.limits.extend([
                    ((row, most), within.if_set),
                    ((row + 1, -most - 1), within.if_unset),
                ]);
                self.live.extend([within.if_set, within.if_unset]);
                self.descend(&[within.literal]);
            }
            Step::Cuts(ref cuts) => self.write_cuts(writer, cuts)?,
            Step::Enter(cube) => self.descend(&self.search.cases.own[cube]),
            Step::Backtrack | Step::Leave => {
                let (depth, kept) = self.marks.pop().ok_or_else(strayed)?;
                let denied = writer.propagated(&self.assumption.denied(self.path.iter().copied()));
                writer.delete(self.live.splice(kept.., [denied]));
                self.path.truncate(depth);
            }
            Step::Orbit { .. } => {}
        }
        writer.control.proceed()
    }

    /// Twice the negation of a cut contradicts the sum that the cut is half of.
    fn write_cuts(&mut self, writer: &mut Writer, cuts: &[(Cut, bool)]) -> Result<()> {
        let mut ids = self.ids.clone();
        for (cut, is_needed) in cuts {
            let sources = cut.sources.iter().map(|&row| ids[row].ok_or_else(strayed));
            let sum = Derivation::of(sources.collect::<Result<Vec<_>>>()?);
            let row = self.search.row(&cut.terms, cut.limit);
            let id = writer.by_contradiction(&row, |writer, negation| {
                writer.sum(sum.plus(negation, 2));
                writer.propagated(&Row::clause([]));
            });
            ids.push(Some(id));
            if *is_needed {
                self.ids.push(Some(id));
            }
            self.cuts.push(id);
        }
        Ok(())
    }

    fn descend(&mut self, decisions: &[Literal]) {
        self.marks.push((self.path.len(), self.live.len()));
        self.path.extend(decisions);
    }
}
