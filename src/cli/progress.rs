//! Progress on standard error: one live line on a terminal, or a log with `-v`.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::note;
use crate::{Control, Progress};

/// Shows the latest news now and then, so that a short run shows nothing. Dropping it clears the line.
pub struct Meter {
    news: Arc<Mutex<News>>,
    verbose: bool,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

struct News {
    /// What is being worked on, and since when.
    subject: String,
    since: Instant,
    bounds: Option<[Option<f64>; 2]>,
    pending_bound: Option<f64>,
    /// The share that is done, and the first that was told and when, since a run may have resumed.
    share: Option<(f64, (f64, Instant))>,
}

impl Meter {
    pub fn new(verbose: bool, is_watched: bool) -> Meter {
        let news = Arc::new(Mutex::new(News::about(String::new())));
        let is_live = is_watched && !verbose;
        let ticker = (verbose || is_live).then(|| {
            let (stop, stopped) = mpsc::channel();
            let news = news.clone();
            let pause = Duration::from_millis(if is_live { 250 } else { 1000 });
            let ticker = thread::spawn(move || {
                let style =
                    ProgressStyle::with_template("{spinner} {wide_msg}").expect("a valid template");
                let bar = is_live.then(|| ProgressBar::new_spinner().with_style(style));
                while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    let line = news.lock().unwrap_or_else(PoisonError::into_inner).line();
                    match &bar {
                        Some(bar) => {
                            bar.set_message(line);
                            bar.tick();
                        }
                        None => note(line),
                    }
                }
                if let Some(bar) = bar {
                    bar.finish_and_clear();
                }
            });
            (stop, ticker)
        });
        Meter { news, verbose, ticker }
    }

    /// `control`, with its news shown here.
    pub fn watching(&self, control: Control) -> Control {
        let news = self.news.clone();
        let verbose = self.verbose;
        control.with_progress(move |progress| {
            let mut news = news.lock().unwrap_or_else(PoisonError::into_inner);
            match *progress {
                Progress::Remark(ref remark) if verbose => note(remark),
                Progress::Entry { index, of, ref params, .. } => {
                    let subject = format!("{index} of {of} ({params})");
                    if verbose {
                        note(format!("{subject}:"));
                    }
                    *news = News::about(subject + ": ");
                }
                Progress::Bounds { value, bound } => news.bounds = Some([value, bound]),
                Progress::PendingBound(bound) => news.pending_bound = Some(bound),
                Progress::Share(share) => {
                    let first = news.share.map(|(_, first)| first).filter(|first| first.0 <= share);
                    news.share = Some((share, first.unwrap_or((share, Instant::now()))));
                }
                _ => {}
            }
        })
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some((stop, ticker)) = self.ticker.take() {
            drop(stop);
            let _ = ticker.join();
        }
    }
}

impl News {
    fn about(subject: String) -> News {
        News { subject, since: Instant::now(), bounds: None, pending_bound: None, share: None }
    }

    fn line(&self) -> String {
        let shown = |value: Option<f64>| value.map_or("none yet".into(), |value| value.to_string());
        let bounds = self.bounds.map(|[value, bound]| {
            let pending = self.pending_bound.map(|bound| format!(" (HiGHS is at {bound})"));
            format!("value {}, bound {}{}", shown(value), shown(bound), pending.unwrap_or_default())
        });
        let share = self.share.map(|(share, (first, then))| {
            let left = then.elapsed().as_secs_f64() * (1.0 - share) / (share - first);
            let left = Duration::try_from_secs_f64(left)
                .map(|left| format!(", about {} left", HumanDuration(left)));
            format!("{:.1}% done{}", 100.0 * share, left.unwrap_or_default())
        });
        let state = bounds.into_iter().chain(share).reduce(|one, other| format!("{one}, {other}"));
        let state = state.unwrap_or("working".into());
        let elapsed = self.since.elapsed();
        format!("{}{state}, {:.0} s", self.subject, elapsed.as_secs_f64())
    }
}
