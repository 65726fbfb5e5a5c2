use super::{Compiled, Formulation, compile};
use crate::engines::options::Options;
use crate::kernel::check::check;
use crate::kernel::control::Control;
use crate::kernel::model::Placement;
use crate::problem::geometry::{Geometry, Slot};
use crate::problem::ilp::Sum;
use crate::testing::lowered;
use crate::testing::random;
use crate::testing::{brute_force, bundled, model};

const FORMULATIONS: [Formulation; 3] =
    [Formulation::Pairwise, Formulation::Lecture, Formulation::Strong];

/// `board` with one slot emptied or filled.
fn toggled(geometry: &Geometry, board: &Placement, slot: Slot) -> Placement {
    let mut slots = geometry.slots_of(board).unwrap();
    let was_filled = slots.contains(&slot);
    slots.retain(|&other| geometry.cell_of(other) != geometry.cell_of(slot));
    geometry.placement(slots.into_iter().chain((!was_filled).then_some(slot)))
}

/// Every variable's value on `board`.
fn values(compiled: &Compiled, board: &Placement) -> Vec<bool> {
    let mut values = vec![false; compiled.geometry.slot_count()];
    for &slot in &compiled.geometry.slots_of(board).unwrap() {
        values[slot as usize] = true;
    }
    for auxiliary in &compiled.auxiliaries {
        let is_set = |signal: &Sum| signal.value(&values) > 0;
        let (least, signals) = auxiliary.gate.threshold();
        values.push(signals.iter().filter(|signal| is_set(signal)).count() >= least);
    }
    values
}

#[test]
fn the_rows_accept_what_the_checker_accepts_and_score_it_alike() {
    let drawn = random::files(100);
    let few_among_blockers = ["rook: 1", "bishop: 2", "rook: {max: 2}", "queen: 1"].map(|pieces| {
        format!(
            "board: [2, 4]\npieces: {{{pieces}, blocker: {{}}}}\nnon_attacking: none\ncover: empty"
        )
    });
    for yaml in drawn.chain(few_among_blockers) {
        let model = model(&yaml);
        let geometry = Geometry::new(lowered(&model));
        let valid = brute_force::valid_placements(&model);
        let sample =
            valid.iter().step_by(valid.len() / 40 + 1).map(|board| board.placement().clone());
        let mut boards: Vec<Placement> = sample.chain([Placement::default()]).collect();
        for board in boards.clone() {
            boards.extend(
                (0..geometry.slot_count() as Slot).map(|slot| toggled(&geometry, &board, slot)),
            );
        }
        for formulation in FORMULATIONS {
            let compiled = compile(lowered(&model), formulation, &Control::new()).unwrap();
            for board in &boards {
                let values = values(&compiled, board);
                let total = |terms: &[(u32, i64)]| {
                    terms.iter().map(|t| t.1 * i64::from(values[t.0 as usize])).sum()
                };
                let holds = compiled.ilp.rows().all(|row| row.span.contains(total(row.terms)));
                let value = holds
                    .then(|| compiled.objective().value(compiled.ilp.objective.value(&values)));
                let expected = check(&model, board).ok().map(|board| board.value().clone());
                assert_eq!(value, expected, "{formulation:?} on {board:?} of\n{yaml}");
            }
        }
    }
}

fn lp_bound(name: &str, formulation: Formulation) -> f64 {
    let model = bundled(name, &[("n", 8)]);
    let compiled = compile(lowered(&model), formulation, &Control::new()).unwrap();
    let lp = crate::ask::relaxation::Lp::of(&compiled, &Options::default()).unwrap();
    let crate::ask::relaxation::Lp::Solved { optimum, .. } = lp else { panic!("{lp:?}") };
    optimum.score
}

#[test]
fn lp_bounds_are_the_known_ones() {
    // The last is the bound of all 1790 maximal cliques of rooks, knights and pawns, found with NetworkX.
    let cases = [
        ("queens", Formulation::Pairwise, 32.0),
        ("queens", Formulation::Lecture, 8.0),
        ("kings", Formulation::Lecture, 16.0),
        ("mixed", Formulation::Strong, 36.5),
    ];
    for (name, formulation, expected) in cases {
        let bound = lp_bound(name, formulation);
        assert!((bound - expected).abs() < 0.01, "{name} in {formulation:?} has the bound {bound}");
    }
}

#[test]
fn the_lecture_has_a_row_for_each_line_block_and_pair() {
    // 8 + 8 ranks and files; 13 + 13 diagonals of two cells or more; 7 * 7 blocks; 4 * 6 * 7 knight moves.
    let cases = [
        ("rooks", "line", 16),
        ("queens", "line", 42),
        ("kings", "block", 49),
        ("knights", "pair", 168),
    ];
    for (name, family, rows) in cases {
        let model = bundled(name, &[("n", 8)]);
        let ilp = compile(lowered(&model), Formulation::Lecture, &Control::new()).unwrap().ilp;
        let families: Vec<_> =
            ilp.families.iter().map(|f| (f.name.as_str(), f.rows().len())).collect();
        assert_eq!(families, [(family, rows)], "{name}");
    }
}
