use std::num::NonZeroUsize;

use itertools::Itertools;
use num_traits::Zero;

use super::*;
use crate::engines::options::EngineChoice as Engine;
use crate::kernel::model::whole;
use crate::kernel::rules::Rule;
use crate::problem::ilp::Comparison;
use crate::testing::lowered;
use crate::testing::random::{self, Family};
use crate::testing::sense_of;
use crate::testing::{self, brute_force};

fn options(formulation: Formulation) -> Options {
    Options {
        formulation,
        engine: Engine::Highs,
        threads: Some(NonZeroUsize::MIN),
        ..Options::default()
    }
}

/// Adds up `certificate` as a reader would, in the model's terms.
fn assert_adds_up(compiled: &Compiled, certificate: &Certificate, context: &str) {
    let sense = sense_of(compiled);
    let is_gain = |value: &Number| sense.prefers(value, &Number::zero());
    let mut left = vec![Number::zero(); compiled.ilp.variables];
    let mut right = certificate.constant.clone();
    for ((family, place), by) in &certificate.rows {
        let row = compiled.ilp.families[*family].rows().nth(*place).unwrap();
        let forbidden = if is_gain(by) { Comparison::AtLeast } else { Comparison::AtMost };
        assert_ne!(row.comparison(), forbidden, "{context}");
        for &(variable, factor) in row.terms {
            left[variable as usize] += by * whole(factor);
        }
        right += by * whole(row.limit());
    }
    for (variable, by) in &certificate.bounds {
        assert!(is_gain(by), "{context}");
        left[*variable as usize] += by;
        right += by;
    }
    for &(variable, factor) in &compiled.ilp.objective.terms {
        left[variable as usize] -= &compiled.objective().unit * whole(factor);
    }
    assert!(!left.iter().any(|surplus| is_gain(&-surplus)), "{context}");
    assert_eq!(right, certificate.total, "{context}");
}

#[test]
fn bounds_and_proofs_agree_with_brute_force() {
    let mut proofs = 0;
    for (family, seed) in random::draws(12) {
        let yaml = random::yaml(family, seed);
        let model = testing::model(&yaml);
        let formulation = Formulation::ALL[seed as usize % 3];
        let explanation = explain(&model, &options(formulation), seed % 8 == 0).unwrap();
        let optimum = brute_force::optimum(&model);
        assert!(explanation.is_complete(), "{yaml}");
        assert_eq!(explanation.solution.value(), optimum.as_ref(), "{yaml}");
        assert_eq!(explanation.reason.is_some(), optimum.is_none(), "{yaml}");
        let Some(optimum) = optimum else { continue };
        assert!(
            !model.objective.sense.prefers(&optimum, explanation.lp.bound().unwrap()),
            "{yaml}"
        );
        let is_tight = explanation.gap().unwrap() < explanation.compiled.objective().unit.abs();
        assert_eq!(
            explanation.certificate.is_some() || explanation.given.is_some(),
            is_tight,
            "{yaml}"
        );
        if let Some(certificate) = &explanation.certificate {
            assert_adds_up(&explanation.compiled, certificate, &yaml);
            proofs += 1;
        }
    }
    assert!(proofs > 0);
}

#[test]
fn any_multipliers_give_a_true_bound() {
    let mut dice = fastrand::Rng::with_seed(1);
    for seed in random::seeds(12) {
        let yaml = random::yaml(Family::Whole, seed);
        let model = testing::model(&yaml);
        let compiled =
            compile(lowered(&model), Formulation::Lecture, &Options::default().control).unwrap();
        let duals: Vec<f64> = compiled.ilp.rows().map(|_| dice.f64() - 0.5).collect();
        let certificate = Certificate::rounded(&compiled, &duals, 7);
        assert_adds_up(&compiled, &certificate, &yaml);
        let beats = |optimum: Number| model.objective.sense.prefers(&optimum, &certificate.total);
        assert!(!brute_force::optimum(&model).is_some_and(beats), "{yaml}");
    }
}

#[test]
fn a_fractional_bound_is_rounded_down() {
    // Wazirs on a ring of five cells conflict in an odd cycle, so each may be a half.
    let model = testing::model("board: {size: [1, 5], topology: cylinder}\npieces: [wazir]");
    let explanation = explain(&model, &options(Formulation::Pairwise), false).unwrap();
    let certificate = explanation.certificate.unwrap();
    assert_eq!(certificate.total, whole(5) / whole(2));
    assert_eq!(
        certificate.rows.iter().map(|(_, by)| by * whole(2)).collect::<Vec<_>>(),
        vec![whole(1); 5]
    );
}

#[test]
fn trees_and_cuts_lose_no_board() {
    let mut branches = 0;
    for (family, seed) in random::draws(10) {
        let yaml = random::yaml(family, seed);
        let model = testing::model(&yaml);
        let options = &options(Formulation::ALL[seed as usize % 2]);
        let explanation = explain(&model, options, false)
            .unwrap()
            .with_tree(options)
            .unwrap()
            .with_cuts(options)
            .unwrap();
        let Explanation { compiled, tree: Some(tree), cuts: Some(cuts), .. } = &explanation else {
            panic!("{yaml}")
        };
        let beats = |value: &Number, bound: &Number| model.objective.sense.prefers(value, bound);
        for board in brute_force::valid_placements(&model) {
            let slots = compiled.geometry.slots_of(board.placement()).unwrap();
            let is_known = |variable| (variable as usize) < compiled.geometry.slot_count();
            let holds_it = |node: &&tree::Node| {
                node.fixed
                    .iter()
                    .all(|&(slot, is_set)| is_known(slot) && slots.contains(&slot) == is_set)
            };
            for node in tree
                .0
                .iter()
                .filter(holds_it)
                .filter(|node| !matches!(node.outcome, tree::Fate::Open))
            {
                assert!(
                    node.lp.bound().is_some_and(|bound| !beats(board.value(), bound)),
                    "{yaml}"
                );
            }
            for round in &cuts.rounds {
                assert!(
                    round.lp.bound().is_some_and(|bound| !beats(board.value(), bound)),
                    "{yaml}"
                );
                let shared = |clique: &crate::Placement| {
                    clique
                        .pieces()
                        .iter()
                        .filter(|one| board.placement().pieces().contains(one))
                        .count()
                };
                assert!(
                    round.cliques.iter().all(|(clique, total)| shared(clique) <= 1 && *total > 1.0),
                    "{yaml}"
                );
            }
        }
        if tree.is_closed() {
            assert_eq!(
                tree.best().map(|best| best.1.value()),
                brute_force::optimum(&model).as_ref(),
                "{yaml}"
            );
        }
        branches += tree.0.len() / 2;
    }
    assert!(branches > 20, "{branches}");
}

#[test]
fn each_infeasible_model_has_a_reason_that_holds() {
    let mut sorts = [0, 0];
    let with_demands = random::files(40)
        .chain(["board: 3\npieces: {queen: 3}", "board: 2\npieces: {rook: 3}"].map(String::from));
    for yaml in with_demands {
        let model = testing::model(&yaml);
        if brute_force::optimum(&model).is_some() {
            continue;
        }
        let Explanation { compiled, reason, .. } =
            explain(&model, &options(Formulation::Pairwise), false).unwrap();
        match reason.unwrap() {
            Reason::Rows(sum) => {
                let mut left = vec![Number::zero(); compiled.ilp.variables];
                let mut right = Number::zero();
                for ((family, place), by) in &sum.rows {
                    let row = compiled.ilp.families[*family].row(*place);
                    assert_ne!(
                        row.comparison(),
                        if by.is_positive() { Comparison::AtLeast } else { Comparison::AtMost },
                        "{yaml}"
                    );
                    for &(variable, factor) in row.terms {
                        left[variable as usize] += by * whole(factor);
                    }
                    right += by * whole(row.limit());
                }
                for (variable, by) in &sum.bounds {
                    assert!(by.is_positive(), "{yaml}");
                    left[*variable as usize] = &left[*variable as usize] + by;
                    right += by;
                }
                assert!(
                    !left.iter().any(Signed::is_negative)
                        && right.is_negative()
                        && right == sum.total,
                    "{yaml}"
                );
                sorts[0] += 1;
            }
            Reason::Rules(clash) => {
                let all = Vec::from_iter(model.rules.iter().flat_map(Rule::key_by_key));
                let is_infeasible = |kept: Vec<&Rule>| {
                    let rest = rules::with_only(&model, kept.into_iter().cloned().collect());
                    brute_force::optimum(&rest).is_none()
                };
                assert!(clash.is_smallest && is_infeasible(clash.rules.iter().collect()), "{yaml}");
                assert!(
                    !all.iter().combinations(clash.rules.len() - 1).any(is_infeasible),
                    "{yaml}"
                );
                sorts[1] += 1;
            }
        }
    }
    assert!(sorts.iter().all(|&count| count > 1), "{sorts:?}");
}

#[test]
fn a_total_that_the_model_sets_is_no_part_of_a_proof() {
    let explained =
        |yaml: &str| explain(&testing::model(yaml), &options(Formulation::Lecture), false).unwrap();
    // Each of 5 by 5 kings on a torus lies in four blocks, so the blocks allow 25 / 4.
    let kings = explained("board: {size: 5, topology: torus}\npieces: {king: 5}");
    assert_eq!(kings.given.as_ref().unwrap().rest.bound(), Some(&(whole(25) / whole(4))));
    assert!(!kings.has_proof_by_rows());

    for yaml in
        ["board: 5\npieces: {bishop: 8}", "board: 4\npieces: [rook]\nrequire: [pieces <= 4]"]
    {
        let Explanation { compiled, given, certificate, .. } = explained(yaml);
        assert!(
            given.is_some()
                && certificate
                    .unwrap()
                    .rows
                    .iter()
                    .all(|((family, _), _)| !compiled.kinds[*family].is_constraint())
        );
    }
    assert!(explained("board: 4\npieces: {rook: {max: 5}}").given.is_none());
}
