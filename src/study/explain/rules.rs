//! A smallest set of a model's rules that no board obeys together.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::model::{Area, Cover, Linear, Model, NonAttacking, Origin, PieceId};
use crate::options::Options;
use crate::search::conflict::smallest_conflict;
use crate::study::solve::{Status, solve};

/// One rule, as a model file has it. The board and the placed pieces are no rules.
#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    NonAttacking,
    Cover,
    Minimal,
    Symmetric(usize),
    Only(PieceId),
    Attacks(PieceId),
    AttackedBy(PieceId),
    /// Constraints that differ only in their area.
    Constraints(Range<usize>),
}

pub struct Clash {
    pub rules: Vec<Rule>,
    pub is_smallest: bool,
}

impl Clash {
    /// `model` must be infeasible.
    pub fn find(model: &Model, options: &Options) -> Result<Clash> {
        let (all, options) = (rules(model), &options.silent().with_every_engine());
        let found = smallest_conflict(all.len(), |kept| {
            let dropped = all.iter().enumerate().rev().filter(|(place, _)| !kept.contains(place));
            match solve(&without(model, dropped.map(|one| one.1)), options)?.status {
                Status::Unknown => Err(Error::Stopped),
                status => Ok(status == Status::Infeasible),
            }
        })?;
        let rules = found.members.iter().map(|&place| all[place].clone()).collect();
        Ok(Clash { rules, is_smallest: found.is_smallest })
    }
}

pub(super) fn rules(model: &Model) -> Vec<Rule> {
    let mut rules = Vec::new();
    rules.extend((model.non_attacking != NonAttacking::None).then_some(Rule::NonAttacking));
    rules.extend(model.cover.map(|_| Rule::Cover));
    rules.extend(model.has_minimal_cover().then_some(Rule::Minimal));
    rules.extend((0..model.symmetric.len()).map(Rule::Symmetric));
    for (id, piece) in model.piece_ids().zip(&model.pieces) {
        rules.extend((piece.only != Area::Everywhere).then_some(Rule::Only(id)));
        rules.extend((!piece.attacks.is_empty()).then_some(Rule::Attacks(id)));
        rules.extend((!piece.attacked_by.is_empty()).then_some(Rule::AttackedBy(id)));
    }
    let mut end = 0;
    let is_one_of_many = |area: &Area, origin| *area != Area::Everywhere && origin != Origin::Clue;
    for alike in model.constraints.chunk_by(|a, b| {
        a.text == b.text && [a, b].iter().all(|one| is_one_of_many(&one.area, one.origin))
    }) {
        end += alike.len();
        rules.push(Rule::Constraints(end - alike.len()..end));
    }
    rules
}

/// `model` with no objective, and without the rules that are `dropped`, of which the last come first.
pub(super) fn without<'a>(model: &Model, dropped: impl Iterator<Item = &'a Rule>) -> Model {
    let mut model =
        Model { later_objectives: Vec::new(), interchangeable: Vec::new(), ..model.clone() };
    model.objective.sum = Linear::default();
    for rule in dropped {
        match rule {
            Rule::NonAttacking => model.non_attacking = NonAttacking::None,
            Rule::Cover => model.cover = None,
            Rule::Minimal => {
                model.cover = model.cover.map(|cover| Cover { minimal: false, ..cover })
            }
            Rule::Symmetric(place) => drop(model.symmetric.remove(*place)),
            Rule::Only(id) => model.pieces[id.index()].only = Area::Everywhere,
            Rule::Attacks(id) => model.pieces[id.index()].attacks.clear(),
            Rule::AttackedBy(id) => model.pieces[id.index()].attacked_by.clear(),
            Rule::Constraints(places) => drop(model.constraints.drain(places.clone())),
        }
    }
    model
}
