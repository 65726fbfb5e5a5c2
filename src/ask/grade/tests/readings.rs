//! Right and spoilt ILPs whose authors number cells and types in their own ways: every verdict must
//! be the best that brute force gives under any reading.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;

use super::mutations::{MOST_COLUMNS, MOST_PIECES, mutate, program_of};
use super::oracle::{Oracle, Truth, float};
use crate::ask::grade::{GradeVerdict, Grader};
use crate::kernel::model::{Board, Cell, Lattice, PieceId, Placed, Placement, whole};
use crate::problem::compile::{Compiled, Formulation, compile};
use crate::problem::geometry::Slot;
use crate::problem::lower;
use crate::read::ilp_file::{Column, Interval, LinearProgram};
use crate::testing::{self, brute_force, random};

const ATTEMPTS: usize = 6;

/// How an author numbers cells and types.
#[derive(Clone, Debug)]
struct Habit {
    is_from_top: bool,
    is_transposed: bool,
    types: Vec<PieceId>,
}

impl Habit {
    fn all(types: &[PieceId]) -> Vec<Habit> {
        let mut habits = Vec::new();
        for types in types.iter().copied().permutations(types.len()) {
            for is_from_top in [false, true] {
                for is_transposed in [false, true] {
                    habits.push(Habit { is_from_top, is_transposed, types: types.clone() });
                }
            }
        }
        habits
    }

    /// The type's number and the cell's two, all from 0.
    fn numbers(&self, placed: Placed, board: &Board) -> [i32; 3] {
        let kind = self.types.iter().position(|&id| id == placed.piece).unwrap() as i32;
        let Cell { row, column, .. } = placed.cell;
        let row = if self.is_from_top { board.rows - row } else { row - 1 };
        if self.is_transposed { [kind, column - 1, row] } else { [kind, row, column - 1] }
    }

    /// The inverse of [`Habit::numbers`].
    fn piece(&self, [kind, first, second]: [i32; 3], board: &Board) -> Placed {
        let (row, column) = if self.is_transposed { (second, first) } else { (first, second) };
        let row = if self.is_from_top { board.rows - row } else { row + 1 };
        Placed::new(Cell::flat(row, column + 1), self.types[kind as usize])
    }
}

/// Renames the pieces of `program` by `habit`, and adds variables that are fixed at 0 for the rest
/// of the grid. Returns the numbers of each of the first columns.
fn rename(
    program: &mut LinearProgram,
    compiled: &Compiled,
    habit: &Habit,
    dice: &mut Rng,
) -> Vec<[i32; 3]> {
    let geometry = &compiled.geometry;
    let board = &geometry.problem.board;
    let start = dice.i32(-1..4);
    let style = dice.u8(..3);
    let name = |[kind, first, second]: [i32; 3]| {
        let cell = format!("{},{}", first + start, second + start);
        match style {
            _ if habit.types.len() == 1 => format!("x[{cell}]"),
            0 => format!("x[{kind},{cell}]"),
            1 => format!("x[{cell},{kind}]"),
            _ => format!("{}[{cell}]", ["uu", "vv", "ww"][kind as usize]),
        }
    };
    for (place, column) in program.columns.iter_mut().enumerate() {
        column.name = format!("other_{}", "o".repeat(place));
    }
    let slots = geometry.placement(0..geometry.slot_count() as Slot);
    let numbers = Vec::from_iter(slots.pieces().iter().map(|&one| habit.numbers(one, board)));
    for (column, &own) in program.columns.iter_mut().zip(&numbers) {
        column.name = name(own);
    }
    for &piece in &habit.types {
        for index in 0..board.positions() {
            let own = habit.numbers(Placed::new(board.cell(index), piece), board);
            if !numbers.contains(&own) {
                let bounds = Interval::between(whole(0), whole(0));
                let name = name(own);
                program.columns.push(Column { name, bounds, is_integer: true, cost: whole(0) });
            }
        }
    }
    numbers
}

#[test]
fn every_verdict_is_the_best_under_any_reading() {
    let options = &testing::on_one_thread();
    let mut verdicts = BTreeMap::<&str, usize>::new();
    let mut saved_by_a_reading = 0;
    for (family, seed) in random::draws(60) {
        let yaml = random::yaml(family, seed);
        let Ok(grader) = Grader::new(&testing::model(&yaml)) else { continue };
        let model = &*grader.model;
        let compiled = lower(model)
            .and_then(|problem| Ok(compile(problem, Formulation::Lecture, &options.control)?));
        let Ok(compiled) = compiled else {
            continue;
        };
        let right = program_of(&compiled);
        let pieces = compiled.geometry.slot_count();
        let types = Vec::from_iter(model.piece_ids());
        let factors = right.constraints.iter().flat_map(|one| &one.terms).map(|term| &term.1);
        let costs = right.columns.iter().map(|column| &column.cost);
        if model.board.lattice == Lattice::Cube
            || types.len() > 3
            || types.iter().any(|&id| !model.piece(id).addable)
            || !(1..=MOST_PIECES).contains(&pieces)
            || right.columns.len() > MOST_COLUMNS
            || factors.chain(costs).any(|by| float(by).abs() >= 1e5)
        {
            continue;
        }
        let mut valid = BTreeMap::new();
        for board in brute_force::valid_placements(model) {
            let gain = if grader.is_puzzle { 0.0 } else { float(&(board.value() * right.sign())) };
            valid.insert(board.placement().clone(), gain);
        }

        let dice = &mut Rng::with_seed(seed);
        let habits = Habit::all(&types);
        for _ in 0..ATTEMPTS {
            let mut program = right.clone();
            for _ in 0..dice.u8(..3) {
                mutate(&mut program, pieces, dice);
            }
            let solutions = Oracle::new(&program, 0..program.constraints.len()).allowed(pieces);
            let habit = dice.choice(&habits).unwrap();
            let numbers = rename(&mut program, &compiled, habit, dice);
            let verdict_by = |other: &Habit| {
                let board = |ones: &Vec<usize>| -> Placement {
                    ones.iter().map(|&column| other.piece(numbers[column], &model.board)).collect()
                };
                let allowed = solutions.iter().map(|(ones, gain)| (board(ones), *gain)).collect();
                Truth { valid: &valid, allowed: &allowed }.verdict()
            };
            let is_square = model.board.rows == model.board.columns;
            let fitting =
                habits.iter().filter(|one| is_square || one.is_transposed == habit.is_transposed);
            let expected = fitting.map(verdict_by).min_by_key(|verdict| *verdict as u8).unwrap();

            let written = program.constraints.iter().map(|one| program.written(one)).join("\n");
            let context =
                format!("{family:?} {seed} {habit:?}\n{yaml}\n{written}\n{:?}", program.columns);
            let grade = grader.grade(&program, options);
            let grade = grade.unwrap_or_else(|error| panic!("{error}\n{context}"));
            assert_eq!(grade.verdict, expected, "{grade}\n{context}");
            *verdicts.entry(expected.name()).or_default() += 1;
            let usual =
                Habit { is_transposed: habit.is_transposed && !is_square, ..habits[0].clone() };
            if expected != GradeVerdict::Wrong && verdict_by(&usual) == GradeVerdict::Wrong {
                saved_by_a_reading += 1;
            }
        }
    }
    assert!(verdicts.len() == 3 && verdicts.values().all(|&count| count >= 10), "{verdicts:?}");
    assert!(saved_by_a_reading >= 10, "{saved_by_a_reading}");
}
