//! What one piece reaches from one cell, and which slots it can never share a board with.

use std::collections::BTreeMap;
use std::ops::{Neg, Range};

use super::walk::{ray, step};
use super::{Geometry, Slot};
use crate::kernel::control::Control;
use crate::kernel::model::{Piece, PieceId, PieceSet, Screened, Step};

/// How a piece gets to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Leap(Step),
    Ride(Step),
}

/// A cell that a piece may attack.
pub struct Reach {
    pub target: usize,
    /// It does so if one of these is open. A sure way is listed alone.
    pub ways: Vec<Way>,
}

/// What one attack takes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Way {
    /// The cells that must hold none of the `stoppers`.
    pub clear: Vec<usize>,
    pub stoppers: PieceSet,
    /// The cell that must hold a piece, for a hop or a shot.
    pub screen: Option<usize>,
    /// Whether it is a lame leap, a hop or a shot.
    pub is_screened: bool,
}

impl Way {
    /// Whether it is open wherever the `other` is.
    pub fn asks_no_more(&self, other: &Way) -> bool {
        self.screen == other.screen
            && self.stoppers.is_subset(other.stoppers)
            && self.clear.len() <= other.clear.len()
            && self.clear.iter().all(|cell| other.clear.contains(cell))
    }
}

impl Geometry {
    /// The cells of one ride of `piece` on the empty board.
    pub fn ride(&self, piece: PieceId, from: usize, by: Step) -> impl Iterator<Item = usize> {
        let range = self.problem.piece(piece).range.map_or(usize::MAX, |range| range as usize);
        ray(&self.problem.board, from, by).take(range)
    }

    /// The other cells that `piece` leaps to.
    pub fn leaps(&self, piece: PieceId, from: usize) -> impl Iterator<Item = (usize, Step)> {
        let leaps = self.problem.piece(piece).leaps.iter();
        leaps
            .filter_map(move |&leap| Some((step(&self.problem.board, from, leap)?, leap)))
            .filter(move |&(to, _)| to != from)
    }

    /// The cells that a screened move comes to in turn. It may attack all but the first.
    pub fn track(&self, piece: PieceId, from: usize, screened: Screened) -> Vec<usize> {
        let Screened::Lame { leap, leg } = screened else {
            return self.ride(piece, from, screened.step()).collect();
        };
        let cells =
            [leg, leap].map(|by| step(&self.problem.board, from, by).filter(|&to| to != from));
        cells.into_iter().collect::<Option<_>>().unwrap_or_default()
    }

    /// The cells that `piece` attacks on some board, each once for each move to it.
    pub fn targets(&self, piece: PieceId, from: usize) -> impl Iterator<Item = usize> {
        let rides =
            self.problem.piece(piece).rides.iter().flat_map(move |&by| self.ride(piece, from, by));
        let screened = self.problem.piece(piece).screened.iter();
        let screened =
            screened.flat_map(move |&one| self.track(piece, from, one).into_iter().skip(1));
        self.leaps(piece, from).map(|(to, _)| to).chain(rides).chain(screened)
    }

    /// Every cell that `piece` on `from` attacks on some valid board, in rising order.
    /// Each is made when it is asked for, since the ways along a line add up to its length squared.
    pub fn reaches(&self, piece: PieceId, from: usize) -> impl Iterator<Item = Reach> {
        self.reaches_past(piece, from, self.shields(piece))
    }

    /// Like [`Geometry::reaches`], where `stoppers` stop the rides.
    pub fn reaches_past(
        &self,
        piece: PieceId,
        from: usize,
        stoppers: PieceSet,
    ) -> impl Iterator<Item = Reach> {
        // The cells of all moves that may matter. A move passes a stretch of them.
        let mut passed = Vec::new();
        type Move = (Option<Screened>, Range<usize>);
        let mut moves: BTreeMap<usize, Vec<Move>> = BTreeMap::new();
        for (to, _) in self.leaps(piece, from) {
            moves.entry(to).or_default().push((None, 0..0));
        }
        for &by in &self.problem.piece(piece).rides {
            let start = passed.len();
            for cell in self.ride(piece, from, by) {
                moves.entry(cell).or_default().push((None, start..passed.len()));
                if self.is_placed(stoppers, cell) {
                    break;
                }
                if self.types(cell).meets(stoppers) {
                    passed.push(cell);
                }
            }
        }
        for &screened in &self.problem.piece(piece).screened {
            let start = passed.len();
            let track = self.track(piece, from, screened);
            for (place, &cell) in track.iter().enumerate().skip(1) {
                moves.entry(cell).or_default().push((Some(screened), start..start + place));
            }
            passed.extend(track);
        }
        moves.into_iter().map(move |(target, moves)| {
            let is_sure = moves.iter().any(|(_, stretch)| stretch.is_empty());
            let ways = moves.into_iter().flat_map(|(screened, stretch)| match screened {
                None => vec![Way { clear: passed[stretch].to_vec(), stoppers, ..Way::default() }],
                Some(screened) => self.screened_ways(screened, &passed[stretch]),
            });
            Reach { target, ways: if is_sure { vec![Way::default()] } else { ways.collect() } }
        })
    }

    /// The ways of a screened move to the cell behind those that lie `between`.
    fn screened_ways(&self, screened: Screened, between: &[usize]) -> Vec<Way> {
        let may_hold = |&cell: &usize| !self.types(cell).is_empty();
        let way = |screen: Option<usize>| Way {
            clear: between
                .iter()
                .copied()
                .filter(may_hold)
                .filter(|&at| Some(at) != screen)
                .collect(),
            stoppers: self.all_types(),
            screen,
            is_screened: true,
        };
        let screens = match screened {
            Screened::Lame { .. } => return vec![way(None)],
            Screened::Hop(_) => &between[between.len() - 1..],
            Screened::Shoot(_) => between,
        };
        // A line that bends may pass a cell twice. A piece there is not the only one in the way.
        let may_repeat = self.bends(screened.step());
        let is_passed_once = |&screen: &usize| {
            !may_repeat || between.iter().filter(|&&cell| cell == screen).count() == 1
        };
        screens.iter().copied().filter(may_hold).filter(is_passed_once).map(Some).map(way).collect()
    }

    /// Whether no piece has two ways to one cell. If stopped, it says no.
    pub fn has_single_ways(&self, control: &Control) -> bool {
        let single = |piece: PieceId, from: usize| {
            let mut cells: Vec<usize> = self.targets(piece, from).collect();
            cells.sort_unstable();
            cells.windows(2).all(|pair| pair[0] != pair[1])
        };
        let has_single = |cell| self.types(cell).iter().all(|piece| single(piece, cell));
        self.problem.board.cell_indices().all(|cell| !control.stopped() && has_single(cell))
    }

    /// The cells where a victim can never stand beside `piece` on `from`, whatever else is placed.
    /// Rides are followed for at most `steps`. A cell comes once for each way to it.
    pub fn denied(&self, piece: PieceId, from: usize, steps: usize) -> Vec<(usize, Move)> {
        self.sure_moves(piece, from, steps, |by| by)
    }

    /// [`Geometry::denied`], with every step turned by `turn`.
    fn sure_moves(
        &self,
        piece: PieceId,
        from: usize,
        steps: usize,
        turn: fn(Step) -> Step,
    ) -> Vec<(usize, Move)> {
        let moves = self.problem.piece(piece);
        let leap = |&by: &Step| Some((step(&self.problem.board, from, turn(by))?, Move::Leap(by)));
        let mut cells: Vec<_> =
            moves.leaps.iter().filter_map(leap).filter(|&(to, _)| to != from).collect();
        for &by in &moves.rides {
            let cuts = self.cuts(piece, by);
            for cell in self.ride(piece, from, turn(by)).take(steps) {
                cells.push((cell, Move::Ride(by)));
                if self.types(cell).meets(cuts) {
                    break;
                }
            }
        }
        cells
    }

    /// The cells from which `piece` [denies](Geometry::denied) the cell `to`.
    pub fn sure_sources(&self, piece: PieceId, to: usize, steps: usize) -> Vec<(usize, Move)> {
        let mut sources = self.sure_moves(piece, to, steps, Step::neg);
        if !self.problem.board.topology.is_twisted() {
            return sources;
        }
        // Across a twisted seam the way back has the flipped step, which the piece may lack.
        let Piece { leaps, rides, .. } = self.problem.piece(piece);
        let has_flips = |own: &[Step]| own.iter().all(|by| own.contains(&by.flipped()));
        if !has_flips(leaps) || !has_flips(rides) {
            sources.extend(self.sure_moves(piece, to, steps, |by| -by.flipped()));
            sources
                .retain(|&(from, _)| self.denied(piece, from, steps).iter().any(|one| one.0 == to));
        }
        sources
    }

    /// The slots that no valid board fills along with `slot`, in rising order.
    /// Rides are followed for at most `steps`.
    pub fn conflicts_of(&self, slot: Slot, steps: usize) -> Vec<Slot> {
        let piece = self.piece_of(slot);
        let cell = self.cell_of(slot);
        let mut others: Vec<Slot> =
            self.slots(self.all_types() - PieceSet::of(piece), cell).collect();
        if !self.victims(piece).is_empty() {
            let denied = self.denied(piece, cell, steps).into_iter();
            others.extend(denied.flat_map(|(to, _)| self.slots(self.victims(piece), to)));
        }
        for attacker in self.in_play.iter().filter(|&other| self.victims(other).contains(piece)) {
            let sources = self.sure_sources(attacker, cell, steps).into_iter();
            others.extend(sources.filter_map(|(from, _)| self.slot(attacker, from)));
        }
        others.sort_unstable();
        others.dedup();
        others
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::lowered;
    use crate::testing::model;

    #[test]
    fn the_ways_along_a_long_line_are_not_all_made_at_once() {
        // Together they would pass 1.8 billion cells.
        let model = model("board: [1, 60000]\npieces: [rook, blocker]");
        let third = Geometry::new(lowered(&model)).reaches(PieceId::new(0), 0).nth(2).unwrap();
        assert_eq!((third.target, &third.ways[0].clear[..]), (3, &[1, 2][..]));
    }
}
