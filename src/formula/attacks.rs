//! Attacks as literals.

use super::ways::{Way, relays, stoppers, ways};
use super::{Formula, Literal, TRUE};
use crate::error::Result;
use crate::model::PieceSet;

impl Formula<'_> {
    /// The literals of which any one closes `way`, if these types stop it and the cell `gone` is emptied.
    pub(super) fn obstacles(
        &mut self,
        way: &Way,
        types: PieceSet,
        gone: Option<usize>,
    ) -> Vec<Literal> {
        let passed = if types.is_empty() { &[] } else { way.passed() };
        let clear = passed.iter().filter(|&&cell| ![way.screen, gone].contains(&Some(cell)));
        let mut obstacles: Vec<Literal> = clear.flat_map(|&cell| self.on(types, cell)).collect();
        if let Some(screen) = way.screen {
            let is_empty =
                if way.screen == gone { TRUE } else { !self.is_on(self.all_types(), screen) };
            obstacles.push(is_empty);
        }
        obstacles
    }

    /// That one of `types` stands on `cell`.
    pub(super) fn is_on(&mut self, types: PieceSet, cell: usize) -> Literal {
        let each = Vec::from_iter(self.on(types, cell));
        self.circuit.any(each)
    }

    /// That one of `ways` is open.
    pub(super) fn is_open(&mut self, ways: &[Way], gone: Option<usize>) -> Literal {
        let is_open = |way: &Way| {
            let obstacles = self.obstacles(way, stoppers(self.model, way.ride), gone);
            !self.circuit.any(obstacles)
        };
        let each: Vec<Literal> = ways.iter().map(is_open).collect();
        self.circuit.any(each)
    }

    /// The ways to `cell`, those of one piece together.
    pub(super) fn ways_to(&mut self, cell: usize) -> Result<Vec<Way>> {
        if self.incoming.0.is_empty() {
            self.incoming.0.resize(self.model.board.positions(), Vec::new());
            for (piece, from) in self.candidates() {
                self.proceed()?;
                for way in ways(self.model, piece, from) {
                    self.incoming.0[way.to].push(way);
                    self.incoming.1 += 1;
                }
            }
        }
        self.proceed().map(|()| self.incoming.0[cell].clone())
    }

    /// For each piece of `types` that could attack `cell`, whether it stands there and does.
    pub(super) fn attackers(
        &mut self,
        types: PieceSet,
        cell: usize,
        gone: Option<usize>,
    ) -> Result<Vec<Literal>> {
        let mut ways = self.ways_to(cell)?;
        ways.retain(|way| types.contains(way.piece) && Some(way.from) != gone);
        let attacks = |ways: &[Way]| {
            let both = [self.holds(ways[0].piece, ways[0].from), self.is_open(ways, gone)];
            self.circuit.all(both)
        };
        Ok(ways.chunk_by(|a, b| (a.piece, a.from) == (b.piece, b.from)).map(attacks).collect())
    }

    /// Literals of which one holds just if some piece attacks `cell`. Relays need not be looked at
    /// for that, so most riders need no gate.
    pub(super) fn coverers(&mut self, cell: usize, gone: Option<usize>) -> Result<Vec<Literal>> {
        let mut coverers = Vec::new();
        for way in self.ways_to(cell)?.iter().filter(|way| Some(way.from) != gone) {
            let types = stoppers(self.model, way.ride) - relays(self.model, way.piece, way.ride);
            let mut failures = self.obstacles(way, types, gone);
            failures.push(!self.holds(way.piece, way.from));
            coverers.push(!self.circuit.any(failures));
        }
        coverers.sort_unstable();
        coverers.dedup();
        Ok(coverers)
    }
}
