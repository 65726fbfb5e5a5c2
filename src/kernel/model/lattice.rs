//! The rotations and reflections of each lattice.

use serde::{Deserialize, Serialize};

use super::{Cell, Lattice, Step};

/// A rotation or reflection about a cell, as a matrix that acts on (rows, columns, layers).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Isometry([[i32; 3]; 3]);

/// A map of the board that `symmetric` names: a rotation or reflection, and then a translation.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Motion {
    /// Such as `half_turn` or `shift [1, 2]`.
    #[serde(skip)]
    pub name: String,
    pub isometry: Isometry,
    pub translation: Step,
}

impl Motion {
    /// Where `cell` goes, before any edges are joined.
    pub fn apply(&self, Cell { layer, row, column }: Cell) -> Cell {
        let turned = self.isometry.apply(Step { layers: layer, rows: row, columns: column });
        Cell { layer: turned.layers, row: turned.rows, column: turned.columns }
            .plus(self.translation)
    }
}

impl Isometry {
    pub const IDENTITY: Isometry = Isometry([[1, 0, 0], [0, 1, 0], [0, 0, 1]]);
    pub const TRANSPOSE: Isometry = Isometry([[0, 1, 0], [1, 0, 0], [0, 0, 1]]);
    pub const QUARTER_TURN: Isometry = Isometry([[0, 1, 0], [-1, 0, 0], [0, 0, 1]]);
    pub const SIXTH_TURN: Isometry = Isometry([[0, 1, 0], [-1, 1, 0], [0, 0, 1]]);
    pub const CYCLE_AXES: Isometry = Isometry([[0, 1, 0], [0, 0, 1], [1, 0, 0]]);

    pub fn apply(self, step: Step) -> Step {
        let [rows, columns, layers] =
            self.0.map(|[a, b, c]| a * step.rows + b * step.columns + c * step.layers);
        Step { layers, rows, columns }
    }

    /// Whether it turns a left hand into a right one.
    pub fn is_reflection(self) -> bool {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.0;
        a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g) < 0
    }

    /// `self`, and after it `next`.
    pub fn then(self, next: Isometry) -> Isometry {
        let row_times_self = |row: [i32; 3]| {
            [0, 1, 2].map(|column| (0..3).map(|k| row[k] * self.0[k][column]).sum())
        };
        Isometry(next.0.map(row_times_self))
    }
}

impl Lattice {
    /// The 8, 12 or 48 rotations and reflections, the identity first.
    pub fn isometries(self) -> Vec<Isometry> {
        let generators: &[Isometry] = match self {
            Lattice::Square => &[Isometry::QUARTER_TURN, Isometry::TRANSPOSE],
            Lattice::Hex => &[Isometry::SIXTH_TURN, Isometry::TRANSPOSE],
            Lattice::Cube => &[Isometry::QUARTER_TURN, Isometry::TRANSPOSE, Isometry::CYCLE_AXES],
        };
        let mut group = vec![Isometry::IDENTITY];
        let mut done = 0;
        while let Some(&known) = group.get(done) {
            for product in generators.iter().map(|&generator| known.then(generator)) {
                if !group.contains(&product) {
                    group.push(product);
                }
            }
            done += 1;
        }
        group
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn half_of_each_group_are_reflections() {
        for (lattice, order) in [(Lattice::Square, 8), (Lattice::Hex, 12), (Lattice::Cube, 48)] {
            let group = lattice.isometries();
            assert_eq!((group.len(), group[0]), (order, Isometry::IDENTITY));
            assert_eq!(group.iter().filter(|map| map.is_reflection()).count(), order / 2);
        }
    }

    #[test]
    fn a_hexagon_has_six_neighbours() {
        let images = Lattice::Hex.isometries().into_iter().map(|map| map.apply(Step::flat(0, 1)));
        let forward = [Step::flat(0, 1), Step::flat(1, 0), Step::flat(1, 1)];
        let neighbours: BTreeSet<Step> = forward.iter().flat_map(|&step| [step, -step]).collect();
        assert_eq!(images.collect::<BTreeSet<Step>>(), neighbours);
    }
}
