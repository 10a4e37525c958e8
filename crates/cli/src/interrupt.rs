//! Ctrl-C as a request: a long job finishes its step, keeps what it has, and only then ends.

use std::process;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use anyhow::{Context, Result};

/// What shells report for a program that Ctrl-C ended.
pub(crate) const EXIT_CODE: u8 = 130;

static INSTALLED: AtomicBool = AtomicBool::new(false);
static DEFERRED: AtomicBool = AtomicBool::new(false);
static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on, the first interrupt is only noted. A second one ends the program at once.
pub(crate) fn defer() -> Result<()> {
    DEFERRED.store(true, SeqCst);
    if INSTALLED.swap(true, SeqCst) {
        return Ok(());
    }
    let on_interrupt = || {
        if REQUESTED.swap(true, SeqCst) || !DEFERRED.load(SeqCst) {
            process::exit(EXIT_CODE.into());
        }
    };
    ctrlc::set_handler(on_interrupt).context("cannot listen for Ctrl-C")
}

/// From now on, there is nothing to lose, and an interrupt ends the program at once.
pub(crate) fn allow() {
    DEFERRED.store(false, SeqCst);
}

/// Whether a deferred interrupt has come.
pub(crate) fn requested() -> bool {
    REQUESTED.load(SeqCst)
}
