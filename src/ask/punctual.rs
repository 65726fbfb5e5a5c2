//! Keeps to the time limit on a board so large that a single step of the work can overrun it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::engines::options::Options;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::Model;

/// On a board with no more positions than this, every step is short.
const SMALL: usize = 1_000;
/// How long stopped work is waited for.
const GRACE: Duration = Duration::from_millis(250);
const POLL: Duration = Duration::from_millis(20);
/// That of a main thread.
const STACK: usize = 8 << 20;

/// The result of `work`, or [`Error::Stopped`] if that is not there soon after the control stops.
/// The work is then left behind on its own thread, until it next looks at the control.
pub fn punctually<T: Send + 'static>(
    model: &Model,
    options: &Options,
    work: impl FnOnce(&Model, &Options) -> Result<T> + Send + 'static,
) -> Result<T> {
    if model.board.positions() <= SMALL || !cfg!(feature = "parallel") {
        return work(model, options);
    }
    let control = &options.control;
    control.proceed()?;
    let model = model.clone();
    let options = options.clone();
    let (sender, results) = mpsc::channel();
    thread::Builder::new()
        .stack_size(STACK)
        .spawn(move || drop(sender.send(work(&model, &options))))
        .map_err(|error| Error::Fault(format!("cannot start a thread: {error}")))?;
    loop {
        let is_stopped = control.stopped();
        match results.recv_timeout(if is_stopped { GRACE } else { POLL }) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) if is_stopped => return Err(Error::Stopped),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(Error::Fault("a panic".into())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::bundled;

    #[test]
    fn work_that_ignores_its_control_is_left_behind() {
        let model = bundled("kings", &[("n", 40)]);
        let options = Options::default();
        assert_eq!(punctually(&model, &options, |_, _| Ok(7)).unwrap(), 7);

        let (_never_sent, blocked) = mpsc::channel::<()>();
        let result = punctually(&model, &options, move |_, options| {
            options.control.cancel();
            Ok(blocked.recv())
        });
        assert!(matches!(result, Err(Error::Stopped)));
    }
}
