//! A solve, a count or a sweep in parts, which run anywhere and are merged.
//!
//! A shard's file is the command's JSON result with a [`Header`] under `shard`. Every later release
//! must read it, so a change to a field's meaning needs a new [`VERSION`], and the old reader stays.

mod checksum;
mod file;
mod merge;
#[cfg(feature = "system")]
pub mod question;

use serde::{Deserialize, Serialize};
use serde_json::json;

pub use file::ShardResult;
pub use merge::{Merged, merge};

use super::count::{Selection, Shard, Subject, count_shard};
use super::solve::solve_part;
use super::sweep::Sweep;
use crate::engines::options::Options;
use crate::kernel::error::{Error, Result};
use crate::read::ModelFile;
use crate::run::record::{Params, Stamp, digest};
use file::Body;

/// Version 2 added the checksum.
const VERSION: u64 = 2;

/// One part of a solve, a count or a sweep.
///
/// ```
/// use bezzel::{Merged, ModelFile, Shard, ShardJob};
///
/// let (file, options) = (ModelFile::bundled("queens")?, Default::default());
/// let part = |index| ShardJob::count(&file, &[], Default::default(), Shard::new(index, 2)?)?.run(&options);
/// let Merged::Count(count) = bezzel::merge(&[part(1)?, part(2)?])? else { unreachable!() };
/// assert_eq!(count.placements, 92_u8.into());
/// # Ok::<(), bezzel::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ShardJob {
    /// With only the entries that fall to this shard.
    sweep: Sweep,
    selection: Selection,
    header: Header,
}

/// Which part of what a file holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Header {
    version: u64,
    index: usize,
    of: usize,
    /// A digest of the model's text, its params and the question.
    fingerprint: String,
    job: Work,
    /// Of all the rest of the file.
    checksum: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Work {
    Count(Subject),
    /// The merge reads the model again, to check the boards.
    Solve {
        model: String,
    },
    Sweep {
        counts: bool,
        /// How many entries the whole sweep has.
        entries: usize,
        /// The place among them of each of this shard's results, from 0.
        places: Vec<usize>,
    },
}

impl ShardJob {
    /// A part of the count of the model in `file`, with these `params`.
    pub fn count(
        file: &ModelFile,
        params: &[(&str, i64)],
        selection: Selection,
        shard: Shard,
    ) -> Result<ShardJob> {
        let sweep = Sweep::new(file, params.iter().map(|&(name, value)| (name, [value])))?;
        let model = file.model(params)?;
        refuse_limit(selection)?;
        let work = Work::Count(Subject::new(&model, selection));
        Ok(ShardJob::new(sweep, Some(selection), shard, work, &[Params::of(&model)]))
    }

    /// A part of the proof of the optimum of the model in `file`, with these `params`.
    pub fn solve(file: &ModelFile, params: &[(&str, i64)], shard: Shard) -> Result<ShardJob> {
        let sweep = Sweep::new(file, params.iter().map(|&(name, value)| (name, [value])))?;
        let work = Work::Solve { model: file.text().into() };
        Ok(ShardJob::new(sweep, None, shard, work, &[Params::of(&file.model(params)?)]))
    }

    /// Some of the solves of `sweep`. Each shard gets its share of the large boards.
    pub fn solves(sweep: &Sweep, shard: Shard) -> Result<ShardJob> {
        ShardJob::of_sweep(sweep, None, shard)
    }

    /// A part of every count of `sweep`.
    pub fn counts(sweep: &Sweep, selection: Selection, shard: Shard) -> Result<ShardJob> {
        refuse_limit(selection)?;
        ShardJob::of_sweep(sweep, Some(selection), shard)
    }

    fn of_sweep(whole: &Sweep, selection: Option<Selection>, shard: Shard) -> Result<ShardJob> {
        let mut params = Vec::new();
        let mut sizes = Vec::new();
        for entry in &whole.entries {
            let model = whole.file.model(&entry.pairs())?;
            params.push(Params::of(&model));
            sizes.push(model.board.positions());
        }
        let mut places: Vec<usize> = (0..params.len()).collect();
        if selection.is_none() {
            places.sort_by_key(|&place| std::cmp::Reverse(sizes[place]));
            places = shard.deal(places);
            places.sort_unstable();
        }
        let mut sweep = whole.clone();
        sweep.entries = places.iter().map(|&place| whole.entries[place].clone()).collect();
        let work = Work::Sweep { counts: selection.is_some(), entries: params.len(), places };
        Ok(ShardJob::new(sweep, selection, shard, work, &params))
    }

    /// `params` has those of each entry of the whole job, defaults too.
    fn new(
        sweep: Sweep,
        selection: Option<Selection>,
        shard: Shard,
        job: Work,
        params: &[Params],
    ) -> ShardJob {
        let command = match job {
            Work::Count(_) => "count",
            Work::Solve { .. } => "solve",
            Work::Sweep { .. } => "sweep",
        };
        let question = selection.map_or("solve".into(), Selection::question);
        let fingerprint =
            digest(&[sweep.file.text().trim_end(), command, &question, &json!(params).to_string()]);
        let header = Header {
            version: VERSION,
            index: shard.index,
            of: shard.of,
            fingerprint,
            job,
            checksum: None,
        };
        ShardJob { sweep, selection: selection.unwrap_or_default(), header }
    }

    /// Whether `result` holds all that [`ShardJob::run`] would give with these `options`.
    /// One that another version has proved does not.
    pub fn is_done_by(&self, result: &ShardResult, options: &Options) -> bool {
        let name = |header: &Header| (header.index, header.of, header.fingerprint.clone());
        let is_cross_checked = || match &result.body {
            Body::Solves(solves) => {
                solves.results.iter().all(|one| one.cross_checked_by().is_some())
            }
            Body::Solve(_) | Body::Count(_) | Body::Counts(_) => false,
        };
        name(&result.header) == name(&self.header)
            && Stamp::is_current(result.stamp())
            && result.standing().is_complete()
            && (!options.cross_check || is_cross_checked())
    }

    /// Does the work. If it is stopped, the result is a partial one, which [`merge()`] refuses.
    pub fn run(&self, options: &Options) -> Result<ShardResult> {
        let sweep = &self.sweep;
        let shard = self.shard();
        let body = match self.header.job {
            Work::Count(_) => {
                let model = sweep.file.model(&sweep.entries[0].pairs())?;
                Body::Count(Box::new(count_shard(&model, self.selection, shard, options)?))
            }
            Work::Solve { .. } => {
                let model = sweep.file.model(&sweep.entries[0].pairs())?;
                Body::Solve(Box::new(solve_part(&model, shard, options)?))
            }
            Work::Sweep { counts: true, .. } => {
                Body::Counts(sweep.shares(self.selection, shard, options)?)
            }
            Work::Sweep { counts: false, .. } => {
                Body::Solves(sweep.solve_part(Some(shard), options)?)
            }
        };
        Ok(self.result(body))
    }

    fn shard(&self) -> Shard {
        Shard { index: self.header.index, of: self.header.of }
    }

    fn result(&self, body: Body) -> ShardResult {
        ShardResult { name: "a result".into(), header: self.header.clone(), body }
    }
}

fn refuse_limit(selection: Selection) -> Result<()> {
    if selection.limit.is_some() {
        let cause = "the shards of a count do not hear of each other, so they cannot share a limit";
        return Err(Error::input(cause, "leave out the limit, or count with no shards"));
    }
    Ok(())
}

#[cfg(feature = "system")]
impl super::certificate::Certifier {
    /// Like [`ShardJob::run`] for a part of a solve or of a sweep of solves, with its certificates.
    pub fn shard(&self, job: &ShardJob, options: &Options) -> Result<ShardResult> {
        let sweep = &job.sweep;
        let shard = job.shard();
        Ok(job.result(match job.header.job {
            Work::Solve { .. } => {
                let model = sweep.file.model(&sweep.entries[0].pairs())?;
                Body::Solve(Box::new(self.solve_part(&sweep.file, &model, shard, options)?))
            }
            Work::Sweep { counts: false, .. } => {
                Body::Solves(self.sweep_part(sweep, Some(shard), options)?)
            }
            _ => return Err(Error::input("a count has no certificate", "certify a solve")),
        }))
    }
}
