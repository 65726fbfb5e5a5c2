use std::fs;

use super::*;
use crate::ask::certificate::veripb_bounds;
use crate::ask::solve::solve;
use crate::engines::options::{EngineChoice, Options};
use crate::testing::random;
use crate::testing::{brute_force, bundled, model, on_one_thread};

/// The bounds that VeriPB confirms, or else its complaint.
fn checked(
    formula: &Formula,
    claim: &Claim,
    board: Option<&Verified>,
) -> std::result::Result<[Option<i64>; 2], String> {
    let folder = tempfile::tempdir().unwrap();
    let mut proof = Vec::new();
    claim.write(formula, board, &mut proof, &Control::new()).unwrap().unwrap();
    fs::write(folder.path().join("formula.opb"), formula.to_string()).unwrap();
    fs::write(folder.path().join("proof.pbp"), proof).unwrap();
    veripb_bounds(folder.path(), &Control::new()).map_err(|doubt| format!("{doubt:?}"))
}

/// What the search of `engine` makes of the claim of `least`, even where the LP would do.
fn searched(formula: &Formula, least: i64, engine: &'static str) -> Decided {
    let mut prover = Prover::new(formula, &Control::new()).unwrap();
    prover.prices.least = i64::MIN;
    prover
        .rehearse(least, &Options { engine: EngineChoice::Named(engine), ..on_one_thread() })
        .unwrap()
}

const SEARCHES: &[&str] = if cfg!(feature = "sat") { &["lp", "sat"] } else { &["lp"] };

/// Each search proves that `best` is best, and beats any worse board.
fn assert_proved(formula: &Formula, best: Option<&Verified>, about: &str) {
    let cost = best.map(|board| formula.objective.cost(board.values()));
    let least = cost.unwrap_or(formula.objective.beyond());
    for engine in SEARCHES {
        let Decided::Proved(claim) = searched(formula, least, engine) else {
            panic!("{engine} beats the optimum of:\n{about}")
        };
        assert_eq!(checked(formula, &claim, best), Ok([cost, cost]), "by {engine}:\n{about}");
        if cost.is_some() {
            let Decided::Beaten(board) = searched(formula, least + 1, engine) else {
                panic!("{engine} proves too much of:\n{about}")
            };
            assert_eq!(
                formula.objective.cost(crate::check(formula.model, &board).unwrap().values()),
                least
            );
        }
    }
    let finite = |least: i64| Some(least).filter(|&least| least < formula.objective.beyond());
    for claim in [
        Prover::new(formula, &Control::new()).unwrap().by_prices(i64::MAX),
        Claim::trivial(formula),
    ] {
        assert!(claim.least() <= least || cost.is_none(), "{about}");
        assert_eq!(
            checked(formula, &claim, best),
            Ok([finite(claim.least()), cost]),
            "by {}:\n{about}",
            claim.title
        );
    }
}

#[test]
fn veripb_accepts_each_proof_of_the_optimum_of_brute_force() {
    for yaml in random::files(25) {
        let model = &model(&yaml);
        let Some(formula) = &random::formula(model) else { continue };
        let best = brute_force::valid_placements(model)
            .into_iter()
            .min_by_key(|board| formula.objective.cost(board.values()));
        assert_proved(formula, best.as_ref(), &yaml);
    }
}

#[test]
fn veripb_accepts_the_proofs_of_models_that_need_a_search() {
    for (family, seed) in random::draws(4) {
        let yaml = random::yaml_sized(family, seed, 16);
        let model = &model(&yaml);
        let best = solve(model, &on_one_thread()).unwrap().board;
        match Formula::new(model, &Control::new()) {
            Ok(formula) => assert_proved(&formula, best.as_ref(), &yaml),
            // Several objectives with large factors can pass that limit.
            Err(error) => assert!(error.to_string().contains("2^60"), "{error}\n{yaml}"),
        }
    }
}

#[test]
fn symmetries_dominated_types_and_shielded_lines_have_proofs() {
    let blockers = model("board: 5\npieces: {queen: {}, blocker: 2}");
    let sizes = [
        ("queen-domination", 6),
        ("mixed-torus", 4),
        ("mixed", 5),
        ("peaceable-queens", 4),
        ("knight-domination", 6),
    ];
    for model in sizes.map(|(name, size)| bundled(name, &[("n", size)])).iter().chain([&blockers]) {
        let best = solve(model, &on_one_thread()).unwrap().board;
        assert_proved(
            &Formula::new(model, &Control::new()).unwrap(),
            best.as_ref(),
            &model.objective.text,
        );
    }
}

#[test]
fn zero_half_cuts_have_proofs() {
    // The optima are those of OEIS A006075.
    let mut with_cuts = 0;
    for (side, knights) in [(9, 14), (10, 16), (11, 21)] {
        let model = &bundled("knight-domination", &[("n", side)]);
        let formula = &Formula::new(model, &Control::new()).unwrap();
        let Decided::Proved(claim) = searched(formula, knights, "lp") else { panic!("{side}") };
        assert_eq!(checked(formula, &claim, None), Ok([Some(knights), None]));
        let mut proof = Vec::new();
        claim.write(formula, None, &mut proof, &Control::new()).unwrap().unwrap();
        // A cut is the only step that doubles the negation of its own row.
        let proof = String::from_utf8(proof).unwrap();
        let mut steps = proof.lines().zip(proof.lines().skip(1));
        let is_cut =
            |(claim, sum): (&str, &str)| claim.starts_with("pbc") && sum.contains(" 2 * +");
        with_cuts += usize::from(steps.any(is_cut));
    }
    assert!(with_cuts > 0);
}

#[test]
fn a_tiling_proves_what_the_lp_cannot() {
    let model = &bundled("mixed-two-pawns", &[("m", 3), ("n", 8)]);
    let formula = &Formula::new(model, &Control::new()).unwrap();
    let best = solve(model, &on_one_thread()).unwrap().board.unwrap();
    let prover = Prover::new(formula, &Control::new()).unwrap();
    let cost = formula.objective.cost(best.values());
    assert!(prover.prices.least < cost);
    let mut tiling = tiles::Tiling::new(formula, &prover.premises).unwrap();
    let prices = tiling
        .advance(cost, &mut crate::problem::effort::Effort::unlimited(&Control::new()))
        .unwrap();
    let claim = prover.claim(cost, Refutation::Prices(prices), "tiling");
    assert_eq!(checked(formula, &claim, Some(&best)), Ok([Some(cost); 2]));
}

#[test]
fn joined_bands_prove_the_optimum_and_no_more() {
    let chessmen = "pieces: [king, queen, rook, bishop, knight, pawn]\nmixed: true";
    let mut proved = 0;
    for yaml in [
        format!("board: [7, 5]\n{chessmen}"),
        format!("board: {{size: 5, topology: cylinder}}\n{chessmen}"),
        format!("board: {{size: [5, 6], place: {{knight: [b2]}}}}\n{chessmen}"),
        format!("board: {{size: [5, 6], place: {{pawn: [c3]}}}}\n{chessmen}"),
        "board: 6\npieces: [white_pawn, black_pawn, knight]".into(),
        "board: {map: \"......\\n..#...\\n....x.\\n......\\n......\"}\npieces: [king, wazir]\nmaximize: 6 * king + 4 * wazir".into(),
        "board: [3, 3, 4]\npieces: [king, pawn]\nmixed: true".into(),
    ] {
        let model = &model(&yaml);
        let formula = &Formula::new(model, &Control::new()).unwrap();
        let best = solve(model, &on_one_thread()).unwrap().board.unwrap();
        let prover = Prover::new(formula, &Control::new()).unwrap();
        let cost = formula.objective.cost(best.values());
        let join = |least| {
            let mut joining = joined::Joining::new(formula, &prover.premises).unwrap();
            joining.advance(least, &mut crate::problem::effort::Effort::unlimited(&Control::new()))
        };
        assert!(join(cost + 1).is_err(), "{yaml}");
        if let Ok(bands) = join(cost) {
            let claim = prover.claim(cost, Refutation::Bands(bands), "joined bands");
            assert_eq!(checked(formula, &claim, Some(&best)), Ok([Some(cost); 2]), "{yaml}");
            proved += 1;
        }
    }
    assert!(proved >= 5, "{proved}");
}

#[test]
fn the_loss_at_the_border_proves_the_optimum_and_no_more() {
    let mut proved = 0;
    let models = [
        ("[7, 9]", "[wazir]", "empty", "pieces"),
        ("8", "[wazir]", "all", "pieces"),
        ("[6, 8]", "[wazir]", "{cells: empty, min: 2}", "pieces"),
        ("7", "[king]", "{cells: all, min: 3}", "pieces"),
        ("{size: 8, place: {wazir: [a1, d4]}}", "[wazir]", "empty", "pieces"),
        ("{size: [6, 7], place: {wazir: [b2]}}", "[wazir]", "{cells: empty, min: 2}", "pieces"),
        (
            r#"{map: ".......\n#......\n...#...\n.......\n.....x.\n......."}"#,
            "[wazir]",
            "empty",
            "pieces",
        ),
        ("6", "[wazir, king]", "empty", "2 * wazir + 3 * king"),
        ("6", "[knight]", "empty", "pieces"),
    ];
    for (board, pieces, cover, cost) in models {
        let yaml = format!(
            "board: {board}\npieces: {pieces}\ncover: {cover}\nminimize: {cost}\nnon_attacking: none"
        );
        let model = &model(&yaml);
        let formula = &Formula::new(model, &Control::new()).unwrap();
        let best = solve(model, &on_one_thread()).unwrap().board.unwrap();
        let prover = Prover::new(formula, &Control::new()).unwrap();
        let cost = formula.objective.cost(best.values());
        let frame = |least| {
            let mut framing = border::Framing::new(formula, &prover.view).unwrap();
            framing.advance(least, &mut crate::problem::effort::Effort::unlimited(&Control::new()))
        };
        assert!(frame(cost + 1).is_err(), "{yaml}");
        let (least, border) =
            (0..=cost).rev().find_map(|least| Some((least, frame(least).ok()?))).unwrap();
        let claim = prover.claim(least, Refutation::Border(border), "border loss");
        assert_eq!(checked(formula, &claim, Some(&best)), Ok([Some(least), Some(cost)]), "{yaml}");
        proved += usize::from(least == cost);
    }
    assert!(proved >= 4, "{proved}");
}

#[test]
fn the_lp_knows_how_many_riders_a_count_of_attacks_allows() {
    // For queens it is 4n / 3, as in OEIS A260113. Rooks that attack two have twice the rows.
    for (pieces, most) in [
        ("queen: {attacks: {max: 1}}", 9),
        ("rook: {attacks: {max: 2}}", 14),
        ("rook: {attacks: 0}", 7),
    ] {
        for blocking in [true, false] {
            let model = &model(&format!(
                "board: 7\npieces: {{{pieces}}}\nnon_attacking: none\nblocking: {blocking}"
            ));
            let formula = &Formula::new(model, &Control::new()).unwrap();
            let claim = Prover::new(formula, &Control::new()).unwrap().by_prices(-most);
            assert_eq!(checked(formula, &claim, None), Ok([Some(-most), None]), "{pieces}");
        }
    }
}

#[test]
fn the_lp_knows_how_many_pieces_crossing_lines_need() {
    // Yaglom and Yaglom, Challenging Mathematical Problems: n rooks or n bishops cover n by n cells, and no fewer.
    for (piece, side) in [("rook", 12), ("bishop", 12), ("bishop", 13)] {
        let model = &bundled(&format!("{piece}-domination"), &[("n", side)]);
        let formula = &Formula::new(model, &Control::new()).unwrap();
        let claim = Prover::new(formula, &Control::new()).unwrap().by_prices(i64::MAX);
        assert_eq!(checked(formula, &claim, None), Ok([Some(side), None]), "{piece}");
    }
}

#[test]
fn veripb_accepts_the_crossing_lines_of_any_board() {
    let mut lemmas = 0;
    for seed in random::seeds(40) {
        let yaml = &random::cover_along_two_axes(seed);
        let model = &model(yaml);
        let formula = &Formula::new(model, &Control::new()).unwrap();
        // The LP might give a lemma no price, but a proof derives all that stand among its swaps.
        let mut claim = Claim::trivial(formula);
        claim.swaps = crossings::find(formula, &crate::testing::lowered(model));
        lemmas += claim.swaps.len();
        assert_eq!(checked(formula, &claim, None), Ok([Some(claim.least()), None]), "{yaml}");
    }
    assert!(lemmas >= 30, "{lemmas}");
}

#[test]
fn veripb_rejects_a_planted_wrong_bound() {
    let model = &bundled("kings", &[("n", 4)]);
    let formula = &Formula::new(model, &Control::new()).unwrap();
    let prover = Prover::new(formula, &Control::new()).unwrap();
    let claim = |least| prover.claim(least, Refutation::Prices(prover.prices.clone()), "");
    assert_eq!(checked(formula, &claim(-4), None), Ok([Some(-4), None]));
    assert!(checked(formula, &claim(-3), None).unwrap_err().contains("does not confirm"));
}

#[test]
fn a_failed_write_ends_the_proof() {
    let model = &bundled("queens", &[]);
    let formula = &Formula::new(model, &Control::new()).unwrap();
    let claim = Prover::new(formula, &Control::new()).unwrap().by_prices(-8);
    let error = claim.write(formula, None, &mut &mut [0; 500][..], &Control::new()).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}
