//! The ways to break a model, each with its evidence and its words.

use crate::kernel::model::{Area, Cell, Limits, Model, Number, Placed, Terrain};
use crate::kernel::notation::Exact;
use crate::kernel::rules::{Origin, Requirement};

/// One way in which a placement breaks its model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text says what its fields are")]
pub enum Violation {
    /// The piece is of a type that the model does not have, so the board is another model's.
    UnknownType { placed: Placed },
    /// The piece is off the board, on a wall or on a barred cell.
    NotFree { placed: Placed, terrain: Terrain },
    /// Two pieces stand on one cell.
    SharedCell { first: Placed, second: Placed },
    /// The piece stands outside its type's `only` area.
    OutsideArea { placed: Placed },
    /// The model places this type but does not list it, so no more may be added.
    Added { placed: Placed },
    /// The model places this piece, and it is not there.
    Missing { placed: Placed },
    /// `attacker` reaches `target`, and `non_attacking` forbids that.
    Attack { attacker: Placed, target: Placed },
    /// The number of `attackers` of a cell that needs cover is not within the `limits`.
    Cover { cell: Cell, attackers: usize, limits: Limits },
    /// The piece attacks `found` others, which is not within the `limits`. If only some count,
    /// `of` is `enemies`, `friends` or the name of their type.
    Attacks { placed: Placed, found: usize, limits: Limits, of: Option<String> },
    /// The same for the pieces that attack this one.
    AttackedBy { placed: Placed, found: usize, limits: Limits, of: Option<String> },
    /// A count, `mixed`, a rule under `require` or a clue does not hold.
    Constraint(BrokenRule),
    /// The cells that `connected` names fall into so many `parts`. These two lie in different ones.
    Disconnected { what: String, parts: usize, cells: [Cell; 2] },
    /// The cover must be minimal, and still holds without this piece.
    Spare { placed: Placed },
    /// The map `by`, which `symmetric` names, takes the piece to `image`, where none of its type is.
    Asymmetric { placed: Placed, image: Cell, by: String },
}

/// A rule that does not hold, in one area and for one turn of its loops.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BrokenRule {
    /// Such as `queen <= 1 in row 3`.
    pub rule: String,
    /// The name of each of the rule's loops, with its value, such as `3` or `c2`.
    pub loops: Vec<(String, String)>,
    /// Each name in the rule, with its value on the board. For a rule with terms at a cell, loops or
    /// logic, each side of its comparisons that depends on the board.
    pub found: Vec<(String, Number)>,
    /// The cells that the rule is about; `None` for the whole board.
    pub cells: Option<Vec<Cell>>,
    pub(crate) origin: Origin,
}

impl BrokenRule {
    /// `values` are those of the terms of `requirement` within `area`.
    pub(crate) fn new(
        model: &Model,
        requirement: &Requirement,
        area: &Area,
        values: Vec<Exact>,
    ) -> BrokenRule {
        let mut found = Vec::new();
        for ((term, _, own_area), value) in requirement.sum.all_terms().zip(values) {
            let name = match own_area {
                Area::Everywhere => term.word(model).to_owned(),
                Area::Part { name, .. } => format!("({} in {name})", term.word(model)),
            };
            found.push((name, value.number()));
        }
        let cells = match area {
            Area::Everywhere => None,
            Area::Part { cells, .. } => {
                Some(cells.iter().map(|&index| model.board.cell(index)).collect())
            }
        };
        let rule = format!("{}{}", requirement.text, area.suffix());
        BrokenRule { rule, loops: Vec::new(), found, cells, origin: requirement.origin }
    }

    fn message(&self, model: &Model) -> String {
        const MOST_CELLS: usize = 12;
        let mut message = format!("`{}` does not hold", self.rule);
        if !self.loops.is_empty() {
            message += &format!(" for {}", equations(&self.loops));
        }
        if !self.found.is_empty() {
            message += &format!(": the board has {}", equations(&self.found));
        }
        // Any other rule names its cells by its area.
        if let Some(cells) = self.cells.as_ref().filter(|cells| !cells.is_empty())
            && self.origin == Origin::Written
        {
            let names = cells.iter().take(MOST_CELLS).map(|&cell| model.board.name(cell));
            let more = if cells.len() > MOST_CELLS { " …" } else { "" };
            message += &format!("; it is about {}{more}", Vec::from_iter(names).join(" "));
        }
        message
    }
}

impl Violation {
    /// The name that JSON output gives this kind of violation.
    pub fn kind(&self) -> &'static str {
        match self {
            Violation::UnknownType { .. } => "unknown_type",
            Violation::NotFree { terrain: Terrain::Wall, .. } => "wall",
            Violation::NotFree { terrain: Terrain::Barred, .. } => "barred",
            Violation::NotFree { .. } => "off_board",
            Violation::SharedCell { .. } => "shared_cell",
            Violation::OutsideArea { .. } => "only",
            Violation::Added { .. } => "added",
            Violation::Missing { .. } => "missing",
            Violation::Attack { .. } => "attack",
            Violation::Cover { .. } => "cover",
            Violation::Attacks { .. } => "attacks",
            Violation::AttackedBy { .. } => "attacked_by",
            Violation::Constraint(broken) => match broken.origin {
                Origin::Count => "count",
                Origin::Mixed => "mixed",
                Origin::Require | Origin::Written => "require",
                Origin::Clue => "clue",
            },
            Violation::Disconnected { .. } => "connected",
            Violation::Spare { .. } => "minimal",
            Violation::Asymmetric { .. } => "symmetric",
        }
    }

    /// The violation in words, given the model that was checked.
    pub fn message(&self, model: &Model) -> String {
        let cell_name = |cell: Cell| model.board.name(cell);
        let name = |placed: &Placed| model.piece_name(*placed);
        let on = |placed: &Placed| format!("{} on {}", name(placed), cell_name(placed.cell));
        match self {
            Violation::UnknownType { placed } => {
                format!(
                    "the piece on {} is of a type that this model lacks",
                    cell_name(placed.cell)
                )
            }
            Violation::NotFree { placed, terrain } => match terrain {
                Terrain::Wall => format!("{} stands on a wall", on(placed)),
                Terrain::Barred => format!("{} stands on a barred cell", on(placed)),
                Terrain::Outside | Terrain::Free => format!("{} is off the board", on(placed)),
            },
            Violation::SharedCell { first, second } => {
                format!("{} and {} share {}", name(first), name(second), cell_name(first.cell))
            }
            Violation::OutsideArea { placed } => {
                let area = model.type_of(*placed).map(|id| model.area_of(id).suffix());
                format!("{} may stand only{}", on(placed), area.unwrap_or_default())
            }
            Violation::Added { placed } => {
                format!("{} may not be added, since `pieces` does not list its type", on(placed))
            }
            Violation::Missing { placed } => format!("the placed {} is missing", on(placed)),
            Violation::Attack { attacker, target } => {
                format!("{} attacks {}", on(attacker), on(target))
            }
            Violation::Cover { cell, attackers, limits } => {
                let found = counted(*attackers, &None);
                format!("{} is attacked by {found}, and needs {limits}", cell_name(*cell))
            }
            Violation::Attacks { placed, found, limits, of } => {
                format!("{} attacks {}, and must attack {limits}", on(placed), counted(*found, of))
            }
            Violation::AttackedBy { placed, found, limits, of } => {
                format!("{} is attacked by {}, and needs {limits}", on(placed), counted(*found, of))
            }
            Violation::Spare { placed } => format!("the cover still holds without {}", on(placed)),
            Violation::Asymmetric { placed, image, by } => {
                let image = cell_name(*image);
                let name = name(placed);
                format!("`{by}` takes {} to {image}, where there is no {name}", on(placed))
            }
            Violation::Constraint(broken) => broken.message(model),
            Violation::Disconnected { what, parts, cells } => {
                let [one, other] = cells.map(cell_name);
                format!("{what} fall into {parts} parts: nothing joins {one} to {other}")
            }
        }
    }
}

/// `i = 3, a = c2`.
pub fn equations(pairs: &[(String, impl std::fmt::Display)]) -> String {
    Vec::from_iter(pairs.iter().map(|(name, value)| format!("{name} = {value}"))).join(", ")
}

/// `no piece`, `1 enemy piece`, `2 pieces of type rook`.
fn counted(count: usize, of: &Option<String>) -> String {
    let number = if count == 0 { "no".to_string() } else { count.to_string() };
    let noun = if count > 1 { "pieces" } else { "piece" };
    match of.as_deref() {
        None => format!("{number} {noun}"),
        Some("enemies") => format!("{number} enemy {noun}"),
        Some("friends") => format!("{number} friendly {noun}"),
        Some(name) => format!("{number} {noun} of type {name}"),
    }
}
