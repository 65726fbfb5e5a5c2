//! Runs VeriPB, the checker of proofs.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{Doubt, FORMULA, Judged, PROOF, unreadable};
use crate::kernel::control::Control;
use crate::kernel::error::Error;

pub const INSTALL: &str = "cargo install --locked veripb@^3";
/// VeriPB gives a proof that starts otherwise to an older parser, which lets it change the objective.
pub const FIRST_LINE: &str = "pseudo-Boolean proof version 3.0";
const POLL: Duration = Duration::from_millis(1);
/// The most characters of its complaint that are passed on.
const MAX_QUOTED: usize = 400;

/// The least cost that the proof in `folder` shows, and that of its solution. `None` is infinite.
pub fn bounds(folder: &Path, control: &Control) -> Judged<[Option<i64>; 2]> {
    let first_line = first_line(folder).map_err(|error| unreadable(PROOF, &error))?;
    if first_line.trim_ascii_end() != FIRST_LINE.as_bytes() {
        let reason =
            format!("the first line of {PROOF} is not `{FIRST_LINE}`, and no other syntax is safe");
        return Err(Doubt::Fails(reason));
    }
    let (has_passed, output) = run(folder, control).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => {
                "`veripb` is missing, and is needed to check the proof".into()
            }
            _ => format!("cannot run `veripb`: {error}"),
        };
        Error::input(cause, format!("install VeriPB 3.0 with `{INSTALL}`"))
    })?;
    control.proceed()?;
    // It only warns of a step that is assumed.
    let is_clean = has_passed && !output.to_lowercase().contains("warning");
    match stated_bounds(&output) {
        Some(bounds) if is_clean => Ok(bounds),
        _ => {
            let words = output.split(|c: char| c.is_whitespace() || c.is_control());
            let complaint = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
            let quoted = String::from_iter(complaint.chars().take(MAX_QUOTED));
            Err(Doubt::Fails(format!("VeriPB does not confirm bounds from {PROOF}: {quoted}")))
        }
    }
}

fn stated_bounds(output: &str) -> Option<[Option<i64>; 2]> {
    let verdict = output.lines().find_map(|line| line.strip_prefix("s VERIFIED "))?;
    let ["BOUNDS", least, "<=", "obj", "<=", most] = Vec::from_iter(verdict.split_whitespace())[..]
    else {
        return None;
    };
    let bound = |word: &str| if word == "INF" { Some(None) } else { word.parse().ok().map(Some) };
    Some([bound(least)?, bound(most)?])
}

/// The first line of the proof, or its start if that is far too long.
fn first_line(folder: &Path) -> io::Result<Vec<u8>> {
    let start = File::open(folder.join(PROOF))?.take(2 * FIRST_LINE.len() as u64);
    let mut line = Vec::new();
    BufReader::new(start).read_until(b'\n', &mut line)?;
    Ok(line)
}

/// Whether it has ended well, and all that it has printed.
fn run(folder: &Path, control: &Control) -> io::Result<(bool, String)> {
    let mut log = tempfile::tempfile()?;
    let folder = std::path::absolute(folder)?;
    let mut command = Command::new("veripb");
    command.args([FORMULA, PROOF].map(|name| folder.join(name))).env("RUST_BACKTRACE", "0");
    let mut child =
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?).spawn()?;
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if control.stopped() => child.kill()?,
            None => {}
        }
        std::thread::sleep(POLL);
    };
    let mut output = Vec::new();
    log.rewind()?;
    log.read_to_end(&mut output)?;
    let ending = if status.code().is_none() { format!("\n{status}") } else { String::new() };
    Ok((status.success(), String::from_utf8_lossy(&output).into_owned() + &ending))
}
