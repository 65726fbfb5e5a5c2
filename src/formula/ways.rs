//! The ways by which a piece may attack a cell, from the checker's own steps.

use std::sync::Arc;

use crate::check::{line, moved};
use crate::model::{Cell, Model, PieceId, PieceSet, Screened, Step};

/// One way to attack the cell `to`. It is open if no piece stops it on the cells that it passes,
/// except that its `screen` must hold a piece.
#[derive(Clone)]
pub struct Way {
    pub piece: PieceId,
    pub from: usize,
    pub to: usize,
    /// Its step, if it is a ride. Every piece stops the other moves.
    pub ride: Option<Step>,
    pub screen: Option<usize>,
    /// It passes the first so many of these cells.
    path: (Arc<[usize]>, usize),
}

impl Way {
    pub fn passed(&self) -> &[usize] {
        &self.path.0[..self.path.1]
    }
}

/// Every way of a `piece` on the cell `from`.
pub fn ways(model: &Model, piece: PieceId, from: usize) -> Vec<Way> {
    let (start, moves) = (model.board.cell(from), model.piece(piece));
    let index = |cell: Cell| model.board.index(cell);
    let landing = |step| moved(model, start, step).map(index);
    let direct = |to| Way { piece, from, to, ride: None, screen: None, path: Default::default() };
    let along = |step| {
        let cells: Arc<[usize]> = line(model, start, step, moves.range).map(index).collect();
        (0..cells.len())
            .map(move |steps| Way { path: (cells.clone(), steps), ..direct(cells[steps]) })
    };
    let over = |way: &Way, &screen: &usize| Way { screen: Some(screen), ..way.clone() };

    let mut ways: Vec<Way> =
        moves.leaps.iter().filter_map(|&leap| landing(leap)).map(direct).collect();
    for &step in &moves.rides {
        ways.extend(along(step).map(|way| Way { ride: Some(step), ..way }));
    }
    for &screened in &moves.screened {
        match screened {
            Screened::Lame { leap, leg } => {
                let lame = |(to, leg)| Way { path: ([leg].into(), 1), ..direct(to) };
                ways.extend(landing(leap).zip(landing(leg)).map(lame));
            }
            Screened::Hop(step) => {
                ways.extend(along(step).filter_map(|way| Some(over(&way, way.passed().last()?))));
            }
            Screened::Shoot(step) => {
                along(step)
                    .for_each(|way| ways.extend(way.passed().iter().map(|on| over(&way, on))));
            }
        }
    }
    ways.retain(|way| way.to != from);
    ways
}

/// The types that `piece` must not attack.
pub fn victims(model: &Model, piece: PieceId) -> PieceSet {
    model.piece_ids().filter(|&target| crate::check::is_forbidden(model, piece, target)).collect()
}

/// The types that stop a move of this kind.
pub fn stoppers(model: &Model, ride: Option<Step>) -> PieceSet {
    model.types_where(|other| ride.is_none() || model.blocking || other.blocker)
}

/// The types that carry a ride of `piece` on: where one stops it, that one attacks the cells behind.
pub fn relays(model: &Model, piece: PieceId, ride: Option<Step>) -> PieceSet {
    let range = |range: Option<u32>| range.unwrap_or(u32::MAX);
    model.types_where(|other| {
        ride.is_some_and(|step| other.rides.contains(&step))
            && range(other.range) >= range(model.piece(piece).range)
    })
}

/// The types that can keep a move of `piece` from a victim on a valid board. A victim cannot stop a
/// ride there. Nor can a relay that has the same victims, since it would attack that one itself.
pub fn shields(model: &Model, piece: PieceId, ride: Option<Step>) -> PieceSet {
    let own = if ride.is_some() { victims(model, piece) } else { PieceSet::EMPTY };
    let relays = relays(model, piece, ride).iter();
    stoppers(model, ride)
        - own
        - relays.filter(|&relay| own.is_subset(victims(model, relay))).collect()
}
