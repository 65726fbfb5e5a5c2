//! Works out anew what the certificate of a strip proves.

use std::path::Path;

use num_integer::Integer;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Argument, MAX_LINES, automaton};
use crate::check::check;
use crate::control::Control;
use crate::formula::automaton::listed;
use crate::record::{NamedPiece, Params};
use crate::search::frontier::Periodic;
use crate::spec::ModelFile;
use crate::study::certificate::folder::{
    self, Doubt, Judged, POTENTIALS, RESULT, blamed, compare, require,
};
use crate::study::certificate::judge::{checked, judge_solve};
use crate::study::solve::Solution;
use crate::study::strip::{Lengths, Repeater, Series, Strip};

/// The fields of a result that make claims.
const CLAIMS: [&str; 9] =
    ["along", "values", "period", "gain", "formula", "exceptions", "bound", "reached", "boards"];
/// The longest period that the series may have in common.
const MAX_PERIOD: usize = 10_000;

/// One of a result's `boards`.
#[derive(Deserialize)]
struct Repeating {
    length: usize,
    /// The first and the last line of its body, counted from 1.
    repeat: [usize; 2],
    placement: Vec<NamedPiece>,
}

fn damaged() -> String {
    format!("{RESULT} is damaged")
}

pub fn judge(
    file: &ModelFile,
    params: &Params,
    folder: &Path,
    result: &Value,
    argument: &Argument,
    control: &Control,
) -> Judged<Strip> {
    let params = params.pairs();
    let lengths = &Lengths::new(file, &params, &argument.along).map_err(blamed)?;
    let bound = replay(lengths, folder, argument, control)?;
    let solve = |&length: &usize| {
        require((1..=MAX_LINES).contains(&length), damaged)?;
        let inner = folder.join(folder::name([(lengths.along, length as i64)]));
        match judge_solve(&lengths.at(length)?, &inner, control) {
            Ok(solve) if solve.part.is_none() => Ok((length, solve.solution)),
            Ok(_) => Err(Doubt::Fails(format!("length {length} is proved only in part"))),
            Err(Doubt::Fails(reason)) => Err(Doubt::Fails(format!("at length {length}, {reason}"))),
            Err(doubt) => Err(doubt),
        }
    };
    let solves = argument.solved.iter().map(solve).collect::<Judged<Vec<_>>>()?;
    let strip = conclude(lengths, bound, &solves, (&result["boards"], argument), control)?;
    let proved = json!(strip);
    let is_told = CLAIMS.iter().all(|key| proved[key] == result[key])
        && strip.is_proven() == (result["status"] == "proven");
    require(is_told, || format!("{RESULT} does not say what is proved: {}", strip.statement()))
        .map(|()| strip)
}

/// The automaton's bound at every length.
///
/// Say that over some lines no state is new, and no potential has risen by more than the gain. The
/// same lines follow again, and they keep inequalities between potentials, so that holds for ever.
fn replay(
    lengths: &Lengths,
    folder: &Path,
    argument: &Argument,
    control: &Control,
) -> Judged<Periodic> {
    let Argument { kept, lines, period, gain, .. } = *argument;
    let automaton = automaton(lengths, kept).map_err(blamed)?;
    let is_sound = (automaton.settled()..=MAX_LINES).contains(&lines)
        && (2..=MAX_LINES).contains(&period)
        && period.is_even();
    require(is_sound && gain.unsigned_abs() < 1 << 52, damaged)?;
    let (mut potentials, mut first, mut values) =
        (automaton.start(), Default::default(), Vec::new());
    for done in 0..lines + period {
        if done == lines {
            compare(
                folder,
                POTENTIALS,
                listed(&potentials),
                "it is for another model, or a potential is wrong",
            )?;
            first = potentials.clone();
        }
        potentials = automaton.advance(potentials, done, control).map_err(blamed)?;
        values.push(automaton.best(&potentials));
    }
    let repeats = potentials
        .iter()
        .all(|(state, &later)| first.get(state).is_some_and(|first| later <= first + gain));
    require(repeats, || format!("over {period} lines a potential rises by more than {gain}"))?;
    Ok(Periodic { values, period, gain })
}

/// The strip that the automaton's `bound`, the `solves` of short lengths and the boards prove.
pub fn conclude(
    lengths: &Lengths,
    bound: Periodic,
    solves: &[(usize, Solution)],
    (series, argument): (&Value, &Argument),
    control: &Control,
) -> Judged<Strip> {
    let mut repeater = Repeater::new(lengths)?;
    let stored = Vec::<Repeating>::deserialize(series).map_err(|_| Doubt::Fails(damaged()))?;
    let series = stored
        .iter()
        .map(|one| repeating(lengths, &mut repeater, one, control))
        .collect::<Judged<Vec<_>>>()?;
    let (objective, mut boards) = (&repeater.objective, Vec::new());
    for (length, pieces) in &argument.boards {
        require((1..=MAX_LINES).contains(length), damaged)?;
        boards.push((*length, checked(&lengths.at(*length)?, pieces)?));
    }
    boards.extend(
        solves.iter().filter_map(|(length, solution)| Some((*length, solution.board.clone()?))),
    );

    let period = series
        .iter()
        .try_fold(1, |all: usize, one| Some(all.lcm(&one.period)).filter(|&all| all <= MAX_PERIOD));
    let period = period
        .filter(|_| series.iter().all(|one| one.rate() == series[0].rate()))
        .ok_or_else(|| Doubt::Fails(damaged()))?;
    let begun = series
        .iter()
        .map(|one| one.length)
        .chain(boards.iter().map(|one| one.0))
        .max()
        .unwrap_or(0);
    let best = |length: usize| {
        let own =
            boards.iter().filter(|one| one.0 == length).map(|one| objective.score(one.1.value()));
        own.chain(series.iter().filter_map(|one| one.score_at(length))).max()
    };
    let gain = series.first().map_or(0, |one| one.gain * (period / one.period) as i64);
    let reached =
        Periodic { values: (1..=begun + period).map(best).collect(), period, gain }.simplest();

    let solved = |length| {
        let (_, solution) = solves.iter().find(|one| one.0 == length)?;
        Some(solution.bound.as_ref().map(|bound| objective.score(bound)))
    };
    let bound = bound.amended(solves.iter().map(|one| one.0).max().unwrap_or(0), solved);
    require(reached.is_within(&bound), || "a valid board beats its bound".into())?;
    let strip = Strip::new(lengths, [reached, bound], &Vec::from_iter(&series))?;
    let exceptions = boards
        .into_iter()
        .take(argument.boards.len())
        .map(|(length, board)| (length, board.placement().clone()));
    Ok(Strip { exceptions: exceptions.collect(), is_certified: true, ..strip })
}

/// The series of `stored`, if all its boards are valid.
fn repeating(
    lengths: &Lengths,
    repeater: &mut Repeater,
    stored: &Repeating,
    control: &Control,
) -> Judged<Series> {
    let Repeating { length, repeat: [first, last], .. } = *stored;
    require(
        0 < first
            && first < last
            && last <= length
            && length <= MAX_LINES
            && (last - first).is_odd(),
        damaged,
    )?;
    let board = checked(&lengths.at(length)?, &stored.placement)?;
    let (score, period) = (repeater.objective.score(board.value()), last + 1 - first);
    let series = Series { board, length, score, start: first - 1, period, gain: 0 };
    let longer = check(&lengths.at(length + period)?, &series.stretched(lengths.axis, 1)).ok();
    let series = longer
        .map(|longer| Series { gain: repeater.objective.score(longer.value()) - score, ..series });
    match series {
        Some(series) if repeater.holds(&series, control)? => Ok(series),
        _ => Err(Doubt::Fails(format!("the board of length {length} does not repeat"))),
    }
}
