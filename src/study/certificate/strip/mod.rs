//! The certificate of a strip: potentials that bound every length, and proofs for some short ones.

mod judge;
mod search;

use serde::{Deserialize, Serialize};
use serde_json::json;

pub use judge::judge;

use super::folder::{self, Doubt, Header, MODEL, POTENTIALS, README};
use super::{Certifier, readme, solve};
use crate::check::check;
use crate::error::{Error, Result};
use crate::formula::automaton::{Automaton, Kept, listed};
use crate::geometry::Tally;
use crate::model::{Placed, Placement};
use crate::options::Options;
use crate::record::{NamedPiece, Params};
use crate::spec::ModelFile;
use crate::study::solve::{Known, unless_stopped};
use crate::study::strip::{Lengths, Strip, strip};

/// The most lines of any board or replay in a certificate.
const MAX_LINES: usize = 1_000;

/// What a result's field `certificate` says of its strip.
#[derive(Serialize, Deserialize)]
pub struct Argument {
    along: String,
    kept: Kept,
    /// The potentials are those after so many lines.
    lines: usize,
    /// Over so many more, none rises by more than the gain.
    period: usize,
    gain: i64,
    /// The lengths that have certificates of their own.
    solved: Vec<usize>,
    /// The boards for the lengths that no series serves.
    boards: Vec<(usize, Vec<NamedPiece>)>,
}

/// The score of each type is what the checker gives for one such piece.
fn automaton(lengths: &Lengths, kept: Kept) -> Result<Automaton> {
    let (long, objective) = (&lengths.long, Tally::objective(&lengths.long)?);
    let score = |piece| match check(
        long,
        &Placement::from_iter([Placed::new(long.board.cell(0), piece)]),
    ) {
        Ok(board) => objective.score(board.value()),
        Err(rejected) => objective.score(rejected.value()),
    };
    Automaton::new(long, lengths.axis, &Vec::from_iter(long.piece_ids().map(score)), kept)
}

impl Certifier {
    /// Like [`strip`](crate::strip()). If it is stopped, no certificate is written.
    pub fn strip(
        &self,
        file: &ModelFile,
        params: &[(&str, i64)],
        along: &str,
        options: &Options,
    ) -> Result<Strip> {
        let (draft, found) = (self.draft("")?, strip(file, params, along, options)?);
        let certify = || certify(draft, file, &Lengths::new(file, params, along)?, &found, options);
        let certified = if found.stopped { None } else { unless_stopped(certify())? };
        Ok(certified.unwrap_or(Strip { stopped: true, ..found }))
    }
}

fn certify(
    mut draft: folder::Draft,
    file: &ModelFile,
    lengths: &Lengths,
    found: &Strip,
    options: &Options,
) -> Result<Strip> {
    let search::Repetition { kept, lines, potentials, bound } =
        search::repetition(lengths, &found.bound, &options.control)?;
    let last = bound.values.len().max(found.bound.values.len()) + bound.period * found.bound.period;
    let (mut solves, for_lengths) =
        (Vec::new(), &Options { cross_check: false, ..options.silent() });
    for length in (1..=last).filter(|&length| bound.at(length) > found.bound.at(length)) {
        let inner = draft.within(&folder::name([(lengths.along, length as i64)]))?;
        let solution =
            solve::fill(&inner, file, &lengths.at(length)?, Known::default(), for_lengths)?;
        solution.status.is_proven().then_some(()).ok_or(Error::Stopped)?;
        solves.push((length, solution));
        draft.include(inner);
    }
    let named = |(length, board): &(usize, Placement)| {
        (
            *length,
            Vec::from_iter(
                board.pieces().iter().map(|&placed| NamedPiece::new(&found.model, placed)),
            ),
        )
    };
    let (solved, boards) =
        (solves.iter().map(|one| one.0).collect(), found.exceptions.iter().map(named).collect());
    let argument = Argument {
        along: found.along.clone(),
        kept,
        lines,
        period: bound.period,
        gain: bound.gain,
        solved,
        boards,
    };
    let strip = match judge::conclude(
        lengths,
        bound,
        &solves,
        (&json!(found)["boards"], &argument),
        &options.control,
    ) {
        Ok(strip) if strip.is_proven() || !found.is_proven() => {
            Strip { cross_check: found.cross_check.clone(), ..strip }
        }
        Ok(_) => {
            return Err(Error::Fault("the certificate does not prove the strip's formula".into()));
        }
        Err(Doubt::Fails(reason)) => return Err(Error::Fault(reason)),
        Err(Doubt::Unknown(error)) => return Err(error),
    };
    draft.write(POTENTIALS, listed(&potentials))?;
    draft.write(README, readme::of_strip(&strip.statement(), &Params::of(&strip.model)))?;
    draft.write(MODEL, file.text())?;
    draft.write_result(&strip, Header::new(None, Some(argument)))?;
    draft.publish().map(|()| strip)
}
