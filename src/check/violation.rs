//! The ways to break a model, each with its evidence and its words.

use crate::model::{
    Among, Area, AttackCount, Cell, Limits, Model, Number, Origin, Placed, Term, Terrain,
};

/// One way in which a placement breaks its model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Violation {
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
    /// Too few or too many pieces attack a cell that needs cover.
    Cover { cell: Cell, attackers: usize, limits: Limits },
    /// The piece attacks too few or too many others.
    Attacks { placed: Placed, found: usize, rule: AttackCount },
    /// Too few or too many others attack the piece.
    AttackedBy { placed: Placed, found: usize, rule: AttackCount },
    /// `Model::constraints[index]` fails; `found` has the value of each of its terms.
    Constraint { index: usize, found: Vec<Number> },
}

impl Violation {
    /// The name that JSON output gives this kind of violation.
    pub fn kind(&self, model: &Model) -> &'static str {
        match self {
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
            Violation::Constraint { index, .. } => match model.constraints[*index].origin {
                Origin::Count => "count",
                Origin::Mixed => "mixed",
                Origin::Require => "require",
            },
        }
    }

    /// The violation in words.
    pub fn message(&self, model: &Model) -> String {
        let cell_name = |cell: Cell| model.board.name(cell);
        let name = |placed: &Placed| model.piece_name(*placed);
        let on = |placed: &Placed| format!("{} on {}", name(placed), cell_name(placed.cell));
        match self {
            Violation::NotFree { placed, terrain } => match terrain {
                Terrain::Wall => format!("{} stands on a wall", on(placed)),
                Terrain::Barred => format!("{} stands on a barred cell", on(placed)),
                Terrain::Outside | Terrain::Free => format!("{} is off the board", on(placed)),
            },
            Violation::SharedCell { first, second } => {
                format!("{} and {} share {}", name(first), name(second), cell_name(first.cell))
            }
            Violation::OutsideArea { placed } => {
                format!("{} may stand only{}", on(placed), within(&model.piece(placed.piece).only))
            }
            Violation::Added { placed } => {
                format!("{} may not be added, since `pieces` does not list its type", on(placed))
            }
            Violation::Missing { placed } => format!("the placed {} is missing", on(placed)),
            Violation::Attack { attacker, target } => {
                format!("{} attacks {}", on(attacker), on(target))
            }
            Violation::Cover { cell, attackers, limits } => {
                let found = counted(model, *attackers, Among::All);
                format!("{} is attacked by {found}, and needs {limits}", cell_name(*cell))
            }
            Violation::Attacks { placed, found, rule } => {
                let found = counted(model, *found, rule.among);
                format!("{} attacks {found}, and must attack {}", on(placed), rule.limits)
            }
            Violation::AttackedBy { placed, found, rule } => {
                let found = counted(model, *found, rule.among);
                format!("{} is attacked by {found}, and needs {}", on(placed), rule.limits)
            }
            Violation::Constraint { index, found } => broken_constraint(model, *index, found),
        }
    }
}

fn within(area: &Area) -> String {
    match area {
        Area::Everywhere => String::new(),
        Area::Part { name, .. } => format!(" in {name}"),
    }
}

/// `no piece`, `1 enemy piece`, `2 pieces of type rook`.
fn counted(model: &Model, count: usize, among: Among) -> String {
    let number = if count == 0 { "no".to_string() } else { count.to_string() };
    let noun = if count > 1 { "pieces" } else { "piece" };
    match among {
        Among::All => format!("{number} {noun}"),
        Among::Enemies => format!("{number} enemy {noun}"),
        Among::Friends => format!("{number} friendly {noun}"),
        Among::Type(piece) => format!("{number} {noun} of type {}", model.piece(piece).name),
    }
}

fn broken_constraint(model: &Model, index: usize, found: &[Number]) -> String {
    let constraint = &model.constraints[index];
    let term_name = |term: Term| match term {
        Term::Count(piece) => model.piece(piece).name.as_str(),
        Term::Pieces => "pieces",
        Term::Types => "types",
        Term::Attacked => "attacked",
        Term::Safe => "safe",
        Term::Weight => "weight",
    };
    let terms = constraint.sum.terms.iter().zip(found);
    let evidence: Vec<String> =
        terms.map(|((term, _), value)| format!("{} = {value}", term_name(*term))).collect();
    let rule = format!("`{}{}` does not hold", constraint.text, within(&constraint.area));
    if evidence.is_empty() {
        rule
    } else {
        format!("{rule}: the board has {}", evidence.join(", "))
    }
}
