//! Finds, in a model on one long board, the rules of which it is made at every size.

use std::collections::BTreeSet;

use crate::kernel::error::{Error, Result};
use crate::kernel::growing::{
    Anchor, GrowingModel, ShortRule, length_in, not_local, radius, refusal, set_length,
};
use crate::kernel::local::offsets;
use crate::kernel::model::{Area, Board, Cell, Model};
use crate::kernel::notation::Set;
use crate::kernel::rules::{Condition, Requirement, Rule};
use crate::read::expr::continues_name;

pub struct Sample<'a> {
    pub long: &'a Model,
    /// Those along which it grows.
    pub axes: &'a [usize],
    /// An area is *short* if it spans at most so many lines.
    pub short: usize,
    /// For each of the `axes`, the params that may stand for its length.
    pub names: &'a [Vec<&'a str>],
}

impl Sample<'_> {
    pub fn growing_model(&self) -> Result<GrowingModel> {
        let board = &self.long.board;
        let sides =
            [0, 1, 2].map(|axis| if self.axes.contains(&axis) { 2 } else { board.sides()[axis] });
        let smallest = Board::blank(sides, board.lattice, board.topology);
        let mut rules = Vec::new();
        let mut short_rules = Vec::new();
        let mut all_anchors = Vec::new();
        // Where only the size is changed, a range still ends at the file's own length.
        let mut long = self.long.clone();
        for original in &mut long.rules {
            let mut rule = original.clone();
            if let (Rule::Condition(condition), Rule::Condition(original)) =
                (&mut rule, &mut *original)
            {
                let anchors = self.anchors(condition).ok_or_else(|| not_local(condition))?;
                for (&anchor, &axis) in anchors.iter().zip(self.axes) {
                    set_length(condition, anchor, 2);
                    set_length(original, anchor, board.sides()[axis]);
                }
                all_anchors.push(anchors);
            }
            if let Rule::Require(requirement) = &mut rule {
                let short;
                (short, requirement.areas) =
                    requirement.areas.drain(..).partition(|area| self.is_short(area));
                short_rules.extend(self.short_rules(requirement, short)?);
                if requirement.areas.is_empty() {
                    continue;
                }
            }
            for area in rule.areas_mut() {
                *area = self
                    .repeating_part(area, &smallest)
                    .ok_or_else(|| self.irregular(original, area))?;
            }
            rules.push(rule);
        }
        let smallest = Model { board: smallest, rules, ..self.long.clone() };
        let model = GrowingModel::new(self.axes.to_vec(), smallest, short_rules, all_anchors)?;
        if !model.has(&long) {
            return Err(refusal("the rules do not repeat"));
        }
        Ok(model)
    }

    /// For each axis, the place of the loop that runs over all cells or over all its lines. The rule may not use
    /// a length for anything else.
    fn anchors(&self, rule: &Condition) -> Option<Vec<usize>> {
        let is_length = |word: &&str| self.names.iter().any(|names| names.contains(word));
        let uses =
            rule.text.split(|character| !continues_name(character)).filter(is_length).count();
        let loops = &rule.loops.list;
        if uses == 0 {
            return Some(vec![
                loops.iter().position(|one| one.set == Set::Area(Area::Everywhere))?;
                self.axes.len()
            ]);
        }
        let ends_at = |place: usize, names: &[&str]| {
            length_in(&mut loops[place].clone())
                .is_some_and(|end| names.contains(&&rule.text[end.span.clone()]))
        };
        let choices = offsets(
            [0, 1, 2].map(|place| 0..if place < self.axes.len() { loops.len() as i32 } else { 1 }),
        );
        let choices = choices
            .into_iter()
            .map(|places| places.map(|place| place as usize)[..self.axes.len()].to_vec());
        choices.filter(|_| uses == self.axes.len()).find(|places| {
            places.iter().zip(self.names).all(|(&place, names)| ends_at(place, names))
                && radius(self.long, self.axes, rule, places).is_some()
        })
    }

    fn irregular(&self, rule: &Rule, area: &Area) -> Error {
        let subject = match (rule, area) {
            (Rule::Only(only), Area::Part { name, .. }) => {
                format!("the area `{name}` of `{}`", self.long.piece(only.piece).name)
            }
            (Rule::Require(requirement), _) => format!("`{}{}`", requirement.text, area.suffix()),
            _ => format!("`{}`", rule.meaning().in_words(self.long)),
        };
        let fault = if self.axes.len() == 1 {
            "does not repeat along the strip"
        } else {
            "is not local and the same everywhere"
        };
        refusal(format!("{subject} {fault}"))
    }

    /// Its first and last line along each growing axis, unless it is empty.
    fn extents(&self, area: &Area) -> Option<Vec<(usize, usize)>> {
        self.axes.iter().map(|&axis| area.extent(&self.long.board, axis)).collect()
    }

    fn is_short(&self, area: &Area) -> bool {
        self.extents(area)
            .is_some_and(|extents| extents.iter().all(|(first, last)| last - first < self.short))
    }

    /// The first two lines of `area`, if it has all cells, or is the same every two lines of a strip.
    fn repeating_part(&self, area: &Area, smallest: &Board) -> Option<Area> {
        let long = &self.long.board;
        if *area == Area::Everywhere {
            return Some(Area::Everywhere);
        }
        let &[axis] = self.axes else { return None };
        let first = Area::of(
            smallest.cell_indices().filter(|&cell| area.contains(long.index(smallest.cell(cell)))),
        );
        for cell in long.cell_indices() {
            let mut at = long.cell(cell).by_axis();
            at[axis] %= 2;
            if area.contains(cell) != first.contains(smallest.index(Cell::from_axes(at))) {
                return None;
            }
        }
        Some(first)
    }

    /// The rules that put `requirement` on just these short `areas`. A shape that occurs in the middle of
    /// the board must occur at every line, and any other lies at an end of a strip.
    fn short_rules(&self, requirement: &Requirement, areas: Vec<Area>) -> Result<Vec<ShortRule>> {
        let board = &self.long.board;
        let length = board.sides()[self.axes[0]] as usize;
        let all = BTreeSet::from_iter(areas.iter().map(|area| area.cells(board)));
        let mut found = BTreeSet::new();
        let mut rules = Vec::new();
        let extents = |area: &Area| self.extents(area).expect("a short area has cells");
        let (middle, others): (Vec<_>, Vec<_>) = areas
            .iter()
            .partition(|area| extents(area).iter().all(|extent| extent.0 == length / 2));
        for area in middle.into_iter().chain(others) {
            if found.contains(&area.cells(board)) {
                continue;
            }
            let anchors: &[Anchor] = match extents(area)[..] {
                [(0, _)] => &[Anchor::Start],
                [(_, last)] if last == length - 1 => &[Anchor::End],
                [(first, _)] if first >= self.short => {
                    &[Anchor::WhereItTouches, Anchor::WhereItFits]
                }
                [_] => &[],
                _ => &[Anchor::WhereItFits],
            };
            let mut offsets =
                Vec::from_iter(area.iter(board).map(|cell| board.cell(cell).by_axis()));
            for (&axis, (first, _)) in self.axes.iter().zip(extents(area)) {
                for offset in &mut offsets {
                    offset[axis] -= first as i32;
                }
            }
            let require = Requirement { areas: Vec::new(), ..requirement.clone() };
            let mut candidates = anchors.iter().map(|&at| ShortRule {
                require: require.clone(),
                offsets: offsets.clone(),
                at,
            });
            let cells_of = |rule: &ShortRule| {
                Vec::from_iter(rule.areas(board, self.axes).iter().map(|area| area.cells(board)))
            };
            let Some(rule) =
                candidates.find(|rule| cells_of(rule).iter().all(|cells| all.contains(cells)))
            else {
                return Err(self.irregular(&Rule::Require(require), area));
            };
            found.extend(cells_of(&rule));
            rules.push(rule);
        }
        Ok(rules)
    }
}

/// The model on every rectangle that has the rules of `model` on its own, if those are local.
pub fn at_every_size(model: &Model) -> Option<GrowingModel> {
    const SHORT: usize = 4;
    let board = &model.board;
    let named = |side: i32| {
        Vec::from_iter(
            model.params().filter(|param| param.1 == i64::from(side)).map(|param| param.0),
        )
    };
    let names = [named(board.rows), named(board.columns)];
    Sample { long: model, axes: &[0, 1], short: SHORT, names: &names }
        .growing_model()
        .ok()
        .filter(|own| own.has(model))
}
