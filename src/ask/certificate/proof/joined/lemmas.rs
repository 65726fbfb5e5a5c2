//! Writes the lemma of each state, from the last stage back.

use rustc_hash::FxHashMap;

use super::Joined;
use super::sweep::{Next, Stage, Sweep, states_after};
use crate::ask::certificate::proof::claim::Assumption;
use crate::ask::certificate::proof::sums::{self, Sum, at_most};
use crate::ask::certificate::proof::writer::{Derivation, Id, Writer};
use crate::engines::narrow::tiling::SCALE;
use crate::kernel::error::Result;
use crate::kernel::formula::{FALSE, Literal, Row, Variable};

/// The later prices add up to at most `most`, unless one of the `excuses` is set. With no `most`, one of them is.
/// For a state that lacks a needed choice, it is also an excuse that none follows.
#[derive(Clone, Default)]
struct Lemma {
    most: Option<i64>,
    excuses: Vec<Variable>,
    /// The lemma's row, or several that add up to `scale` times that.
    ids: Vec<Id>,
    scale: i64,
}

/// One sweep, with the lemmas of the layer that the writing has come back to.
struct Course<'a> {
    sweep: &'a Sweep,
    sums: Vec<Sum>,
    layer: usize,
    lemmas: Vec<Lemma>,
}

/// What all sweeps use.
struct Facts {
    /// For each variable, the row that it rules out the others of its stage and those that it bars.
    exclusions: FxHashMap<Variable, Id>,
    /// For each stage of the whole, whether a needed choice is made there or later, and the row that says so.
    needs: Vec<(Literal, Id)>,
}

impl Joined {
    /// Gives the rows that it leaves behind.
    pub fn write(&self, writer: &mut Writer, assumption: Assumption) -> Result<Vec<Id>> {
        let facts = Facts::new(writer, &self.whole.stages);
        let mut whole = Course::new(writer, &self.whole);
        let mut bands =
            Vec::from_iter(self.bands.iter().map(|band| Course::new(writer, &band.sweep)));
        // The row that the later prices of the bands add up to the later scores.
        let mut shares = writer.sum(Derivation::default());
        for place in (0..self.whole.stages.len()).rev() {
            let lost = |state: usize, number: usize| {
                let before = &self.whole.layers[place].in_bands[state];
                let states = states_after(&self.bands, place, number, before);
                Lemma::of_bands(
                    bands.iter().zip(states).map(|(band, state)| &band.lemmas[state as usize]),
                    shares,
                )
            };
            whole.step_back(writer, &facts, lost)?;

            let mut sum = Derivation::of([shares]);
            sum = whole.sums[place]
                .at_most
                .into_iter()
                .fold(sum, |sum, id| sum.plus(id, SCALE.into()));
            for (band, course) in self.bands.iter().zip(&mut bands) {
                if band.layer_at(place) < course.layer {
                    course
                        .step_back(writer, &facts, |_, _| unreachable!("a band loses no state"))?;
                    sum = course.sums[course.layer]
                        .at_least
                        .into_iter()
                        .fold(sum, |sum, id| sum.plus(id, 1));
                }
            }
            let earlier = writer.sum(sum);
            writer.delete([std::mem::replace(&mut shares, earlier)]);
        }
        let first = &whole.lemmas[0];
        let links = whole.sums.iter().filter_map(|sum| sum.at_least);
        let ids = first.ids.iter().copied().chain(links).chain([assumption.id]);
        Ok(vec![writer.sum(Derivation::of(ids)), shares])
    }
}

impl Facts {
    fn new(writer: &mut Writer, stages: &[Stage]) -> Facts {
        let mut exclusions = FxHashMap::default();
        let mut needs = Vec::new();
        let mut is_met_later = FALSE;
        for stage in stages.iter().rev() {
            for choice in stage {
                let mates = stage
                    .iter()
                    .map(|other| other.variable)
                    .filter(|&other| other != choice.variable);
                let none =
                    Row::at_most(0, mates.chain(choice.bars.iter().copied()).map(Literal::of));
                exclusions.insert(
                    choice.variable,
                    writer.propagated(&none.unless(&[!Literal::of(choice.variable)])),
                );
            }
            let needed = stage
                .iter()
                .filter(|choice| choice.is_needed)
                .map(|choice| Literal::of(choice.variable));
            let is_met = writer.define(&Row::clause(needed.chain([is_met_later])));
            needs.push((is_met.literal, is_met.if_set));
            is_met_later = is_met.literal;
        }
        if stages.iter().flatten().any(|choice| choice.is_needed) {
            writer.propagated(&Row::clause([is_met_later]));
        }
        needs.reverse();
        Facts { exclusions, needs }
    }
}

impl Lemma {
    /// The one that follows from those of the bands, whose prices add up to the scores by the row `shares`.
    fn of_bands<'a>(lemmas: impl Iterator<Item = &'a Lemma>, shares: Id) -> Lemma {
        let mut all = Lemma { ids: vec![shares], scale: SCALE, ..Lemma::default() };
        let mut most = 0;
        for lemma in lemmas {
            most += lemma.most.expect("a band can always stay empty");
            all.excuses.extend(&lemma.excuses);
            all.ids.extend(&lemma.ids);
        }
        Lemma { most: Some(most.div_euclid(SCALE)), ..all }
    }
}

impl<'a> Course<'a> {
    fn new(writer: &mut Writer, sweep: &'a Sweep) -> Course<'a> {
        let layer = sweep.stages.len();
        let at_end = |&is_lacking: &bool| Lemma {
            most: Some(0).filter(|_| !is_lacking),
            scale: 1,
            ..Lemma::default()
        };
        let lemmas = sweep.layers[layer].is_lacking.iter().map(at_end).collect();
        let prices = |stage: &Stage| stage.iter().map(|one| (one.variable, one.price)).collect();
        let sums = sums::define(writer, &Vec::from_iter(sweep.stages.iter().map(prices)));
        Course { sweep, sums, layer, lemmas }
    }

    /// Derives the lemmas of the layer before, and deletes those that it had. `lost` has the lemma after a state and a
    /// choice that lead to no state.
    fn step_back(
        &mut self,
        writer: &mut Writer,
        facts: &Facts,
        lost: impl Fn(usize, usize) -> Lemma,
    ) -> Result<()> {
        self.layer -= 1;
        let layer = &self.sweep.layers[self.layer];
        let mut known = FxHashMap::<Row, Id>::default();
        let mut lemmas = Vec::new();
        for (state, next) in layer.next.iter().enumerate() {
            writer.control.proceed()?;
            let after = |(number, next): (usize, &Next)| match *next {
                Next::State(later) => Some(self.lemmas[later as usize].clone()),
                Next::Lost => Some(lost(state, number)),
                Next::Barred => None,
            };
            let afters = Vec::from_iter(next.iter().enumerate().map(after));
            let need = layer.is_lacking[state].then(|| facts.needs[self.layer]);
            let (lemma, row) = self.state(&afters, need.map(|need| need.0));
            let derive = |row: &Row| {
                writer.by_contradiction(row, |writer, denial| {
                    self.refute(
                        writer,
                        facts,
                        &afters,
                        [denial].into_iter().chain(need.map(|need| need.1)).collect(),
                    )
                })
            };
            lemmas.push(Lemma { ids: vec![*known.entry(row).or_insert_with_key(derive)], ..lemma });
        }
        let old = std::mem::replace(&mut self.lemmas, lemmas);
        writer.delete(std::collections::BTreeSet::from_iter(
            old.into_iter().flat_map(|lemma| lemma.ids),
        ));
        Ok(())
    }

    /// The lemma of a state and its row, given the lemma after each choice that is not barred.
    fn state(&self, afters: &[Option<Lemma>], is_met: Option<Literal>) -> (Lemma, Row) {
        let stage = &self.sweep.stages[self.layer];
        let mut lemma = Lemma { scale: 1, ..Lemma::default() };
        for (number, after) in afters.iter().enumerate() {
            let choice = stage.get(number);
            let Some(after) = after else {
                lemma.excuses.push(stage[number].variable);
                continue;
            };
            lemma.most = lemma
                .most
                .max(after.most.map(|most| most + choice.map_or(0, |choice| choice.price)));
            let is_left = |excuse: &&Variable| {
                choice.is_none_or(|choice| choice.bars.binary_search(excuse).is_err())
            };
            lemma.excuses.extend(after.excuses.iter().filter(is_left));
        }
        lemma.excuses.sort_unstable();
        lemma.excuses.dedup();
        let excuses =
            lemma.excuses.iter().copied().map(Literal::of).chain(is_met.map(|literal| !literal));
        let row = match lemma.most {
            Some(most) => {
                at_most(&self.sums[self.layer].terms, most).unless(&Vec::from_iter(excuses))
            }
            None => Row::clause(excuses),
        };
        (lemma, row)
    }

    /// Rules out each choice in turn, and last that there is none. The first of the `given` rows denies the lemma.
    fn refute(&self, writer: &mut Writer, facts: &Facts, afters: &[Option<Lemma>], given: Vec<Id>) {
        let stage = &self.sweep.stages[self.layer];
        let mut clashes = FxHashMap::<&[Id], Id>::default();
        let mut denied = Vec::new();
        for (number, after) in afters.iter().enumerate() {
            let Some(after) = after else { continue };
            let mut hints = given.clone();
            if after.most.is_some() {
                let own = [given[0]].into_iter().chain(self.sums[self.layer].at_most);
                let sum = own.fold(Derivation::of(after.ids.iter().copied()), |sum, id| {
                    sum.plus(id, after.scale.into())
                });
                hints.push(*clashes.entry(&after.ids).or_insert_with(|| writer.sum(sum)));
            } else {
                hints.extend(&after.ids);
            }
            if let Some(choice) = stage.get(number) {
                hints.push(facts.exclusions[&choice.variable]);
                denied.push(writer.propagated_by(
                    &Row::clause([!Literal::of(choice.variable)]),
                    hints.into_iter(),
                ));
            } else {
                writer.propagated_by(&Row::clause([]), denied.iter().copied().chain(hints));
            }
        }
    }
}
