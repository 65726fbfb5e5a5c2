//! Small random ILPs with near-equal large factors, and their solutions by brute force.

use fastrand::Rng;

use crate::problem::ilp::{Comparison, Family, Ilp, Row, Sum, Variable};

/// Where the large factors are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One row, which is the objective too.
    SubsetSum,
    /// Several rows of any kind, with a small objective.
    Rows,
    /// One in each row, among factors of 1 and -1.
    Lone,
    /// The objective, over rows that pack and cover.
    Objective,
}

impl Shape {
    pub const ALL: [Shape; 4] = [Shape::SubsetSum, Shape::Rows, Shape::Lone, Shape::Objective];

    /// An ILP whose large factors are within 10 of `size`, and no larger.
    pub fn draw(self, size: i64, seed: u64) -> Ilp {
        let dice = &mut Rng::with_seed(seed);
        let variables: Variable = if self == Shape::SubsetSum { 9 } else { 12 };
        let large = |dice: &mut Rng| size - dice.i64(0..=10.min(size - 1));
        let sum = |dice: &mut Rng, percent: u8, factor: &dyn Fn(&mut Rng) -> i64| {
            let term = |variable| (dice.u8(..100) < percent).then(|| (variable, factor(dice)));
            Sum { terms: (0..variables).filter_map(term).collect(), constant: 0 }
        };
        let objective = match self {
            Shape::SubsetSum => sum(dice, 100, &large),
            Shape::Objective => sum(dice, 100, &large) * if dice.bool() { 1 } else { -1 },
            Shape::Rows | Shape::Lone => sum(dice, 100, &|dice| dice.i64(1..=9)),
        };

        let sample: Vec<bool> = (0..variables).map(|_| dice.u8(..3) == 0).collect();
        let mut family = Family::new("random");
        for _ in 0..[1, 3, 8, 14][self as usize] {
            let kinds =
                [Comparison::AtMost, Comparison::AtMost, Comparison::AtLeast, Comparison::Equal];
            let (mut row, comparison) = match self {
                Shape::SubsetSum => (objective.clone(), Comparison::AtMost),
                Shape::Rows => (sum(dice, 70, &large), kinds[dice.usize(..4)]),
                Shape::Lone => {
                    (sum(dice, 50, &|dice| [1, 1, -1][dice.usize(..3)]), kinds[dice.usize(..3)])
                }
                Shape::Objective => {
                    (sum(dice, 30, &|_| 1), kinds[if objective.extremes().1 > 0 { 0 } else { 2 }])
                }
            };
            if self == Shape::Lone && !row.terms.is_empty() {
                let place = dice.usize(..row.terms.len());
                row.terms[place].1 *= large(dice);
            }
            let limit = match (self, comparison) {
                (Shape::Objective, _) => 1,
                (_, Comparison::Equal) => row.value(&sample),
                _ => row.value(&sample) + dice.i64(-1..=1),
            };
            family.push(Row::new(&row.terms, comparison, limit));
        }
        Ilp { variables: variables as usize, objective, families: vec![family] }
    }
}

/// Each solution, as the variables that are 1, with its score.
pub fn solutions(ilp: &Ilp) -> impl Iterator<Item = (Vec<Variable>, i64)> {
    (0..1_u32 << ilp.variables).filter_map(move |set| {
        let total = |terms: &[(Variable, i64)]| -> i64 {
            terms.iter().map(|&(variable, by)| by * i64::from(set >> variable & 1)).sum()
        };
        let ones = || (0..u32::BITS).filter(|variable| set >> variable & 1 == 1).collect();
        let holds = ilp.rows().all(|row| row.span.contains(total(row.terms)));
        holds.then(|| (ones(), ilp.objective.constant + total(&ilp.objective.terms)))
    })
}
