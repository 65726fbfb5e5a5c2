//! One plain function for each rule.

use std::collections::{BTreeMap, BTreeSet};

use num_traits::Signed;

use super::position::{Position, wrapped};
use super::violation::{BrokenRule, Violation, among_name};
use crate::model::{
    Among, Area, Cell, Cover, CoverCells, Linear, Model, NonAttacking, Number, PieceId, Placement,
    Relation, Term, Terrain, whole,
};

/// Each piece is alone on a free cell where its type may stand.
pub fn standing(model: &Model, placement: &Placement) -> Vec<Violation> {
    let mut violations = Vec::new();
    for &placed in placement.pieces() {
        let piece = model.piece(placed.piece);
        let terrain = model.board.terrain_at(placed.cell);
        if terrain != Terrain::Free {
            violations.push(Violation::NotFree { placed, terrain });
        } else if !piece.only.contains(model.board.index(placed.cell)) {
            violations.push(Violation::OutsideArea { placed });
        }
        if !piece.addable && model.placed.at(placed.cell) != Some(placed.piece) {
            violations.push(Violation::Added { placed });
        }
    }
    let shared = placement.pieces().windows(2).filter(|pair| pair[0].cell == pair[1].cell);
    violations.extend(shared.map(|pair| Violation::SharedCell { first: pair[0], second: pair[1] }));
    violations
}

/// The pieces that the model places are there.
pub fn placed_pieces(model: &Model, position: &Position) -> impl Iterator<Item = Violation> {
    let placed = model.placed.pieces().iter().copied();
    placed
        .filter(|placed| position.occupant(model.board.index(placed.cell)) != Some(placed.piece))
        .map(|placed| Violation::Missing { placed })
}

/// No forbidden attack is made.
pub fn non_attacking(model: &Model, position: &Position) -> impl Iterator<Item = Violation> {
    position
        .attacks(model)
        .filter(move |(attacker, target)| is_forbidden(model, attacker.piece, target.piece))
        .map(|(attacker, target)| Violation::Attack { attacker, target })
}

pub fn is_forbidden(model: &Model, attacker: PieceId, target: PieceId) -> bool {
    match model.non_attacking {
        _ if model.piece(target).blocker => false,
        NonAttacking::All => true,
        NonAttacking::None => false,
        NonAttacking::Enemies => model.piece(attacker).army != model.piece(target).army,
        NonAttacking::SameType => attacker == target,
    }
}

/// Each cell that needs cover has the right number of attackers.
pub fn cover(model: &Model, position: &Position, cover: Cover) -> impl Iterator<Item = Violation> {
    let cells = model.board.cell_indices();
    cells
        .filter(move |&index| needs_cover(model, cover, position.occupant(index)))
        .filter(move |&index| !cover.limits.allows(position.attackers(index)))
        .map(move |index| Violation::Cover {
            cell: model.board.cell(index),
            attackers: position.attackers(index),
            limits: cover.limits,
        })
}

pub fn needs_cover(model: &Model, cover: Cover, occupant: Option<PieceId>) -> bool {
    occupant.is_none_or(|piece| cover.cells == CoverCells::All && !model.piece(piece).blocker)
}

/// Each map under `symmetric` takes every piece to one of its type.
pub fn symmetric(model: &Model, position: &Position) -> impl Iterator<Item = Violation> {
    model.symmetric.iter().flat_map(move |motion| {
        position.pieces.iter().filter_map(move |&placed| {
            let image = wrapped(model, motion.apply(placed.cell));
            (position.occupant(model.board.index(image)) != Some(placed.piece))
                .then(|| Violation::Asymmetric { placed, image, by: motion.name.clone() })
        })
    })
}

/// Each piece attacks, and is attacked by, as many as its type asks.
pub fn attack_counts(model: &Model, position: &Position) -> Vec<Violation> {
    if model.pieces.iter().all(|piece| piece.attacks.is_empty() && piece.attacked_by.is_empty()) {
        return Vec::new();
    }
    let mut targets: BTreeMap<Cell, Vec<PieceId>> = BTreeMap::new();
    let mut attackers: BTreeMap<Cell, Vec<PieceId>> = BTreeMap::new();
    for (attacker, target) in position.attacks(model) {
        targets.entry(attacker.cell).or_default().push(target.piece);
        attackers.entry(target.cell).or_default().push(attacker.piece);
    }

    let mut violations = Vec::new();
    for &placed in &position.pieces {
        let piece = model.piece(placed.piece);
        let count = |others: &BTreeMap<Cell, Vec<PieceId>>, among: Among| {
            let counts = |&&other: &&PieceId| is_among(model, placed.piece, among, other);
            others.get(&placed.cell).into_iter().flatten().filter(counts).count()
        };
        for &rule in &piece.attacks {
            let found = count(&targets, rule.among);
            if !rule.limits.allows(found) {
                let (limits, of) = (rule.limits, among_name(model, rule.among));
                violations.push(Violation::Attacks { placed, found, limits, of });
            }
        }
        for &rule in &piece.attacked_by {
            let found = count(&attackers, rule.among);
            if !rule.limits.allows(found) {
                let (limits, of) = (rule.limits, among_name(model, rule.among));
                violations.push(Violation::AttackedBy { placed, found, limits, of });
            }
        }
    }
    violations
}

/// Whether a rule of `piece` that looks at the types `among` counts one of the type `other`.
pub fn is_among(model: &Model, piece: PieceId, among: Among, other: PieceId) -> bool {
    match among {
        _ if model.piece(other).blocker => false,
        Among::All => true,
        Among::Type(wanted) => other == wanted,
        Among::Enemies => model.piece(other).army != model.piece(piece).army,
        Among::Friends => model.piece(other).army == model.piece(piece).army,
    }
}

/// Counts, `mixed`, `require` and clues hold.
pub fn constraints(model: &Model, position: &Position) -> Vec<Violation> {
    let mut violations = Vec::new();
    for constraint in &model.constraints {
        let found = term_values(model, position, &constraint.sum, &constraint.area);
        let sum = total(&constraint.sum, &found);
        let holds = match constraint.relation {
            Relation::Less => sum.is_negative(),
            Relation::AtMost => !sum.is_positive(),
            Relation::Equal => !sum.is_negative() && !sum.is_positive(),
            Relation::AtLeast => !sum.is_negative(),
            Relation::Greater => sum.is_positive(),
        };
        if !holds {
            violations.push(Violation::Constraint(BrokenRule::new(model, constraint, found)));
        }
    }
    violations
}

pub fn objectives(model: &Model, position: &Position) -> Vec<Number> {
    let value = |sum: &Linear| total(sum, &term_values(model, position, sum, &Area::Everywhere));
    model.all_objectives().map(|objective| value(&objective.sum)).collect()
}

fn total(sum: &Linear, values: &[Number]) -> Number {
    let products = sum.all_terms().zip(values).map(|((_, factor, _), value)| factor * value);
    products.fold(sum.constant.clone(), |total, product| total + product)
}

/// The value of each of `sum`'s terms within `area`, and within its own.
fn term_values(model: &Model, position: &Position, sum: &Linear, area: &Area) -> Vec<Number> {
    let value = |(term, _, own): (Term, &Number, &Area)| {
        let mut cells = area.cells(&model.board);
        cells.retain(|&index| own.contains(index));
        term_value(model, position, term, &cells)
    };
    sum.all_terms().map(value).collect()
}

fn term_value(model: &Model, position: &Position, term: Term, cells: &[usize]) -> Number {
    let count =
        |wanted: &dyn Fn(usize) -> bool| whole(cells.iter().filter(|&&c| wanted(c)).count());
    let piece_on = |index| position.occupant(index).filter(|&id| !model.piece(id).blocker);
    match term {
        Term::Count(piece) => count(&|index| position.occupant(index) == Some(piece)),
        Term::Pieces => count(&|index| piece_on(index).is_some()),
        Term::Types => {
            whole(cells.iter().filter_map(|&c| piece_on(c)).collect::<BTreeSet<_>>().len())
        }
        Term::Attacked => count(&|index| position.attackers(index) > 0),
        Term::Safe => count(&|c| position.occupant(c).is_none() && position.attackers(c) == 0),
        Term::Weight => {
            let held = cells.iter().filter(|&&index| piece_on(index).is_some());
            held.filter_map(|&index| Some(&model.board.weights.as_ref()?[index])).sum()
        }
    }
}
