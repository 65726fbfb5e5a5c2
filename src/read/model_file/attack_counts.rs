//! The options `attacks` and `attacked_by`.

use super::pieces::{self, Listed};
use super::rules;
use crate::kernel::error::Result;
use crate::kernel::model::{Piece, PieceId};
use crate::kernel::rules::{Among, AttackCount, AttackCounts, NonAttacking, Role, Rule};
use crate::read::builtin::{BLOCKER, TypeName};
use crate::read::params::Params;
use crate::read::words::{fold, quoted, suggestion};
use crate::read::yaml::{Fields, Node, Value};

/// The most rules in one `attacks` or `attacked_by`.
const MAX_RULES: usize = 256;

/// The attack counts of the `listed` types, with which `pieces` starts, if they have any.
pub fn read(
    listed: &[Listed],
    setting: NonAttacking,
    params: &Params,
    pieces: &[Piece],
) -> Result<Option<Rule>> {
    let mut counts = Vec::new();
    for (index, entry) in listed.iter().enumerate() {
        if let Some(key) = entry.options.key("attacks")
            && pieces[index].blocker
        {
            return Err(key.error("a blocker attacks nothing", "remove `attacks`"));
        }
        for (key, role) in [("attacks", Role::Attacks), ("attacked_by", Role::AttackedBy)] {
            let reader = Reader { piece: PieceId::new(index), role, pieces, setting, params };
            counts.extend(entry.options.read(key, |node| reader.rules(node))?.unwrap_or_default());
        }
    }
    Ok(if counts.is_empty() { None } else { Some(Rule::AttackCounts(AttackCounts(counts))) })
}

/// Reads one option of one type.
struct Reader<'a> {
    piece: PieceId,
    role: Role,
    pieces: &'a [Piece],
    setting: NonAttacking,
    params: &'a Params<'a>,
}

impl Reader<'_> {
    fn rules(&self, node: &Node) -> Result<Vec<AttackCount>> {
        if let Some(extra) = node.items().get(MAX_RULES) {
            let cause = format!("there are more attack counts than the limit of {MAX_RULES}");
            return Err(extra.error(cause, "give one for each type or army"));
        }
        match &node.value {
            Value::List(items) => items.iter().map(|item| self.rule(item, true)).collect(),
            _ => Ok(vec![self.rule(node, false)?]),
        }
    }

    fn rule(&self, node: &Node, in_list: bool) -> Result<AttackCount> {
        const EXAMPLE: &str = "{min: 1, max: 2, of: knight}";
        let fields = match node.value {
            // `[1, 2]` would ask for exactly one and exactly two.
            Value::Text(_) if !in_list => Fields::only("count", node),
            _ => Fields::new(node, &["count", "min", "max", "of"], EXAMPLE)?,
        };
        if ["count", "min", "max"].iter().all(|name| fields.get(name).is_none()) {
            return Err(node.error("no number is given", "write a `count`, a `min` or a `max`"));
        }
        let limits = rules::limits(&fields, 0, self.params)?;
        let among = fields.read("of", |node| self.among(node))?.unwrap_or(Among::All);
        if limits.max != Some(0) && self.is_forbidden(among) {
            let cause = "`non_attacking` forbids every attack that this counts";
            return Err(node.error(cause, "allow them, for example with `non_attacking: none`"));
        }
        Ok(AttackCount { piece: self.piece, role: self.role, limits, among })
    }

    fn among(&self, node: &Node) -> Result<Among> {
        let name = node.text("a type, `enemies` or `friends`")?;
        match (fold(name).as_str(), pieces::find(self.pieces, name)) {
            ("enemies", _) => Ok(Among::Enemies),
            ("friends", _) => Ok(Among::Friends),
            _ if TypeName::new(name).builtin() == Some(BLOCKER) => {
                let remedy = "to count the attacks on a blocker, give it `attacked_by`";
                Err(node.error("attack counts leave blockers out", remedy))
            }
            (_, Some(id)) => Ok(Among::Type(id)),
            (_, None) => {
                let names = self.pieces.iter().map(|piece| piece.name.as_str());
                let remedy = suggestion(name, names.chain(["enemies", "friends"]));
                Err(node.error(format!("the model has no {}", quoted(name)), remedy))
            }
        }
    }

    /// Whether there are types to count, and the setting forbids attacks with each of them.
    fn is_forbidden(&self, among: Among) -> bool {
        let piece = &self.pieces[self.piece.index()];
        let is_counted = |other: &&Piece| match among {
            _ if other.blocker => false,
            Among::All => true,
            Among::Type(id) => other.name == self.pieces[id.index()].name,
            Among::Enemies => other.army != piece.army,
            Among::Friends => other.army == piece.army,
        };
        let is_forbidden = |other: &Piece| match self.setting {
            NonAttacking::All => true,
            NonAttacking::None => false,
            NonAttacking::Enemies => other.army != piece.army,
            NonAttacking::SameType => other.name == piece.name,
        };
        let mut counted = self.pieces.iter().filter(is_counted).peekable();
        !piece.blocker && counted.peek().is_some() && counted.all(is_forbidden)
    }
}
