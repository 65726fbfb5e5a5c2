//! The ILP in good_lp, with a solver that bezzel itself does not use.

use bezzel::good_lp::{Solution, SolverModel, microlp};
use bezzel::{Cell, Formulation, GoodLp, IntegerProgram, Options, check, parse_number};

use crate::{bundled, model, number};

#[test]
fn another_solver_finds_the_optimum_in_the_model_s_own_terms() {
    // Four kings dominate 4x4, and no fewer do.
    let model = model(
        "{board: 4, pieces: [king], non_attacking: none, cover: empty, minimize: king / 2 + 1.25}",
    );
    for formulation in [Formulation::Pairwise, Formulation::Lecture, Formulation::Strong] {
        let mut options = Options::default();
        options.formulation = formulation;
        let GoodLp { variables, direction, objective, constraints, slots, .. } =
            IntegerProgram::new(&model, &options).unwrap().to_good_lp();
        let solution = variables
            .optimise(direction, &objective)
            .using(microlp)
            .with_all(constraints)
            .solve()
            .unwrap();
        assert!((solution.eval(&objective) - 3.25).abs() < 1e-6);
        assert_eq!(
            check(&model, &slots.placement(&solution)).unwrap().value(),
            &parse_number("3.25").unwrap()
        );
    }
}

#[test]
fn a_row_of_one_s_own_binds() {
    // Neither board of four queens has one in a corner.
    let model = bundled("queens", 4);
    let GoodLp { variables, direction, objective, mut constraints, slots, .. } =
        IntegerProgram::new(&model, &Options::default()).unwrap().to_good_lp();
    constraints.push(slots.at("queen", Cell::flat(1, 1)).unwrap().eq(1));
    let solution = variables
        .optimise(direction, objective)
        .using(microlp)
        .with_all(constraints)
        .solve()
        .unwrap();
    let board = check(&model, &slots.placement(&solution)).unwrap();
    assert_eq!(
        (board.value(), board.placement().pieces()[0].cell()),
        (&number(3), Cell::flat(1, 1))
    );
    let filled = slots.iter().filter(|&(_, variable)| solution.value(variable) > 0.5);
    assert!(filled.map(|(placed, _)| placed).eq(board.placement().pieces().iter().copied()));
    assert!(
        slots.at("rook", Cell::flat(1, 1)).is_err() && slots.at("queen", Cell::flat(0, 1)).is_err()
    );
}
