//! Right ILPs, spoilt at random: every verdict and every size of evidence must be that of brute force.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;
use num_traits::Zero;

use super::oracle::{Oracle, float};
use crate::compile::{Compiled, Formulation, compile};
use crate::grade::Blame;
use crate::ilp::Variable;
use crate::milp::{Column, Constraint, Interval, LinearProgram};
use crate::model::{Placement, Sense, whole};
use crate::study::grade::{Grade, GradeVerdict, Grader};
use crate::testing::{self, brute_force, random};

const MOST_PIECES: usize = 11;
const MOST_COLUMNS: usize = 40;
const MUTANTS: usize = 6;

/// With the pieces first.
fn program_of(compiled: &Compiled) -> LinearProgram {
    let (ilp, objective) = (&compiled.ilp, &compiled.objective);
    let column = |variable: Variable| {
        let score =
            ilp.objective.terms.iter().find(|term| term.0 == variable).map_or(0, |term| term.1);
        Column {
            name: compiled.variable_name(variable),
            bounds: Interval::binary(),
            is_integer: true,
            cost: &objective.unit * whole(score),
        }
    };
    let constraints = ilp.rows().enumerate().map(|(place, row)| {
        let row = row.constraint();
        Constraint {
            name: format!("c{place}"),
            terms: row.terms.iter().map(|&(variable, by)| (variable as usize, whole(by))).collect(),
            limits: Interval { lower: row.lower.map(whole), upper: row.upper.map(whole) },
        }
    });
    LinearProgram {
        name: "mutant".into(),
        columns: (0..ilp.variables as Variable).map(column).collect(),
        constraints: constraints.collect(),
        sense: compiled.geometry.model.objective.sense,
        offset: objective.value(ilp.objective.constant),
        doubtful_writer: None,
    }
}

fn mutate(program: &mut LinearProgram, pieces: usize, dice: &mut Rng) {
    let (column, step) =
        (dice.usize(..program.columns.len()), whole(*dice.choice(&[-1, 1, 1, 2]).unwrap()));
    let is_whole = program.columns.iter().all(|column| column.is_integer);
    if program.constraints.is_empty() || dice.u8(..12) == 0 {
        program.constraints.push(Constraint {
            name: "new".into(),
            terms: vec![(column, whole(1))],
            limits: Interval::binary(),
        });
    }
    let place = dice.usize(..program.constraints.len());
    let Constraint { terms, limits, .. } = &mut program.constraints[place];
    let mut add = |column, by| match terms.iter_mut().find(|term| term.0 == column) {
        Some(term) => term.1 += by,
        None => terms.push((column, by)),
    };
    match dice.u8(..14) {
        0 | 1 => drop(program.constraints.remove(place)),
        2 | 3 => add(column, step),
        4 if !terms.is_empty() => drop(terms.remove(dice.usize(..terms.len()))),
        5 => limits.lower.iter_mut().chain(&mut limits.upper).for_each(|end| *end += &step),
        6 => {
            *limits = Interval {
                lower: limits.lower.clone().or(limits.upper.clone()),
                upper: limits.upper.clone().or(limits.lower.clone()),
            }
        }
        7 => program.columns[column].cost += step,
        8 => {
            program.columns[column].bounds.upper = Some(whole(if column < pieces { 0 } else { 3 }))
        }
        9 => {
            program.sense =
                if program.sense == Sense::Maximize { Sense::Minimize } else { Sense::Maximize };
            let costs = program.columns.iter_mut().map(|column| &mut column.cost);
            costs
                .chain([&mut program.offset])
                .filter(|_| step != whole(2))
                .for_each(|cost| *cost = -&*cost);
        }
        10 if is_whole && program.columns.len() > pieces => {
            program.columns.last_mut().unwrap().is_integer = false
        }
        // A slack variable, or one that stands for a sum.
        11.. if is_whole => {
            let (new, is_integer) = (program.columns.len(), dice.bool());
            let bounds = Interval {
                lower: Some(whole(0)),
                upper: (is_integer || dice.bool()).then(|| whole(dice.u8(1..4))),
            };
            terms.push((new, step));
            limits.lower = limits.upper.clone().filter(|_| dice.bool()).or(limits.lower.take());
            let cost = whole(if dice.u8(..4) == 0 { dice.i8(-1..=1) } else { 0 });
            program.columns.push(Column {
                name: format!("slack{}", "s".repeat(new)),
                bounds,
                is_integer,
                cost,
            });
            let other = dice.usize(..program.constraints.len());
            (other != place && dice.bool())
                .then(|| program.constraints[other].terms.push((new, whole(dice.i8(-2..=2)))));
        }
        _ => program.offset += step,
    }
    program
        .constraints
        .iter_mut()
        .for_each(|constraint| constraint.terms.retain(|term| !term.1.is_zero()));
}

/// The members exclude `ones`, and no fewer constraints do.
fn assert_is_smallest(
    grade: &Grade,
    (ones, pieces): (&[usize], usize),
    blame: &Blame,
    context: &str,
) {
    let excludes = |constraints: Vec<usize>| {
        let mut program = grade.program.clone();
        program.columns.truncate(grade.size.0);
        let mut oracle = Oracle::new(&program, constraints);
        (0..pieces).for_each(|column| {
            oracle.domains[column] = if ones.contains(&column) { (1.0, 1.0) } else { (0.0, 0.0) }
        });
        oracle.allowed(0).is_empty()
    };
    let count = grade.program.constraints.len();
    if grade.size.0 - pieces <= 8 && grade.program.columns.len() == grade.size.0 {
        assert!(blame.is_smallest && excludes(blame.members.clone()), "{context}");
        let fewer = blame.members.len() - 1;
        assert!(fewer > 2 || !(0..count).combinations(fewer).any(excludes), "{context}");
    }
}

#[test]
fn every_verdict_is_that_of_brute_force() {
    let mut verdicts = BTreeMap::<&str, usize>::new();
    for (family, seed) in random::draws(40) {
        let (yaml, options) = (random::yaml(family, seed), &testing::on_one_thread());
        let Ok(grader) = Grader::new(&testing::model(&yaml)) else { continue };
        let formulation = Formulation::ALL[seed as usize % 3];
        let Ok(compiled) = compile(&grader.model, formulation, &options.control) else { continue };
        let (pieces, right) = (compiled.geometry.slot_count(), program_of(&compiled));
        let factors =
            right.constraints.iter().flat_map(|constraint| &constraint.terms).map(|term| &term.1);
        let is_exact_in_floats = factors
            .chain(right.columns.iter().map(|column| &column.cost))
            .all(|by| float(by).abs() < 1e5);
        if !(1..=MOST_PIECES).contains(&pieces)
            || right.columns.len() > MOST_COLUMNS
            || !is_exact_in_floats
        {
            continue;
        }
        let ones = |board: &Placement| {
            Vec::from_iter(
                compiled.geometry.slots_of(board).unwrap().into_iter().map(|slot| slot as usize),
            )
        };
        let valid = brute_force::valid_placements(&grader.model);
        let gain = |board: &crate::Verified| float(&(board.value() * right.sign()));
        let valid: BTreeMap<Vec<usize>, f64> =
            valid.iter().map(|board| (ones(board.placement()), gain(board))).collect();
        let best = valid.values().copied().fold(f64::NEG_INFINITY, f64::max);

        let dice = &mut Rng::with_seed(seed);
        for _ in 0..MUTANTS {
            let mut program = right.clone();
            (0..dice.u8(1..4)).for_each(|_| mutate(&mut program, pieces, dice));
            let written =
                program.constraints.iter().map(|constraint| program.written(constraint)).join("\n");
            let context = format!("{family:?} {seed}\n{yaml}\n{written}\n{:?}", program.columns);
            let grade = grader
                .grade(&program, options)
                .unwrap_or_else(|error| panic!("{error}\n{context}"));

            let allowed = Oracle::new(&program, 0..program.constraints.len()).allowed(pieces);
            let offset = float(&(&program.offset * program.sign()));
            let invalid = allowed.keys().filter(|board| !valid.contains_key(*board));
            let excluded = valid.keys().filter(|board| !allowed.contains_key(*board));
            let misvalued = valid.iter().filter(|(board, gain)| {
                allowed.get(*board).is_some_and(|own| (own + offset - **gain).abs() > 1e-6)
            });
            let sets: [Vec<&Vec<usize>>; 3] =
                [invalid.collect(), excluded.collect(), misvalued.map(|entry| entry.0).collect()];
            let found = [
                grade.allows_invalid().map(|found| ones(found.0)),
                grade.excludes_valid().map(|found| ones(found.0.placement())),
                grade.objective_differs().map(|found| ones(found.placement())),
            ];
            for (set, found) in sets.iter().zip(&found) {
                assert_eq!(
                    found.as_ref().map(Vec::len),
                    set.iter().map(|board| board.len()).min(),
                    "{grade}\n{context}"
                );
                assert!(found.iter().all(|found| set.contains(&found)), "{grade}\n{context}");
            }
            let keeps_optimum = valid.is_empty()
                || valid.iter().any(|(board, &gain)| gain == best && allowed.contains_key(board));
            let expected = match sets.map(|set| set.is_empty()) {
                [true, true, true] => GradeVerdict::Exact,
                [true, false, true] if keeps_optimum => GradeVerdict::OptimumOnly,
                _ => GradeVerdict::Wrong,
            };
            assert_eq!(
                (grade.verdict, grade.excludes_optimum().is_none()),
                (expected, keeps_optimum),
                "{grade}\n{context}"
            );
            if let Some((board, blame)) = &grade.evidence.excluded {
                assert_is_smallest(&grade, (&ones(board.placement()), pieces), blame, &context);
            }
            let needed = (0..program.constraints.len())
                .filter(|place| !grade.strength.redundant.constraints.contains(place));
            assert_eq!(
                Oracle::new(&program, needed).allowed(pieces).len(),
                allowed.len(),
                "{grade}\n{context}"
            );
            *verdicts.entry(expected.name()).or_default() += 1;
        }
    }
    assert!(verdicts.len() == 3 && verdicts.values().all(|&count| count >= 10), "{verdicts:?}");
}
