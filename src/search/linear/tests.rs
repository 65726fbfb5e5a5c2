//! Whatever a simplex method suggests, bounds, cuts and the search stay true.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use fastrand::Rng;

use super::*;
use crate::kernel::control::Control;
use crate::problem::ilp::Ilp;
use crate::problem::instance::Instance;
use crate::search::cube::{Cube, Walker};
use crate::testing::programs::{Shape, solutions};
use crate::testing::{lowered, model, random};

fn programs() -> impl Iterator<Item = (Rng, Ilp)> {
    let sizes = [3, 10_000, 100_000_000, 1_000_000_000_000];
    random::seeds(100).flat_map(move |seed| {
        let draws = Shape::ALL.into_iter().flat_map(move |shape| sizes.map(|size| (shape, size)));
        draws.map(move |(shape, size)| (Rng::with_seed(seed), shape.draw(size, seed)))
    })
}

/// Mostly of a size that suits the rows, and now and then absurd.
fn wild_multipliers(matrix: &Matrix, dice: &mut Rng) -> Multipliers {
    let multiplier = |row: usize| {
        let by = match dice.u8(..40) {
            0 => [f64::NAN, f64::INFINITY, 1e300, 1e20, -1e20][dice.usize(..5)],
            1..20 => f64::from(dice.i8(-6..=6)) / 4.0,
            _ => 8.0 * (dice.f64() - 0.2) / matrix.sizes[row],
        };
        (row as u32, by)
    };
    (0..matrix.rows.len()).map(multiplier).collect()
}

struct Liar(Rng);

impl Simplex for Liar {
    type Basis = ();

    fn tolerance(&self) -> f64 {
        0.1
    }

    fn first_basis(&self, _: &Matrix) {}

    fn solve(&mut self, _: &(), lp: &Lp, _: &mut Effort) -> Result<((), Suggestion)> {
        let values = lp.matrix.scores.iter().map(|_| self.0.f64()).collect();
        let multipliers = wild_multipliers(lp.matrix, &mut self.0);
        Ok(((), Suggestion { values, multipliers, is_ray: self.0.bool() }))
    }
}

struct Best<'a> {
    ilp: &'a Ilp,
    found: AtomicI64,
}

impl Incumbent for Best<'_> {
    fn to_beat(&self) -> i64 {
        self.found.load(Relaxed)
    }

    fn candidate(&self, ones: &[Variable], _: bool) -> Result<()> {
        self.found.fetch_max(self.ilp.score(ones).unwrap_or(i64::MIN), Relaxed);
        Ok(())
    }
}

#[test]
fn a_simplex_method_that_lies_does_not_change_the_optimum() {
    let control = Control::new();
    for (dice, ilp) in programs() {
        let optimum = solutions(&ilp).map(|(_, score)| score).max().unwrap_or(i64::MIN);
        let mut matrix = Matrix::new(&ilp);
        add_splits(&mut matrix, &ilp);
        let best = Best { ilp: &ilp, found: i64::MIN.into() };
        let leads = vec![false; ilp.variables];
        let effort = &mut Effort::new(!0, &control);
        let mut search =
            BranchAndBound::new((matrix, Liar(dice)), leads, &[], best, effort).unwrap();
        // Each step leaves the search, and comes back by its cubes.
        let mut cubes = vec![Cube::root(&[])];
        while let Some(cube) = cubes.pop() {
            search.enter(&cube, effort).unwrap();
            if effort.within(1, |effort| search.explore(effort)).is_err() {
                cubes.extend(search.shed().into_iter().chain(search.rest()));
            }
            let bounds = cubes.iter().map(|cube| cube.bound);
            assert!(bounds.fold(search.incumbent.to_beat(), i64::max) >= optimum, "{ilp:?}");
        }
        assert_eq!(search.incumbent.found.load(Relaxed), optimum, "{ilp:?}");
    }
}

#[test]
fn no_cut_excludes_a_solution() {
    let mut cuts = 0;
    for (mut dice, ilp) in programs() {
        let mut matrix = Matrix::new(&ilp);
        for _ in 0..5 {
            let values: Vec<f64> = matrix.scores.iter().map(|_| dice.f64()).collect();
            let cut = gomory_cut(&matrix, &wild_multipliers(&matrix, &mut dice), &values);
            cuts += usize::from(cut.is_some());
            if let Some(Cut { terms, limit, .. }) = cut {
                matrix.push(terms, limit);
            }
            let rows = (0..matrix.rows.len()).filter(|_| dice.bool()).collect();
            let Cut { terms, limit, .. } = cuts::half_cut(&matrix, rows, &values);
            matrix.push(terms, limit);
        }
        for (ones, _) in solutions(&ilp) {
            for (terms, &limit) in matrix.rows.iter().zip(&matrix.limits) {
                let total: i64 =
                    terms.iter().filter(|term| ones.contains(&term.0)).map(|term| term.1).sum();
                assert!(total <= limit, "{ilp:?}");
            }
        }
    }
    assert!(cuts > 1_000);
}

/// Counts the solutions that the search comes to.
struct Leaves(AtomicI64);

impl Incumbent for Leaves {
    fn to_beat(&self) -> i64 {
        -1
    }

    fn candidate(&self, _: &[Variable], settled: bool) -> Result<()> {
        self.0.fetch_add(settled.into(), Relaxed);
        Ok(())
    }
}

#[test]
fn lexicographic_reduction_leaves_one_board_of_each_class() {
    // The classes of all sets of cells are OEIS A054247 for a square, and A000616 for the cube of side 2.
    for (board, classes) in [("2", 6), ("3", 102), ("4", 8548), ("[2, 2, 2]", 22)] {
        let control = Control::new();
        let effort = &mut Effort::unlimited(&control);
        let model = model(&format!("board: {board}\npieces: [king]\nnon_attacking: none"));
        let instance = Instance::new(lowered(&model), &control).unwrap();
        let group = instance.group(effort).unwrap();
        let variables = instance.geometry.slot_count();
        let matrix = Matrix::new(&Ilp { variables, ..Ilp::default() });
        let lp = (matrix, Liar(Rng::with_seed(0)));
        let leaves = Leaves(0.into());
        let search = BranchAndBound::new(lp, vec![false; variables], group, leaves, effort);
        let mut search = search.unwrap().with_lexicographic_reduction();
        let mut cubes = vec![Cube::root(&Vec::from_iter(&group[1..]))];
        while let Some(cube) = cubes.pop() {
            search.enter(&cube, effort).unwrap();
            while search.step(effort).unwrap() {
                cubes.extend(search.shed());
            }
        }
        assert_eq!(search.incumbent.0.load(Relaxed), classes, "{board}");
    }
}

#[test]
fn half_of_each_side_of_a_triangle_cuts_it_down_to_one_corner() {
    let mut matrix = Matrix::new(&Ilp { variables: 3, ..Ilp::default() });
    for corner in 0..3 {
        matrix.push(vec![(corner, 1), ((corner + 1) % 3, 1)], 1);
    }
    let cut = gomory_cut(&matrix, &vec![(0, 0.5), (1, -0.5), (2, 0.5)], &[0.5; 3]);
    let expected = Cut { terms: vec![(0, 1), (1, 1), (2, 1)], limit: 1, sources: vec![0, 1, 2] };
    assert_eq!(cut, Some(expected.clone()));
    matrix.scores.fill(1);
    let control = Control::new();
    let cuts = zero_half_cuts(&matrix, 0, &mut Effort::unlimited(&control)).unwrap();
    assert_eq!(cuts, [(expected, true)]);
}
