//! Has the kernel judge the certificate of a strip, and holds the model file and the result against that.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Argument;
use crate::ask::certificate::folder::{self, Header};
use crate::ask::certificate::judge::{judge_solve, require_same};
use crate::ask::strip::{Lengths, Strip};
use crate::kernel::certificate::{
    Doubt, Judged, ProvedStrip, RESULT, StripBoards, blamed, checked, damaged, read_canonical,
    require_length,
};
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::kernel::model::Placement;
use crate::kernel::strip::StripModel;
use crate::run::record::NamedPiece;

/// The fields of a result that make claims.
const CLAIMS: [&str; 9] =
    ["along", "values", "period", "gain", "formula", "exceptions", "bound", "reached", "boards"];

/// One of a result's `boards`.
#[derive(Deserialize)]
struct Repeating {
    length: usize,
    /// The first and the last line of its body, counted from 1.
    repeat: [usize; 2],
    placement: Vec<NamedPiece>,
}

pub fn judge(
    lengths: &Lengths,
    folder: &Path,
    result: &Value,
    header: &Header,
    argument: &Argument,
    control: &Control,
) -> Judged<Strip> {
    let mut stated = lengths.strip.clone();
    if header.has_canonical_form(folder) {
        stated = read_canonical(folder, StripModel::from_canonical)?;
        require_same(&stated.canonical(), &lengths.strip.canonical(), "it is for another model")?;
    }
    let mut solves = Vec::new();
    for &length in &argument.solved {
        require_length(length)?;
        let inner = folder.join(folder::name([(lengths.along, length as i64)]));
        match judge_solve(&lengths.at(length)?, &inner, control) {
            Ok(solve) => solves.push((length, solve)),
            Err(Doubt::Fails(reason)) => {
                return Err(Doubt::Fails(format!("at length {length}, {reason}")));
            }
            Err(doubt) => return Err(doubt),
        }
    }
    let boards = stored_boards(lengths, result, argument)?;
    let proved =
        ProvedStrip::judge(&stated, argument.repetition, &boards, solves, folder, control)?;

    let strip = certified(lengths, proved, boards)?;
    let told = json!(strip);
    let is_told = CLAIMS.iter().all(|key| told[key] == result[key])
        && strip.is_proven() == (result["status"] == "proven");
    if !is_told {
        return Err(Doubt::Fails(format!(
            "{RESULT} does not say what is proved: {}",
            strip.statement()
        )));
    }
    Ok(strip)
}

/// The strip that is `proved` with these `boards`.
pub fn certified(lengths: &Lengths, proved: ProvedStrip, boards: StripBoards) -> Result<Strip> {
    let ProvedStrip { reached, bound, series } = proved;
    let strip = Strip::new(lengths, [reached, bound], &Vec::from_iter(&series))?;
    Ok(Strip { exceptions: boards.single, is_certified: true, ..strip })
}

fn stored_boards(lengths: &Lengths, result: &Value, argument: &Argument) -> Judged<StripBoards> {
    let mut boards = StripBoards::default();
    for one in Vec::<Repeating>::deserialize(&result["boards"]).map_err(|_| damaged())? {
        boards.repeating.push((
            one.length,
            board(lengths, one.length, &one.placement)?,
            one.repeat,
        ));
    }
    for (length, pieces) in &argument.boards {
        boards.single.push((*length, board(lengths, *length, pieces)?));
    }
    Ok(boards)
}

/// The kernel checks it too, but only the file has the words in which to say what is wrong.
fn board(lengths: &Lengths, length: usize, pieces: &[NamedPiece]) -> Judged<Placement> {
    require_length(length)?;
    let model = lengths.at(length)?;
    let board = checked(&model, &NamedPiece::placement(&model, pieces).map_err(blamed)?)?;
    Ok(board.placement().clone())
}
