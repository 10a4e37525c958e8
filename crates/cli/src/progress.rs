//! The progress bar of every long job.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A job that ends sooner than this draws nothing.
const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(250);
/// Fine enough to estimate the time left from the first second of a job of years.
const LENGTH: f64 = 1e9;
const TEMPLATE: &str = "{msg} [{wide_bar}] {percent:>3}%  {elapsed} gone, about {eta} left";

/// A bar on standard error, if that is a terminal. It is wiped when dropped.
#[derive(Debug)]
pub(crate) struct Progress {
    label: &'static str,
    /// When the job began, if there is anyone to watch it.
    watched_since: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub(crate) fn new(label: &'static str) -> Self {
        let watched_since = io::stderr().is_terminal().then(Instant::now);
        Self { label, watched_since, bar: OnceLock::new() }
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.watched_since.is_some()
    }

    /// Shows that this share of the job is done, from 0 to 1.
    pub(crate) fn set(&self, share: f64) {
        let Some(elapsed) = self.watched_since.map(|start| start.elapsed()) else { return };
        if elapsed >= DELAY {
            let position = (share * LENGTH) as u64;
            self.bar.get_or_init(|| self.reveal(position, elapsed)).set_position(position);
        }
    }

    fn reveal(&self, position: u64, elapsed: Duration) -> ProgressBar {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::new(LENGTH as u64)
            .with_style(style.progress_chars("=> "))
            .with_message(self.label)
            .with_position(position)
            .with_elapsed(elapsed)
            .with_finish(ProgressFinish::AndClear);
        // Otherwise the starting position would count as progress made in no time.
        bar.reset_eta();
        bar.enable_steady_tick(REDRAW);
        bar
    }
}
