//! Runs the program.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// What one run of the program did.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_bezzel"))
}

/// Runs the program with `arguments`, and `input` on its standard input.
pub fn run_with(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = program();
    command.args(arguments);
    finish(command, input.as_ref())
}

/// Like [`run_on`], with a cap on the program's memory.
pub fn run_within(megabytes: u64, line: &str, input: &str) -> Run {
    let script = format!("ulimit -v {megabytes}000; exec \"$0\" {line}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).arg(program().get_program());
    finish(shell, input.as_bytes())
}

/// Runs the program in `folder`, with `line` as a shell reads it.
pub fn run_in(folder: &Path, line: &str) -> Run {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("exec \"$0\" {line}")])
        .arg(program().get_program())
        .current_dir(folder);
    finish(shell, b"")
}

fn finish(command: Command, input: &[u8]) -> Run {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

/// Runs the program with the words of `line`, and `input` on its standard input.
pub fn run_on(line: &str, input: impl AsRef<[u8]>) -> Run {
    run_with(&line.split_whitespace().collect::<Vec<_>>(), input)
}

/// Runs the program with the words of `line`.
pub fn run(line: &str) -> Run {
    run_on(line, "")
}

impl Run {
    /// The output of a run that answered and had nothing else to say.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (0, ""), "{}", self.stdout);
        self.stdout
    }

    /// [`Run::answer`] as JSON.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.answer()).unwrap()
    }

    /// The message of a run that refused its input and printed no result.
    #[track_caller]
    pub fn refusal(self) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (2, ""), "{}", self.stderr);
        self.stderr
    }
}
