//! `attacks` and `attacked_by`: each piece attacks, and is attacked by, as many as its type asks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Meaning;
use crate::kernel::check::{Position, Violation, Violations};
use crate::kernel::error::Result;
use crate::kernel::formula::{Formula, Literal, ways};
use crate::kernel::local::symbols::symbol_of;
use crate::kernel::local::{Test, Writer, within};
use crate::kernel::model::{Cell, Fingerprint, Limits, Model, PieceId, PieceSet, Section};

/// The counts of all types, by type and then by role. They are one rule, since the formula states
/// them piece by piece. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AttackCounts(pub Vec<AttackCount>);

/// Limits on the number of pieces that each piece of one type attacks, or that attack it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AttackCount {
    #[serde(flatten)]
    pub piece: PieceId,
    pub role: Role,
    pub limits: Limits,
    pub among: Among,
}

/// The part that a piece has in the attacks that are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Attacks,
    AttackedBy,
}

/// The pieces that an [`AttackCount`] counts. Blockers are never among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Among {
    All,
    Enemies,
    Friends,
    #[serde(untagged)]
    Type(PieceId),
}

impl Role {
    fn key(self) -> &'static str {
        match self {
            Role::Attacks => "attacks",
            Role::AttackedBy => "attacked_by",
        }
    }
}

impl AttackCount {
    fn counts(&self, model: &Model, other: PieceId) -> bool {
        if model.piece(other).blocker {
            return false;
        }
        match self.among {
            Among::All => true,
            Among::Type(wanted) => other == wanted,
            Among::Enemies => model.piece(other).army != model.piece(self.piece).army,
            Among::Friends => model.piece(other).army == model.piece(self.piece).army,
        }
    }

    /// What a model file writes after `of`.
    fn among_word(&self, model: &Model) -> Option<String> {
        match self.among {
            Among::All => None,
            Among::Enemies => Some("enemies".into()),
            Among::Friends => Some("friends".into()),
            Among::Type(piece) => Some(model.piece(piece).name.clone()),
        }
    }

    /// The types that it counts.
    pub(crate) fn counted(&self, model: &Model) -> PieceSet {
        model.piece_ids().filter(|&other| self.counts(model, other)).collect()
    }

    /// One literal for each attack that it counts, if its piece stands on `cell`.
    fn attacks_at(&self, formula: &mut Formula, cell: usize) -> Result<Vec<Literal>> {
        match self.role {
            Role::AttackedBy => formula.attackers(self.counted(formula.model), cell, None),
            Role::Attacks => {
                Ok(self.targets(formula, cell)?.into_iter().map(|one| one.1).collect())
            }
        }
    }

    /// Each cell that its piece could attack from `cell`, and whether it would attack a counted piece there.
    pub(crate) fn targets(
        &self,
        formula: &mut Formula,
        cell: usize,
    ) -> Result<Vec<(usize, Literal)>> {
        let model = formula.model;
        let types = self.counted(model);
        let mut own_ways = ways(model, self.piece, cell);
        own_ways.sort_by_key(|way| way.to);
        let mut attacks = Vec::new();
        for to_one_cell in own_ways.chunk_by(|one, other| one.to == other.to) {
            formula.proceed()?;
            let is_open = formula.is_open(to_one_cell, None);
            let has_target = formula.is_on(types, to_one_cell[0].to);
            attacks.push((to_one_cell[0].to, formula.circuit.all([is_open, has_target])));
        }
        Ok(attacks)
    }
}

impl AttackCounts {
    fn of(&self, piece: PieceId) -> impl Iterator<Item = &AttackCount> {
        self.0.iter().filter(move |count| count.piece == piece)
    }

    /// One rule for each type and role.
    pub fn key_by_key(&self) -> impl Iterator<Item = AttackCounts> {
        let keys = self.0.chunk_by(|one, other| (one.piece, one.role) == (other.piece, other.role));
        keys.map(|counts| AttackCounts(counts.to_vec()))
    }
}

impl Meaning for AttackCounts {
    fn judge(&self, model: &Model, position: &Position, violations: &mut Violations) {
        let mut targets = BTreeMap::<Cell, Vec<PieceId>>::new();
        let mut attackers = BTreeMap::<Cell, Vec<PieceId>>::new();
        for (attacker, target) in position.attacks() {
            targets.entry(attacker.cell).or_default().push(target.piece);
            attackers.entry(target.cell).or_default().push(attacker.piece);
        }
        for &placed in &position.pieces {
            for count in self.of(placed.piece) {
                let others = if count.role == Role::Attacks { &targets } else { &attackers };
                let others = others.get(&placed.cell).into_iter().flatten();
                let found = others.filter(|&&other| count.counts(model, other)).count();
                if count.limits.allows(found) {
                    continue;
                }
                let limits = count.limits;
                let of = count.among_word(model);
                violations.add(match count.role {
                    Role::Attacks => Violation::Attacks { placed, found, limits, of },
                    Role::AttackedBy => Violation::AttackedBy { placed, found, limits, of },
                });
            }
        }
    }

    fn state(&self, formula: &mut Formula) -> Result<()> {
        for (piece, cell) in formula.candidates() {
            let is_absent = !formula.holds(piece, cell);
            for count in self.of(piece) {
                let attacks = count.attacks_at(formula, cell)?;
                formula.circuit.limit(attacks, count.limits, &[is_absent]);
            }
        }
        Ok(())
    }

    fn fits(&self, _: &Model) -> bool {
        !self.0.is_empty()
    }

    fn state_locally(&self, writer: &mut Writer) -> Result<()> {
        for cell in writer.middle_cells() {
            for count in &self.0 {
                let types = count.counted(writer.model);
                let own = PieceSet::of(count.piece);
                let mut attacks = Vec::new();
                if count.role == Role::AttackedBy {
                    attacks = writer.attackers(types, cell, None)?;
                } else {
                    for (to, attack) in writer.attacks_from(own, cell)? {
                        // The limits apply only where the piece is there.
                        let here = writer.offset(cell);
                        let is_open = attack
                            .given(&|at| Some(symbol_of(Some(count.piece))).filter(|_| at == here));
                        attacks.push(Test::all([is_open, writer.holds(types, to)]));
                    }
                }
                writer
                    .require(Test::any([!writer.holds(own, cell), within(count.limits, attacks)]));
            }
        }
        Ok(())
    }

    fn add_to_fingerprint(&self, text: &mut Fingerprint) {
        for AttackCount { piece, role, limits, among } in &self.0 {
            let among = match among {
                Among::All => "All",
                Among::Enemies => "Enemies",
                Among::Friends => "Friends",
                Among::Type(other) => &other.index().to_string(),
            };
            let line = format!("{} {} of {among}", role.key(), Fingerprint::limits(*limits));
            text.add_line(Section::Piece(*piece, 1), line);
        }
    }

    fn in_words(&self, model: &Model) -> String {
        let mut keys = Vec::new();
        for AttackCounts(counts) in self.key_by_key() {
            let name = &model.piece(counts[0].piece).name;
            keys.push(match counts[0].role {
                Role::Attacks => format!("attacks: how many pieces each {name} attacks"),
                Role::AttackedBy => format!("attacked_by: how many pieces attack each {name}"),
            });
        }
        keys.join("; ")
    }
}
