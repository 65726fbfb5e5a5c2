//! One plain function for each rule, as in the checker.

use std::collections::BTreeSet;

use super::ways::{shields, victims, ways};
use super::{Formula, Literal, Row};
use crate::check::{is_among, needs_cover, wrapped};
use crate::error::Result;
use crate::model::{Among, Cover, Limits, PieceId, PieceSet};

impl Formula<'_> {
    /// Each piece is alone on a free cell where its type may stand, and the placed ones are there.
    pub(super) fn standing(&mut self) -> Result<()> {
        let model = self.model;
        for cell in self.cells.clone() {
            self.proceed()?;
            let (first, placed) = (self.circuit.variables, model.placed.at(model.board.cell(cell)));
            let may_stand = |&id: &PieceId| {
                model.piece(id).only.contains(cell)
                    && placed.map_or(model.piece(id).addable, |own| own == id)
            };
            self.standing[cell] = (model.piece_ids().filter(may_stand).collect(), first);
            self.circuit.variables += model.pieces.len() as u32;
            let each = (first..self.circuit.variables).map(Literal::of);
            // It stands even for one type, so that every variable is named.
            self.circuit.push(Row::at_most(1, each.clone()));
            let barred = each.zip(model.piece_ids()).filter(|(_, id)| !may_stand(id));
            barred.for_each(|(literal, _)| self.circuit.push(Row::clause([!literal])));
        }
        for placed in model.placed.pieces() {
            self.circuit
                .require(Row::clause([self.holds(placed.piece, model.board.index(placed.cell))]));
        }
        Ok(())
    }

    /// Each map under `symmetric` takes every piece to one of its type.
    pub(super) fn symmetric(&mut self) -> Result<()> {
        let (model, board) = (self.model, &self.model.board);
        for motion in &model.symmetric {
            for (piece, cell) in self.candidates() {
                self.proceed()?;
                let image = board.index(wrapped(model, motion.apply(board.cell(cell))));
                self.circuit
                    .require(Row::clause([!self.holds(piece, cell), self.holds(piece, image)]));
            }
        }
        Ok(())
    }

    /// Where a piece has a way to a victim, something closes that way.
    pub(super) fn non_attacking(&mut self) -> Result<()> {
        for (piece, from) in self.candidates() {
            let victims = victims(self.model, piece);
            let all = if victims.is_empty() { Vec::new() } else { ways(self.model, piece, from) };
            for alike in all.chunk_by(|one, other| one.ride == other.ride) {
                self.proceed()?;
                let shields = shields(self.model, piece, alike[0].ride);
                for way in alike {
                    let obstacles = self.obstacles(way, shields, None);
                    for victim in Vec::from_iter(self.on(victims, way.to)) {
                        let absent = [!self.holds(piece, from), !victim];
                        self.circuit.require(Row::clause(obstacles.iter().copied().chain(absent)));
                    }
                }
            }
        }
        Ok(())
    }

    /// Each cell that needs cover has the right number of attackers.
    pub(super) fn cover(&mut self) -> Result<()> {
        let Some(cover) = self.model.cover else { return Ok(()) };
        for cell in self.model.board.cell_indices() {
            let (counted, exempting) = self.covering(cover, cell, None)?;
            self.limit(counted, cover.limits, &exempting);
        }
        Ok(())
    }

    /// What counts towards the cover of `cell`, and the pieces that spare it the need.
    fn covering(
        &mut self,
        cover: Cover,
        cell: usize,
        gone: Option<usize>,
    ) -> Result<(Vec<Literal>, Vec<Literal>)> {
        let counted = match cover.limits {
            Limits { min: 0 | 1, max: None } => self.coverers(cell, gone)?,
            _ => self.attackers(self.all_types(), cell, gone)?,
        };
        let exempts =
            |&id: &PieceId| gone != Some(cell) && !needs_cover(self.model, cover, Some(id));
        Ok((counted, self.on(self.model.piece_ids().filter(exempts).collect(), cell).collect()))
    }

    /// Without any one added piece, blockers aside, the cover of some cell fails. That can only be
    /// its own cell, or one to which a way starts there or passes it.
    pub(super) fn minimal_cover(&mut self) -> Result<()> {
        let (model, board) = (self.model, &self.model.board);
        let Some(cover) = model.cover.filter(|cover| cover.minimal) else { return Ok(()) };
        let mut affected: Vec<BTreeSet<usize>> =
            (0..board.positions()).map(|cell| [cell].into()).collect();
        for cell in board.cell_indices() {
            for way in self.ways_to(cell)? {
                way.passed()
                    .iter()
                    .chain([&way.from])
                    .for_each(|&on| _ = affected[on].insert(cell));
            }
        }
        for gone in
            self.cells.clone().into_iter().filter(|&at| model.placed.at(board.cell(at)).is_none())
        {
            let mut failures = Vec::new();
            for &cell in &affected[gone] {
                let (counted, exempting) = self.covering(cover, cell, Some(gone))?;
                let too_many = cover.limits.max.map_or(i64::MAX, |max| i64::from(max) + 1);
                let enough = self.circuit.at_least(cover.limits.min.into(), counted.clone());
                let both = [enough, !self.circuit.at_least(too_many, counted)];
                let is_covered = self.circuit.all(both);
                failures.push(!self.circuit.any(exempting.into_iter().chain([is_covered])));
            }
            for piece in Vec::from_iter(self.on(model.types_where(|piece| !piece.blocker), gone)) {
                self.circuit.require(Row::clause(failures.iter().copied().chain([!piece])));
            }
        }
        Ok(())
    }

    /// Each piece attacks, and is attacked by, as many as its type asks.
    pub(super) fn attack_counts(&mut self) -> Result<()> {
        let model = self.model;
        for (piece, cell) in self.candidates() {
            let among = |among: Among| -> PieceSet {
                model.piece_ids().filter(|&other| is_among(model, piece, among, other)).collect()
            };
            let absent = [!self.holds(piece, cell)];
            for rule in &model.piece(piece).attacks {
                let (mut all, mut targets) = (ways(model, piece, cell), Vec::new());
                all.sort_by_key(|way| way.to);
                for ways in all.chunk_by(|one, other| one.to == other.to) {
                    self.proceed()?;
                    let both =
                        [self.is_open(ways, None), self.is_on(among(rule.among), ways[0].to)];
                    targets.push(self.circuit.all(both));
                }
                self.limit(targets, rule.limits, &absent);
            }
            for rule in &model.piece(piece).attacked_by {
                let attackers = self.attackers(among(rule.among), cell, None)?;
                self.limit(attackers, rule.limits, &absent);
            }
        }
        Ok(())
    }

    /// The number of `literals` that hold is within `limits`, or else one of `excuses` holds.
    fn limit(&mut self, literals: Vec<Literal>, limits: Limits, excuses: &[Literal]) {
        self.circuit.require(Row::at_least(limits.min.into(), literals.clone()).unless(excuses));
        if let Some(max) = limits.max {
            self.circuit.require(Row::at_most(max.into(), literals).unless(excuses));
        }
    }
}
