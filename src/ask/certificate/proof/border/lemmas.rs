//! Writes the lemmas from the end of the lap back. Each is a clause on new variables, and follows by propagation.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::course::Step;
use super::{Border, Source};
use crate::ask::certificate::proof::claim::Assumption;
use crate::ask::certificate::proof::sums::{self, Sum, at_most};
use crate::ask::certificate::proof::writer::{Definition, Derivation, Id, Writer};
use crate::engines::narrow::border::State;
use crate::kernel::error::Result;
use crate::kernel::formula::{FALSE, Literal, Row, Terms};

/// What a demand still needs of the later pieces.
#[derive(Clone, Copy)]
struct Need {
    /// Its place among those of the frame.
    demand: usize,
    is_met: Definition,
}

/// If all `needs` are met, the rest is `within` its bound.
struct Lemma {
    id: Id,
    needs: Vec<Need>,
    within: Definition,
}

/// The states of one potential.
struct Level {
    /// The place of each among those of the end, and that the board meets its needs.
    states: Vec<(usize, Literal)>,
    /// That the board has this potential or a lower one.
    is_reached: Literal,
}

struct Lap<'a, 'w> {
    border: &'a Border,
    writer: &'a mut Writer<'w>,
    /// The row of each demand of the frame.
    demands: Vec<Id>,
    /// For each stage, the demands that are under way, each with the number of its terms that have been passed.
    under_way: Vec<Vec<(usize, usize)>>,
    /// For a demand, the number of terms passed and a need, that the other terms meet it.
    is_met: FxHashMap<(usize, usize, i64), Definition>,
    /// For each layer, the later scores and the potential.
    rests: Vec<Sum>,
    /// For each bound that the current layer has, that the rest is within it.
    is_within: FxHashMap<i64, Definition>,
    /// The sums of rows that the current layer has used.
    links: FxHashMap<Vec<Id>, Id>,
}

impl Border {
    /// Gives the rows that it leaves behind.
    pub fn write(&self, writer: &mut Writer, assumption: Assumption) -> Result<Vec<Id>> {
        let mut score = Derivation::default().plus(assumption.id, self.scale.into());
        for source in &self.priced {
            score = score.plus(source.derive(writer)?, self.price.into());
        }
        let mut lap = Lap::new(self, writer)?;
        let levels = lap.define_rests();
        let ends = &self.course.layers[self.stages.len()];
        let mut lemmas = Vec::from_iter(ends.iter().map(|step| lap.at_end(step)));
        for (place, steps) in self.course.layers[..self.stages.len()].iter().enumerate().rev() {
            lap.writer.control.proceed()?;
            let spent = lap.take_rows(&lemmas);
            lemmas = steps.iter().map(|step| lap.before(place, step, &lemmas)).collect();
            lap.writer.delete(spent);
        }
        let links = lap.rests.iter().filter_map(|rest| rest.at_least);
        let score = lap.writer.sum(links.fold(score, |sum, id| sum.plus(id, 1)));
        lap.close(&levels, &lemmas, score, assumption)?;
        Ok(lap.take_rows(&lemmas))
    }
}

impl Source {
    fn derive(&self, writer: &mut Writer) -> Result<Id> {
        let mut id = self.premise.derive(writer)?;
        if self.open != self.premise.row {
            id = writer.by_contradiction(&self.open, |writer, denial| {
                writer.sum(Derivation::of([id, denial]));
                writer.propagated(&Row::clause([]));
            });
        }
        Ok(if self.demand == self.open { id } else { writer.implied(&self.demand, id) })
    }
}

impl<'a, 'w> Lap<'a, 'w> {
    fn new(border: &'a Border, writer: &'a mut Writer<'w>) -> Result<Lap<'a, 'w>> {
        let mut demands = Vec::new();
        let mut under_way = vec![Vec::new(); border.stages.len()];
        for (demand, (life, source)) in border.kept.iter().enumerate() {
            demands.push(source.derive(writer)?);
            for stage in life.stages() {
                let passed = life.terms.partition_point(|term| term.0 < stage);
                under_way[stage % border.stages.len()].push((demand, passed));
            }
        }
        Ok(Lap {
            border,
            writer,
            demands,
            under_way,
            is_met: FxHashMap::default(),
            rests: Vec::new(),
            is_within: FxHashMap::default(),
            links: FxHashMap::default(),
        })
    }

    /// Those of a `state` before the stage at this `place`. The end of the lap is the same as its start.
    fn needs(&mut self, place: usize, state: State) -> Vec<Need> {
        let stages = &self.border.stages;
        let mut needs = Vec::new();
        for &(demand, passed) in &self.under_way[place % stages.len()] {
            let life = &self.border.kept[demand].0;
            let need = life.need(state);
            if passed > 0 && need > 0 {
                let term =
                    |&(at, by): &(usize, i64)| (Literal::of(stages[at % stages.len()].0), by);
                let define =
                    || self.writer.define(&Row::new(life.terms[passed..].iter().map(term), need));
                let is_met = *self.is_met.entry((demand, passed, need)).or_insert_with(define);
                needs.push(Need { demand, is_met });
            }
        }
        needs
    }

    fn within(&mut self, place: usize, most: i64) -> Definition {
        let define = || self.writer.define(&at_most(&self.rests[place].terms, most));
        *self.is_within.entry(most).or_insert_with(define)
    }

    /// The sum of some rows, in which all but a few variables cancel.
    fn link(&mut self, ids: impl IntoIterator<Item = Id>) -> Id {
        let derive = |ids: &Vec<Id>| self.writer.sum(Derivation::of(ids.iter().copied()));
        *self.links.entry(Vec::from_iter(ids)).or_insert_with_key(derive)
    }

    /// The rows of the current layer, which has these `lemmas`.
    fn take_rows(&mut self, lemmas: &[Lemma]) -> Vec<Id> {
        let bounds = self.is_within.drain().flat_map(|(_, one)| [one.if_set, one.if_unset]);
        let links = self.links.drain().map(|(_, id)| id);
        lemmas.iter().map(|lemma| lemma.id).chain(bounds).chain(links).collect()
    }

    /// Defines the board's potential, and with it the rests. Gives the levels from the lowest up.
    fn define_rests(&mut self) -> Vec<Level> {
        let stages = &self.border.stages;
        let mut by_potential = BTreeMap::<i64, Vec<(usize, Literal)>>::new();
        for (place, step) in self.border.course.layers[stages.len()].iter().enumerate() {
            let needs = self.needs(0, step.state);
            let all =
                Row::at_least(needs.len() as i64, needs.iter().map(|need| need.is_met.literal));
            by_potential
                .entry(step.most)
                .or_default()
                .push((place, self.writer.define(&all).literal));
        }
        let mut levels = Vec::<Level>::new();
        let mut potential = Terms::new();
        while let Some((own, states)) = by_potential.pop_first() {
            let is_lower = levels.last().map_or(FALSE, |level| level.is_reached);
            let any = Row::clause(states.iter().map(|state| state.1).chain([is_lower]));
            let is_reached = self.writer.define(&any).literal;
            potential.push((is_reached.variable, own - by_potential.keys().next().unwrap_or(&0)));
            levels.push(Level { states, is_reached });
        }
        let scores = stages.iter().map(|&stage| vec![stage]).chain([potential]);
        self.rests = sums::define(self.writer, &Vec::from_iter(scores));
        levels
    }

    fn at_end(&mut self, step: &Step) -> Lemma {
        let place = self.border.stages.len();
        let needs = self.needs(place, step.state);
        let within = self.within(place, step.most);
        self.link([within.if_unset].into_iter().chain(self.rests[place].at_most));
        Lemma { id: self.writer.propagated(&clause(&needs, within)), needs, within }
    }

    /// The lemma of a `step` before the stage at this `place`. One of the `later` ones shows that the slot must stay
    /// empty, and another that it cannot.
    fn before(&mut self, place: usize, step: &Step, later: &[Lemma]) -> Lemma {
        let needs = self.needs(place, step.state);
        let within = self.within(place, step.most);
        let mut hints = Vec::new();
        let [if_empty, if_filled] = step.next;
        for next in [if_filled, if_empty] {
            let Some(next) = next.map(|next| &later[next as usize]) else {
                let begun = self.under_way[place].iter().filter(|(_, passed)| *passed == 0);
                hints.extend(begun.map(|&(demand, _)| self.demands[demand]));
                hints.extend(needs.iter().map(|need| need.is_met.if_set));
                continue;
            };
            for &Need { demand, is_met } in &next.needs {
                let own = needs.iter().find(|need| need.demand == demand);
                let given = own.map_or(self.demands[demand], |need| need.is_met.if_set);
                if given != is_met.if_set {
                    hints.push(self.link([given, is_met.if_unset]));
                }
            }
            let bounds = [within.if_unset, next.within.if_set];
            hints.extend([next.id, self.link(bounds.into_iter().chain(self.rests[place].at_most))]);
        }
        let id = self.writer.propagated_by(&clause(&needs, within), hints.into_iter());
        Lemma { id, needs, within }
    }

    /// Rules out each potential, from the lowest up, given the `first` lemmas. The row `score` says by how much the
    /// first rest must pass the potential if the claim fails.
    fn close(
        &mut self,
        levels: &[Level],
        first: &[Lemma],
        score: Id,
        assumption: Assumption,
    ) -> Result<()> {
        let course = &self.border.course;
        for Level { states, is_reached } in levels {
            self.writer.control.proceed()?;
            for &(place, is_met) in states {
                self.link([score, first[course.starts[place] as usize].within.if_set]);
                self.writer.propagated(&assumption.denied([is_met]));
            }
            self.writer.propagated(&assumption.denied([*is_reached]));
        }
        // But every board meets the needs that a full frame leaves.
        let ends = course.layers[self.border.stages.len()].iter();
        let fullest = ends.fold(0, |bits, step| bits | step.state);
        for Need { demand, is_met } in self.needs(0, fullest) {
            self.link([self.demands[demand], is_met.if_unset]);
        }
        Ok(())
    }
}

fn clause(needs: &[Need], within: Definition) -> Row {
    Row::clause(needs.iter().map(|need| !need.is_met.literal).chain([within.literal]))
}
