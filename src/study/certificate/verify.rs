//! Checks certificates against a model, and says what they prove.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::folder::{Doubt, FORMULA, Judged, RESULT, Stored, blamed, compare, require};
use super::solve::conclusion;
use super::{strip, veripb};
use crate::check::{Verified, check};
use crate::control::{Control, Progress};
use crate::error::{Error, Result};
use crate::formula::{Formula, Objective, Part};
use crate::model::{Model, Number};
use crate::options::Options;
use crate::record::{NamedPiece, Params, Solved, Stamp, Status};
use crate::shard::Shard;
use crate::spec::ModelFile;
use crate::study::solve::Solution;
use crate::study::strip::Strip;
use crate::study::sweep::Sweep;

/// The answer of [`verify`]. It displays as the program's text, and serialises to its JSON.
#[derive(Clone)]
#[non_exhaustive]
pub struct Verification {
    /// For each choice of params, what is proved, or else why its certificate fails.
    pub results: Vec<(Params, std::result::Result<Proven, String>)>,
    pub(crate) stamp: Stamp,
}

impl Verification {
    /// Whether no certificate fails, and none is missing.
    pub fn is_verified(&self) -> bool {
        self.results.iter().all(|(_, result)| result.is_ok())
    }
}

/// What a certificate proves. It displays as a sentence.
#[derive(Clone)]
#[non_exhaustive]
pub enum Proven {
    /// The status, the board and the bound of this solution.
    Solve(Box<Solution>),
    /// The same among the boards of one shard, together with the board shown.
    Part(Box<Solution>, Shard),
    /// The values and the bounds of this strip.
    Strip(Box<Strip>),
}

impl Proven {
    fn of(solution: Solution, part: Option<&Part>) -> Proven {
        match part {
            Some(&Part { index, of, .. }) => Proven::Part(solution.into(), Shard { index, of }),
            None => Proven::Solve(solution.into()),
        }
    }

    /// For a strip, the model has only the params that are the same at every length.
    pub(crate) fn model(&self) -> &Model {
        match self {
            Proven::Solve(solution) | Proven::Part(solution, _) => solution.model(),
            Proven::Strip(strip) => &strip.model,
        }
    }

    pub(super) fn statement(solution: &Solution, part: Option<&Part>) -> String {
        Proven::of(solution.clone(), part).to_string()
    }
}

/// Checks the certificates in `folders` against the model of `sweep`, with the program `veripb`.
///
/// A folder holds one certificate, or else a folder for each entry of a table. One certificate must
/// be for the params of an entry of `sweep`. A table must have each entry, and is checked at any
/// params that `sweep` does not set. The certificates of all shards of a solve are joined.
pub fn verify(
    sweep: &Sweep,
    folders: &[impl AsRef<Path>],
    options: &Options,
) -> Result<Verification> {
    let (mut subjects, mut results) = (Vec::<(Params, Vec<PathBuf>)>::new(), Vec::new());
    let mut is_met = vec![false; sweep.entries.len()];
    for folder in folders.iter().map(AsRef::as_ref) {
        let inner = certificates_within(folder)?;
        let is_table = !inner.is_empty();
        let mut found = Vec::from_iter(
            inner
                .into_iter()
                .chain((!is_table).then(|| folder.into()))
                .map(|path| (params_of(&path), path)),
        );
        found.sort_by(|one, other| one.0.0.cmp(&other.0.0));
        for (own, path) in found {
            let agrees = |entry: &Params| {
                entry.0.iter().all(|(name, value)| own.get(name).is_none_or(|own| own == *value))
            };
            let place = sweep.entries.iter().position(agrees);
            let Some(place) = place.or((!is_table).then_some(0)) else { continue };
            is_met[place] = true;
            let params =
                if is_table && !own.0.is_empty() { own } else { sweep.entries[place].clone() };
            match subjects.iter_mut().find(|subject| subject.0 == params) {
                Some(subject) => subject.1.push(path),
                None => subjects.push((params, vec![path])),
            }
        }
    }
    for (index, (params, paths)) in (1..).zip(&subjects) {
        let entry = Progress::Entry { index, of: subjects.len(), params: params.to_string() };
        (subjects.len() > 1).then(|| options.control.report(entry));
        match judge(&sweep.file, params, paths, &options.control) {
            Ok(all) => results
                .extend(all.into_iter().map(|proven| (Params::of(proven.model()), Ok(proven)))),
            Err((path, Doubt::Fails(reason))) => {
                results.push((params.clone(), Err(format!("{}: {reason}", path.display()))))
            }
            Err((_, Doubt::Unknown(error))) => return Err(error),
        }
    }
    let missing = sweep.entries.iter().zip(is_met).filter(|(_, is_met)| !is_met);
    results.extend(missing.map(|(params, _)| {
        (params.clone(), Err("there is no certificate for these params".into()))
    }));
    Ok(Verification { results, stamp: Stamp::new(Some(sweep.fingerprint().into())) })
}

/// None if `folder` is a certificate itself.
fn certificates_within(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_certificate =
        |path: &Path| [RESULT, FORMULA].iter().any(|name| path.join(name).exists());
    let refusal = |cause| Error::input(cause, "give the folder that `--proof` has written");
    if is_certificate(folder) {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder)
        .map_err(|error| refusal(format!("cannot read {}: {error}", folder.display())))?;
    let mut inner = Vec::from_iter(
        entries.flatten().map(|entry| entry.path()).filter(|path| is_certificate(path)),
    );
    inner.sort();
    if inner.is_empty() {
        Err(refusal(format!("{} holds no certificate", folder.display())))
    } else {
        Ok(inner)
    }
}

/// Those that the certificate names; none if it is damaged.
fn params_of(folder: &Path) -> Params {
    #[derive(Deserialize)]
    struct Named {
        params: Params,
    }
    Stored::<Named>::read(folder).map(|stored| stored.result.params).unwrap_or_default()
}

/// What the certificates at `paths` prove, or the first that is in doubt.
fn judge<'p>(
    file: &ModelFile,
    params: &Params,
    paths: &'p [PathBuf],
    control: &Control,
) -> std::result::Result<Vec<Proven>, (&'p Path, Doubt)> {
    let (mut all, mut parts) = (Vec::new(), Vec::new());
    for path in paths {
        let mut one = || -> Judged<()> {
            if let Stored { result, certificate } = Stored::<serde_json::Value>::read(path)?
                && let Some(argument) = certificate.strip
            {
                all.push(Proven::Strip(
                    strip::judge(file, params, path, &result, &argument, control)?.into(),
                ));
                return Ok(());
            }
            let judged = judge_solve(&file.model(&params.pairs()).map_err(blamed)?, path, control)?;
            all.push(Proven::of(judged.solution.clone(), judged.part.as_ref()));
            parts.push(judged);
            Ok(())
        };
        one().map_err(|doubt| (path.as_path(), doubt))?;
    }
    Ok(joined(&parts).map_or(all, |solution| vec![Proven::Solve(solution.into())]))
}

/// The certificate of a solve, which has been found to hold.
pub struct Solve {
    pub solution: Solution,
    pub part: Option<Part>,
    /// No board of the part costs less.
    least: i64,
    objective: Objective,
}

pub fn judge_solve(model: &Model, folder: &Path, control: &Control) -> Judged<Solve> {
    let Stored { result, certificate } = Stored::<Solved>::read(folder)?;
    let mut formula = Formula::new(model, control)?;
    certificate.part.into_iter().try_for_each(|part| formula.narrow(part)).map_err(blamed)?;
    let foreign = match result.params == Params::of(model) || result.params.0.is_empty() {
        true => "it is for another model, or its formula was changed".into(),
        false => format!("it is for {}, which `-D` must say", result.params),
    };
    compare(folder, FORMULA, &formula, &foreign)?;
    let pieces = result.placement.as_ref().filter(|_| result.verified);
    let board = pieces.map(|pieces| checked(model, pieces)).transpose()?;

    let (Formula { objective, part, .. }, [least, shown]) =
        (formula, veripb::bounds(folder, control)?);
    let (least, cost) = (
        least.unwrap_or(objective.beyond()),
        board.as_ref().map(|board| objective.cost(board.values())),
    );
    // A shard's board may lie in another part.
    require(shown == cost || part.is_some() && shown.is_none(), || {
        format!("the proof shows another board than {RESULT}")
    })?;
    let solution = Solution::proved(model, conclusion(&objective, board.as_ref(), least), board);
    let is_told = (result.status, result.bound()) == (solution.status, solution.bound.clone())
        && result.value().as_ref() == solution.value()
        && result.values() == solution.values();
    require(is_told, || {
        format!(
            "{RESULT} does not say what is proved: {}",
            Proven::statement(&solution, part.as_ref())
        )
    })?;
    Ok(Solve { solution, part, least, objective })
}

/// The board with these `pieces`, if the checker accepts it.
pub fn checked(model: &Model, pieces: &[NamedPiece]) -> Judged<Verified> {
    let verdict = check(model, &NamedPiece::placement(model, pieces).map_err(blamed)?);
    verdict.map_err(|rejected| {
        Doubt::Fails(format!(
            "a board in {RESULT} is invalid: {}",
            rejected.violations[0].message(model)
        ))
    })
}

/// What is proved of the whole model, if `parts` are all those of one split.
fn joined(parts: &[Solve]) -> Option<Solution> {
    let Solve { solution, part: Some(first), objective, .. } = parts.first()? else { return None };
    let has = |index| parts.iter().any(|one| one.part == Some(Part { index, ..first.clone() }));
    (1..=first.of).all(has).then_some(())?;
    let boards = parts.iter().filter_map(|one| one.solution.board.clone());
    let (best, least) = (
        boards.min_by_key(|board| objective.cost(board.values())),
        parts.iter().map(|one| one.least).min()?,
    );
    Some(Solution::proved(solution.model(), conclusion(objective, best.as_ref(), least), best))
}

impl Solution {
    fn proved(
        model: &Model,
        (status, bound): (Status, Option<Number>),
        board: Option<Verified>,
    ) -> Solution {
        let (elapsed, model) = (Default::default(), model.clone().into());
        Solution {
            status,
            board,
            bound,
            proved_by: None,
            elapsed,
            cross_check: None,
            certified_by: None,
            model,
        }
    }
}
