//! HiGHS in a child process. The job, hints and events travel as lines of JSON.

use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{ChildStderr, Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::{iter, thread};

use serde::Serialize;

use super::job::{Event, Job, Link};
use super::native;
use crate::error::{Error, Result};

pub fn spawn(program: &Path, argument: &str, job: Job) -> Result<Link> {
    let mut command = Command::new(program);
    command.arg(argument).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // In a group of its own the child does not see Ctrl-C, which is the parent's to answer.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut process = command.spawn().map_err(|error| {
        Error::Fault(format!("cannot start {} to run HiGHS: {error}", program.display()))
    })?;
    let mut input = BufWriter::new(process.stdin.take().expect("standard input is piped"));
    let output = BufReader::new(process.stdout.take().expect("standard output is piped"));
    let errors = process.stderr.take().expect("standard error is piped");

    let ((hints, hints_in), (events_out, events)) = (mpsc::channel(), mpsc::channel());
    thread::spawn(move || {
        write_line(&mut input, &job)?;
        drop(job);
        hints_in.iter().try_for_each(|ones| write_line(&mut input, &ones))
    });
    thread::spawn(move || {
        let lines = output.lines().map_while(io::Result::ok);
        let events = lines.filter_map(|line| serde_json::from_str(&line).ok());
        events
            .chain(iter::once_with(|| last_words(errors)).flatten())
            .try_for_each(|event| events_out.send(event))
    });
    Ok(Link { hints, events, process: Some(process) })
}

/// An allocation that fails, in Rust or in C++, ends the child with a word on standard error.
fn last_words(errors: ChildStderr) -> Option<Event> {
    let text = io::read_to_string(errors).ok()?;
    (text.contains("memory allocation") || text.contains("bad_alloc")).then_some(Event::OutOfMemory)
}

/// The child's side. It returns as soon as `input` closes, which happens however the parent ends;
/// the caller must then end the process.
pub fn serve(input: impl BufRead, output: impl Write + Send + 'static) -> io::Result<()> {
    let mut lines = input.lines();
    let Some(job) = lines.next().transpose()? else { return Ok(()) };
    let (hints, hints_in) = mpsc::channel();
    thread::spawn(move || {
        let output = Mutex::new(BufWriter::new(output));
        // If a write fails the parent is gone, and `input` closes too.
        let send = |event| drop(output.lock().map(|mut output| write_line(&mut *output, &event)));
        match serde_json::from_str::<Job>(&job) {
            Ok(job) => native::run(&job, hints_in, &send),
            Err(error) => send(Event::Failed(error.to_string())),
        }
    });
    for line in lines {
        // A run that has ended needs no hints.
        let _ = hints.send(serde_json::from_str(&line?)?);
    }
    Ok(())
}

fn write_line(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *output, message)?;
    output.write_all(b"\n")?;
    output.flush()
}
