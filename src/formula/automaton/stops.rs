//! What each type on each cell bars and covers, from the checker's moves.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;

use super::{Automaton, Choice, Kept, Line, MAX_REACH, Stop, too_large};
use crate::check::needs_cover;
use crate::error::Result;
use crate::formula::{Row, Way, shields, victims, ways};
use crate::model::{Cell, Cover, Model, PieceId, PieceSet};

/// A long strip whose cells have *places*, line by line.
pub struct Strip<'a> {
    pub model: &'a Model,
    pub axis: usize,
    pub kept: Kept,
    /// How many cells a line has.
    pub width: usize,
    /// The cell at each place, and the place of each cell.
    pub cells: Vec<usize>,
    pub places: Vec<usize>,
    pub addable: PieceSet,
    cover: Option<Cover>,
}

/// Of one type on one cell.
#[derive(Default)]
struct Effects {
    /// The types that it is in conflict with, each so many places on.
    bars: BTreeSet<(usize, PieceId)>,
    /// The places that it covers, or spares the need.
    covers: BTreeSet<usize>,
}

/// For each place, the types that may stand there.
type Table = Vec<BTreeMap<PieceId, Effects>>;

fn bits(set: impl IntoIterator<Item = usize>) -> BigUint {
    set.into_iter().fold(BigUint::ZERO, |all, bit| all | BigUint::from(1_u8) << bit)
}

impl<'a> Strip<'a> {
    pub fn new(model: &'a Model, axis: usize, kept: Kept) -> Strip<'a> {
        let line = |&index: &usize| {
            let Cell { row, column, layer } = model.board.cell(index);
            [row, column, layer][axis]
        };
        let mut cells = Vec::from_iter(0..model.board.positions());
        cells.sort_by_key(line);
        let mut places = Vec::from_iter(0..cells.len());
        places.sort_by_key(|&place| cells[place]);
        let width = cells.iter().filter(|cell| line(cell) == 1).count();
        let (addable, cover) = (
            model.types_where(|piece| piece.addable),
            model.cover.filter(|cover| cover.limits.min > 0),
        );
        Strip { model, axis, kept, width, cells, places, addable, cover }
    }

    /// The ways that are of interest, from a `piece` at a `place`.
    fn ways(&self, piece: PieceId, place: usize) -> impl Iterator<Item = Way> {
        let ways = ways(self.model, piece, self.cells[place]).into_iter();
        ways.filter(|way| self.cover.is_some() || way.passed().len() < self.kept.range)
    }

    /// The most lines that one of them spans.
    fn reach(&self) -> usize {
        let (middle, line) = (self.cells.len() / 2, |cell: usize| self.places[cell] / self.width);
        let from = |place| self.addable.iter().flat_map(move |piece| self.ways(piece, place));
        let spans = (middle..middle + 2 * self.width)
            .flat_map(from)
            .map(|way| line(way.from).abs_diff(line(way.to)));
        spans.max().unwrap_or(0)
    }

    /// Of the first so many places. Those within reach of the last are not complete.
    fn table(&self, count: usize) -> Table {
        let model = self.model;
        let standing = |place: usize| {
            self.addable
                .iter()
                .filter(move |&piece| model.piece(piece).only.contains(self.cells[place]))
        };
        let mut table: Table = (0..count)
            .map(|place| standing(place).map(|piece| (piece, Effects::default())).collect())
            .collect();
        let mut note = |place: usize, piece, change: &dyn Fn(&mut Effects)| {
            table.get_mut(place).and_then(|types| types.get_mut(&piece)).map(change)
        };
        for (from, piece) in
            (0..count).flat_map(|place| standing(place).map(move |piece| (place, piece)))
        {
            if self.cover.is_some_and(|cover| !needs_cover(model, cover, Some(piece))) {
                note(from, piece, &|effects| _ = effects.covers.insert(from));
            }
            for way in self.ways(piece, from) {
                let to = self.places[way.to];
                note(from, piece, &|effects| effects.covers.extend(self.cover.map(|_| to)));
                let is_open =
                    way.passed().is_empty() || !shields(model, piece, way.ride).meets(self.addable);
                for victim in
                    standing(to).filter(|&victim| is_open && victims(model, piece).contains(victim))
                {
                    let (first, second) = if from < to { (piece, victim) } else { (victim, piece) };
                    note(from.min(to), first, &|effects| {
                        _ = effects.bars.insert((from.abs_diff(to), second))
                    });
                }
            }
        }
        table
    }

    pub fn automaton(&self, scores: &[i64]) -> Result<Automaton> {
        let (reach, width, type_count) = (self.reach(), self.width, self.model.pieces.len());
        if reach > MAX_REACH {
            return Err(too_large(format!("a move spans more than {MAX_REACH} lines")));
        }
        let (count, window) = (
            reach.next_multiple_of(2) + 4,
            if self.cover.is_some() { (reach + 1) * width } else { 0 },
        );
        let (table, (rows, caps), type_rows) =
            (self.table((count + reach) * width), self.rows(count)?, self.type_rows()?);

        let all_rows = Vec::from_iter(rows.iter().flatten().chain(&caps));
        let mut needed = self.addable;
        for old in self.addable.iter().filter(|_| type_rows.0.is_empty()) {
            let others = needed - PieceSet::of(old);
            let replaces = |new: PieceId| {
                scores[new.index()] >= scores[old.index()]
                    && self.replaces([new, old], &table[..count * width], &all_rows)
            };
            needed = if others.iter().any(replaces) { others } else { needed };
        }

        // For each place, the last one from which it can be covered.
        let mut last = Vec::from_iter(0..table.len() + window);
        for (place, types) in table.iter().enumerate() {
            types
                .values()
                .flat_map(|effects| &effects.covers)
                .for_each(|&to| last[to] = last[to].max(place));
        }
        let stop = |place: usize| {
            let piece = |(&piece, Effects { bars, covers }): (&PieceId, &Effects)| Choice {
                piece: Some((piece, self.variable(piece, place))),
                score: scores[piece.index()],
                bars: bits(
                    bars.iter()
                        .filter(|bar| needed.contains(bar.1))
                        .map(|&(on, other)| on * type_count + other.index()),
                ),
                covers: bits(covers.iter().map(|to| to + window - place)),
            };
            let empty =
                Choice { piece: None, score: 0, bars: BigUint::ZERO, covers: BigUint::ZERO };
            let pieces = table[place].iter().filter(|one| needed.contains(*one.0)).map(piece);
            let due = (0..=place).filter(|&to| self.cover.is_some() && last[to] == place);
            Stop {
                choices: pieces.chain([empty]).collect(),
                due: bits(due.map(|to| to + window - place)),
            }
        };
        let line = |(line, rows): (usize, Vec<Row>)| Line {
            stops: (line * width..(line + 1) * width).map(stop).collect(),
            rows,
        };
        Ok(Automaton {
            lines: rows.into_iter().enumerate().map(line).collect(),
            caps,
            type_rows,
            type_count,
            window,
        })
    }

    /// Whether every board that the automaton accepts is still accepted with `new` in place of `old`.
    fn replaces(
        &self,
        [new, old]: [PieceId; 2],
        table: &[BTreeMap<PieceId, Effects>],
        rows: &[&Row],
    ) -> bool {
        table.iter().enumerate().all(|(place, types)| {
            let does_as_well = |own: &Effects| {
                types.get(&new).is_some_and(|new| {
                    new.bars.is_subset(&own.bars) && new.covers.is_superset(&own.covers)
                })
            };
            // Where `old` cannot stand, nothing needs to bar it.
            let may_stand = |on: usize| self.model.piece(old).only.contains(self.cells[place + on]);
            let bars_both = |Effects { bars, .. }: &Effects| {
                bars.iter().all(|&(on, barred)| {
                    barred != new || !may_stand(on) || bars.contains(&(on, old))
                })
            };
            let adds_as_much = |row: &&Row| {
                row.factor(self.variable(new, place)) >= row.factor(self.variable(old, place))
            };
            types.get(&old).is_none_or(does_as_well)
                && types.values().all(bars_both)
                && rows.iter().all(adds_as_much)
        })
    }
}
