//! Checks certificates against a model, and says what they prove.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::folder::{Doubt, FORMULA, Judged, RESULT, Stored, blamed};
use super::judge::{joined, judge_solve};
use super::strip;
use crate::control::{Control, Progress};
use crate::error::{Error, Result};
use crate::formula::Part;
use crate::model::Model;
use crate::options::Options;
use crate::record::{Params, Stamp};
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
/// A folder holds one certificate, or else a table with a folder for each. Every entry of `sweep`
/// must have a certificate. If it sets no params, those of a table are checked at their own.
/// The certificates of all shards of a solve are joined.
pub fn verify(
    sweep: &Sweep,
    folders: &[impl AsRef<Path>],
    options: &Options,
) -> Result<Verification> {
    let (subjects, mut results) = (subjects(sweep, folders)?, Vec::new());
    for (index, (params, paths)) in (1..).zip(&subjects) {
        let entry = Progress::Entry { index, of: subjects.len(), params: params.to_string() };
        (subjects.len() > 1).then(|| options.control.report(entry));
        match judge(&sweep.file, params, paths, &options.control) {
            _ if paths.is_empty() => results
                .push((params.clone(), Err("there is no certificate for these params".into()))),
            Ok(all) => results
                .extend(all.into_iter().map(|proven| (Params::of(proven.model()), Ok(proven)))),
            Err((path, Doubt::Fails(reason))) => {
                results.push((params.clone(), Err(format!("{}: {reason}", path.display()))))
            }
            Err((_, Doubt::Unknown(error))) => return Err(error),
        }
    }
    Ok(Verification { results, stamp: Stamp::new(Some(sweep.fingerprint().into())) })
}

/// The params to check, each with its certificates.
fn subjects(sweep: &Sweep, folders: &[impl AsRef<Path>]) -> Result<Vec<(Params, Vec<PathBuf>)>> {
    let in_full = |entry: &Params| Ok(Params::of(&sweep.file.model(&entry.pairs())?));
    let wanted = sweep.entries.iter().map(in_full).collect::<Result<Vec<_>>>()?;
    let mut subjects =
        Vec::from_iter(sweep.entries.iter().map(|entry| (entry.clone(), Vec::new())));
    // A strip names only some of the params.
    let place_of =
        |own: &Params| wanted.iter().position(|all| own.0.iter().all(|one| all.0.contains(one)));
    let mut others = BTreeMap::<_, Vec<PathBuf>>::new();
    for folder in folders.iter().map(AsRef::as_ref) {
        let table = certificates_within(folder)?;
        if table.is_empty() {
            subjects[place_of(&params_of(folder)).unwrap_or(0)].1.push(folder.into());
        }
        for (own, path) in table.into_iter().map(|path| (params_of(&path), path)) {
            if sweep.ranges.is_empty() {
                others.entry(own.0).or_default().push(path);
            } else if let Some(place) = place_of(&own) {
                subjects[place].1.push(path);
            }
        }
    }
    subjects.retain(|(_, paths)| others.is_empty() || !paths.is_empty());
    subjects.extend(others.into_iter().map(|(params, paths)| (Params(params), paths)));
    Ok(subjects)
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
