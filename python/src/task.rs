//! Work on a thread of its own. That thread never touches Python, which only waits for it in short
//! spells, and so can answer signals, show progress, and exit at any time.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TrySendError};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use bezzel::cli::{JournalFile, with_launched_highs};
use bezzel::{Control, Error, Options, Progress, Result};
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::answer::Answer;
use crate::exception;
use crate::request::{Request, duration};
use crate::source::Source;

/// How many boards a list may be ahead of its reader.
const BACKLOG: usize = 256;
const PAUSE: Duration = Duration::from_millis(2);
/// As large as that of a main thread.
const STACK: usize = 8 << 20;

/// The control that all tasks stop with, and how many of them are at work.
static ALL: LazyLock<Mutex<Control>> = LazyLock::new(Mutex::default);
static AT_WORK: AtomicUsize = AtomicUsize::new(0);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    time_limit: Option<f64>,
    threads: Option<NonZeroUsize>,
    seed: u64,
    formulation: Option<String>,
    engine: Option<String>,
    without: Vec<String>,
    cross_check: bool,
    journal: Option<PathBuf>,
    is_watched: bool,
}

impl Settings {
    fn options(&self, control: Control) -> Result<Options> {
        let mut options = with_launched_highs(Options::default());
        if let Some(name) = &self.formulation {
            options.formulation = name.parse()?;
        }
        options.engine = self.engine.as_deref().unwrap_or("auto").parse()?;
        options.without = self.without.iter().map(|name| name.parse()).collect::<Result<_>>()?;
        options.threads = self.threads;
        options.seed = self.seed;
        options.cross_check = self.cross_check;
        options.control = match self.time_limit {
            Some(seconds) => control.with_time_limit(duration(seconds)?),
            None => control,
        };
        Ok(options)
    }
}

#[pyclass(frozen)]
pub struct Task {
    control: Control,
    answers: Mutex<Receiver<Result<Answer>>>,
    /// The fields of Python's `Progress`.
    news: Arc<Mutex<Value>>,
}

#[pymethods]
impl Task {
    /// `request` is the JSON of a [`Request`] and of the settings.
    #[new]
    fn new(source: Option<&Source>, request: &str) -> PyResult<Task> {
        let (request, settings): (Request, Settings) =
            serde_json::from_str(request).map_err(|error| {
                let cause = error.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default();
                exception(Error::input(
                    format!("an argument is wrong: {cause}"),
                    "see the method's docstring",
                ))
            })?;
        let mut control = locked(&ALL).split();
        let news = Arc::new(Mutex::new(json!({})));
        if settings.is_watched {
            let news = news.clone();
            control = control.with_progress(move |progress| record(&mut locked(&news), progress));
        }
        let mut options = settings.options(control.clone()).map_err(exception)?;
        let source = source.map(|source| source.0.clone());
        let (sender, answers) = mpsc::sync_channel(BACKLOG);
        let work = move || {
            let stop = options.control.clone();
            let send = |mut answer| loop {
                match sender.try_send(answer) {
                    Err(TrySendError::Full(back)) if !stop.stopped() => answer = back,
                    sent => return sent.is_ok(),
                }
                thread::sleep(PAUSE);
            };
            let ask = || {
                if let Some(path) = settings.journal {
                    options.journal =
                        Some(JournalFile::open(path, true, request.is_for_shard())?.journal);
                }
                request.ask(source.as_deref(), &options, |board| send(Ok(board)))
            };
            let last = catch_unwind(AssertUnwindSafe(ask))
                .unwrap_or_else(|_| Err(Error::Fault("a panic".into())));
            // The journal is unlocked before anyone hears that the work has ended.
            drop(options);
            AT_WORK.fetch_sub(1, Ordering::SeqCst);
            let _ = sender.send(last);
        };
        AT_WORK.fetch_add(1, Ordering::SeqCst);
        if let Err(error) = thread::Builder::new().stack_size(STACK).spawn(work) {
            AT_WORK.fetch_sub(1, Ordering::SeqCst);
            return Err(error.into());
        }
        Ok(Task { control, answers: Mutex::new(answers), news })
    }

    /// The next answer, if it comes within so many seconds.
    fn wait(&self, python: Python, seconds: f64) -> PyResult<Option<Answer>> {
        match python.detach(|| locked(&self.answers).recv_timeout(Duration::from_secs_f64(seconds)))
        {
            Ok(answer) => answer.map(Some).map_err(exception),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(exception(Error::Stopped)),
        }
    }

    fn cancel(&self) {
        self.control.cancel();
    }

    fn news(&self) -> String {
        locked(&self.news).to_string()
    }
}

fn record(news: &mut Value, progress: &Progress) {
    match progress {
        Progress::Bounds { value, bound } => {
            news["value"] = json!(value);
            news["bound"] = json!(bound);
        }
        Progress::Share(share) => news["share"] = json!(share),
        Progress::Entry { index, of, .. } => *news = json!({"entry": index, "entries": of}),
        _ => {}
    }
}

/// Stops all tasks, and waits so many seconds at most for them to end.
#[pyfunction]
pub fn stop_all(python: Python, seconds: f64) {
    std::mem::take(&mut *locked(&ALL)).cancel();
    let start = Instant::now();
    python.detach(|| {
        while AT_WORK.load(Ordering::SeqCst) > 0 && start.elapsed().as_secs_f64() < seconds {
            thread::sleep(PAUSE);
        }
    });
}
