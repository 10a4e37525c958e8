//! Feeding the device in submissions that are short, without letting it idle between them.

use std::time::{Duration, Instant};

use wgpu::{ComputePipeline, SubmissionIndex};

use crate::device::{Gpu, Job};
use crate::error::Result;

/// The time of one submission. It is far below any watchdog, and keeps a display and Ctrl-C responsive.
const TARGET: Duration = Duration::from_millis(16);

/// Recording more than this would itself take as long as the target.
const MAX_DISPATCHES: usize = 1024;

/// Adapts the number of dispatches in a submission to the target time.
#[derive(Debug)]
pub(crate) struct Pace {
    dispatches: usize,
    running: Option<SubmissionIndex>,
}

impl Pace {
    pub(crate) fn new() -> Self {
        Self { dispatches: 1, running: None }
    }

    /// How many dispatches to ask for next.
    pub(crate) fn dispatches(&self) -> usize {
        self.dispatches
    }

    /// Submits `jobs`, and returns while the last submission runs.
    pub(crate) fn run(
        &mut self,
        gpu: &Gpu,
        pipeline: &ComputePipeline,
        jobs: &[Job],
    ) -> Result<()> {
        // This times the previous submission, which is a valid sample only if both are full.
        let timed = self.running.is_some() && 2 * jobs.len() > self.dispatches;
        let start = Instant::now();
        for jobs in jobs.chunks(self.dispatches) {
            if let Some(earlier) = self.running.replace(gpu.dispatch(pipeline, jobs)) {
                gpu.wait(earlier)?;
            }
        }
        if timed {
            self.learn(start.elapsed() / jobs.len().div_ceil(self.dispatches) as u32);
        }
        Ok(())
    }

    /// Waits for all that was submitted.
    pub(crate) fn finish(&mut self, gpu: &Gpu) -> Result<()> {
        self.running.take().map_or_else(|| gpu.check(), |last| gpu.wait(last))
    }

    fn learn(&mut self, submission: Duration) {
        if submission > 2 * TARGET {
            self.dispatches = self.dispatches.div_ceil(2);
        } else if submission < TARGET / 2 {
            self.dispatches = MAX_DISPATCHES.min(2 * self.dispatches);
        }
    }
}
