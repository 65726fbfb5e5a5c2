//! Joins shards, once they are seen to be exactly the parts of one job.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::stored::share_from_json;
use super::{Header, VERSION, Work, checksum, is_valid};
use crate::cli::input::read;
use crate::cli::job::Job;
use crate::error::{Error, Result};
use crate::render::count::{Subject, as_json};
use crate::study::count::Count;

/// The most shards that one message names.
const MAX_NAMED: usize = 20;
const DELETE: &str = "delete it, and run its shard again";
const RUN_AGAIN: &str = "run each of them again, with the same command";

/// What the job would have given unsplit.
pub enum Merged {
    Count { subject: Subject, params: Value, count: Box<Count> },
    Sweep(Vec<Value>),
}

/// One shard's file.
pub struct File {
    name: String,
    pub header: Header,
    result: Value,
}

impl File {
    pub fn read(name: &str) -> Result<File> {
        let no_shard = |why: &str| {
            let remedy = "give the files that `count` or `sweep` wrote with `--shard I/N`";
            Error::input(format!("{name} is no shard: {why}"), remedy)
        };
        // The results of a long sweep may be larger than a model is allowed to be.
        let unlimited = || Path::new(name).is_file().then(|| fs::read_to_string(name).ok())?;
        let text = read(name).map(|source| source.text.to_string());
        let result: Value = serde_json::from_str(&text.or_else(|error| unlimited().ok_or(error))?)
            .map_err(|error| no_shard(&format!("it is not whole JSON ({error})")))?;
        let header = result.get("shard").ok_or_else(|| no_shard("it has no field `shard`"))?;
        if let Some(version) = header["version"].as_u64().filter(|&version| version > VERSION) {
            let cause = format!("{name} is a shard of version {version}, and this reads {VERSION}");
            return Err(Error::input(cause, "merge with the release of bezzel that wrote it"));
        }
        let header = Header::deserialize(header).ok().filter(|h| is_valid(h.index, h.of));
        let header = header.ok_or_else(|| damaged(name))?;
        let needs_checksum = header.version > 1 || header.checksum.is_some();
        if needs_checksum && header.checksum != Some(checksum::of(&result)) {
            let cause = format!("{name} is damaged: what it says does not match its checksum");
            return Err(Error::input(cause, DELETE));
        }
        Ok(File { name: name.into(), header, result })
    }

    pub fn is_complete(&self) -> bool {
        self.result["complete"] == true
    }

    fn label(&self) -> String {
        format!("{} (shard {}/{})", self.name, self.header.index, self.header.of)
    }
}

fn damaged(name: &str) -> Error {
    Error::input(format!("{name} is damaged"), DELETE)
}

/// An error that names `culprits`, if there are any.
fn refuse(cause: &str, mut culprits: Vec<String>, remedy: &str) -> Result<()> {
    let unnamed = culprits.len().saturating_sub(MAX_NAMED);
    culprits.truncate(MAX_NAMED);
    culprits.extend((unnamed > 0).then(|| format!("and {unnamed} more")));
    match culprits.is_empty() {
        true => Ok(()),
        false => Err(Error::input(format!("{cause}: {}", culprits.join(", ")), remedy)),
    }
}

/// Joins the files of these `names`, of which there is at least one.
pub fn merge(names: &[String]) -> Result<(Job, Merged)> {
    let mut files = names.iter().map(|name| File::read(name)).collect::<Result<Vec<File>>>()?;
    files.sort_by_key(|file| file.header.index);
    check_set(&files)?;
    let merged = match files[0].header.job.clone() {
        Work::Count(subject) => {
            let parts: Vec<_> = files.iter().map(|file| (file, &file.result)).collect();
            let count = Box::new(add_up(&parts)?);
            Merged::Count { subject, params: files[0].result["params"].clone(), count }
        }
        Work::Sweep { counts, entries, .. } => Merged::Sweep(sweep(&files, counts, entries)?),
    };
    Ok((job_of(files.iter().map(|file| &file.result)), merged))
}

/// The job whose parts are `results`. Those of version 1 do not name their model.
fn job_of<'a>(mut results: impl Iterator<Item = &'a Value>) -> Job {
    let fingerprint = results.find_map(|result| result["fingerprint"].as_str());
    Job { fingerprint: fingerprint.map(String::from), question: "merge".into() }
}

/// Those of `files` whose `key` is not the commonest, and one that has that key.
fn strays<'a, K: Ord>(files: impl Iterator<Item = (K, &'a File)>) -> (Vec<String>, &'a File) {
    let mut files: Vec<(K, &File)> = files.collect();
    files.sort_by(|one, other| one.0.cmp(&other.0));
    let kinds = files.chunk_by(|one, other| one.0 == other.0);
    let most = kinds.min_by_key(|kind| (std::cmp::Reverse(kind.len()), kind[0].1.header.index));
    let (usual, example) = &most.expect("there is at least one file")[0];
    (files.iter().filter(|(key, _)| key != usual).map(|(_, file)| file.label()).collect(), example)
}

/// Refuses foreign, repeated, partial and missing shards. `files` are in the order of their index.
fn check_set(files: &[File]) -> Result<()> {
    let (foreign, usual) = strays(files.iter().map(|f| ((&f.header.fingerprint, f.header.of), f)));
    refuse(
        &format!("foreign shards, of another job than {}", usual.label()),
        foreign,
        "merge only shards with the same model text, params, flags and N",
    )?;
    let same_index = files.chunk_by(|one, other| one.header.index == other.header.index);
    let repeated = same_index.filter(|same| same.len() > 1).flatten().map(File::label);
    refuse("repeated shards", repeated.collect(), "give each shard once")?;
    let partial = files.iter().filter(|file| !file.is_complete()).map(File::label);
    refuse("partial shards, which were stopped early", partial.collect(), RUN_AGAIN)?;
    let of = usual.header.of;
    let is_missing = |index: &usize| files.binary_search_by_key(index, |f| f.header.index).is_err();
    let missing = (1..=of).filter(is_missing).map(|index| format!("{index}/{of}"));
    refuse("missing shards", missing.collect(), "run them, and give their files too")
}

fn sweep(files: &[File], counts: bool, entries: usize) -> Result<Vec<Value>> {
    let mut parts: Vec<(usize, (&File, &Value))> = Vec::new();
    for file in files {
        let is_entry = |result: &Value| result["params"].is_object();
        match (&file.header.job, file.result["results"].as_array()) {
            (Work::Sweep { places, .. }, Some(results))
                if places.len() == results.len() && results.iter().all(is_entry) =>
            {
                parts.extend(places.iter().copied().zip(results.iter().map(|r| (file, r))))
            }
            _ => return Err(damaged(&file.name)),
        }
    }
    parts.sort_by_key(|part| part.0);
    let (places, parts): (Vec<usize>, Vec<(&File, &Value)>) = parts.into_iter().unzip();
    let each = if counts { files.len() } else { 1 };
    if !places.into_iter().eq((0..entries).flat_map(|place| std::iter::repeat_n(place, each))) {
        return Err(unfitting());
    }
    let entry = |parts: &[(&File, &Value)]| match counts {
        true => {
            let job = job_of(parts.iter().map(|part| part.1));
            Ok(job.stamp(as_json(&parts[0].1["params"], &add_up(parts)?)))
        }
        false => Ok(parts[0].1.clone()),
    };
    parts.chunks(each).map(entry).collect()
}

fn unfitting() -> Error {
    Error::input("the shards do not add up, so one is damaged", "delete them, and run them again")
}

/// The count whose shares are `parts`, each with its file. Its time is the sum of theirs.
fn add_up(parts: &[(&File, &Value)]) -> Result<Count> {
    let read = |&(file, result): &(&File, &Value)| {
        share_from_json(result).filter(|s| s.count.complete).ok_or_else(|| damaged(&file.name))
    };
    let shares = parts.iter().map(read).collect::<Result<Vec<_>>>()?;
    let files = parts.iter().map(|part| part.0);
    let (split_otherwise, usual) =
        strays(shares.iter().map(|share| (&share.plan, &share.count.engine)).zip(files));
    refuse(
        &format!("foreign shards, which split the work in another way than {}", usual.label()),
        split_otherwise,
        "delete them, and run them with the same release and --formulation as the others",
    )?;
    let mut total = Count { complete: true, others: shares[0].count.others, ..Count::default() };
    for share in &shares {
        let Count { value, placements, elapsed, engine, .. } = share.count.clone();
        if value.as_ref().zip(total.value.as_ref()).is_some_and(|(own, other)| own != other) {
            return Err(unfitting());
        }
        (total.value, total.engine) = (total.value.or(value), engine);
        total.placements += placements;
        total.elapsed = total.elapsed.saturating_add(elapsed);
    }
    if let Some(symmetric) = shares[0].symmetric.clone() {
        total.classes = Some(symmetric.classes(&total.placements).ok_or_else(unfitting)?);
    }
    Ok(total)
}
