use std::num::NonZeroUsize;

use num_traits::Zero;

use super::*;
use crate::ilp::Comparison;
use crate::model::whole;
use crate::options::EngineChoice as Engine;
use crate::testing::random::{self, Family};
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
    let sense = compiled.geometry.model.objective.sense;
    let is_gain = |value: &Number| sense.prefers(value, &Number::zero());
    let mut left = vec![Number::zero(); compiled.ilp.variables];
    let mut right = certificate.constant.clone();
    for ((family, place), by) in &certificate.rows {
        let row = compiled.ilp.families[*family].rows().nth(*place).unwrap();
        let forbidden = if is_gain(by) { Comparison::AtLeast } else { Comparison::AtMost };
        assert_ne!(row.comparison, forbidden, "{context}");
        row.terms
            .iter()
            .for_each(|&(variable, factor)| left[variable as usize] += by * whole(factor));
        right += by * whole(row.limit);
    }
    for (variable, by) in &certificate.bounds {
        assert!(is_gain(by), "{context}");
        left[*variable as usize] += by;
        right += by;
    }
    for &(variable, factor) in &compiled.ilp.objective.terms {
        left[variable as usize] -= &compiled.objective.unit * whole(factor);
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
        let Some(optimum) = optimum else { continue };
        assert!(
            !model.objective.sense.prefers(&optimum, explanation.lp.bound().unwrap()),
            "{yaml}"
        );
        let is_tight = explanation.gap().unwrap() < explanation.compiled.objective.unit.abs();
        assert_eq!(explanation.certificate.is_some(), is_tight, "{yaml}");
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
        let compiled = compile(&model, Formulation::Lecture, &Options::default().control).unwrap();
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
