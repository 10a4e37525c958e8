//! Signals. By default they end the program, but a long job first saves what it has.

use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use signal_hook::consts::SIGINT;

/// What to do at SIGINT, SIGTERM, SIGHUP or SIGXCPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Policy {
    /// Die of the signal, as if there were no handler.
    Default,
    /// Exit at once.
    Exit,
    /// Set [`should_stop`]. Only a second Ctrl-C exits, since a job under a scheduler and `mpirun`
    /// gets SIGTERM from both.
    Defer,
    /// Set [`should_stop`], and exit a little later, in case the job hangs on a closed terminal.
    DeferBriefly,
}

/// `timeout` signals a process and then its group, so a repeat this soon is the same request.
const REPEAT: Duration = Duration::from_millis(100);

static FIRST_SIGNAL: AtomicI32 = AtomicI32::new(0);
static WANTS_CHECKPOINT: AtomicBool = AtomicBool::new(false);

fn policy() -> MutexGuard<'static, Policy> {
    static POLICY: Mutex<Policy> = Mutex::new(Policy::Default);
    POLICY.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn set_policy(new: Policy) {
    *policy() = new;
}

/// Whether a deferred signal has come.
pub(crate) fn should_stop() -> bool {
    FIRST_SIGNAL.load(SeqCst) != 0
}

/// Whether SIGUSR1 has come since it was last [taken](take_checkpoint_request).
pub(crate) fn wants_checkpoint() -> bool {
    WANTS_CHECKPOINT.load(SeqCst)
}

pub(crate) fn take_checkpoint_request() -> bool {
    wants_checkpoint() && WANTS_CHECKPOINT.swap(false, SeqCst)
}

/// 128 plus the signal's number. In the terminal viewer Ctrl-C is a key, and counts as SIGINT.
pub(crate) fn exit_code() -> u8 {
    128 + if should_stop() { FIRST_SIGNAL.load(SeqCst) } else { SIGINT } as u8
}

fn on_stop(signal: i32, first_at: &mut Option<Instant>) {
    let _ = FIRST_SIGNAL.compare_exchange(0, signal, SeqCst, SeqCst);
    let is_repeat = first_at.get_or_insert_with(Instant::now).elapsed() > REPEAT;
    let policy = *policy();
    match policy {
        Policy::Defer if !(is_repeat && signal == SIGINT) => return,
        Policy::DeferBriefly => thread::sleep(Duration::from_secs(2)),
        _ => {}
    }
    torula::io::internal::abandon_drafts();
    if policy == Policy::Default {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    process::exit(exit_code().into());
}

/// Starts the thread that handles signals.
#[cfg(unix)]
pub(crate) fn listen() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM, SIGUSR1, SIGXCPU, SIGXFSZ};

    // SIGINT is always handled: scripts send it to background jobs, which start with it ignored.
    let others = [SIGTERM, SIGHUP, SIGXCPU, SIGUSR1, SIGXFSZ].into_iter();
    let ignored = ignored_signals();
    let handled = others.filter(|signal| ignored >> (signal - 1) & 1 == 0).chain([SIGINT]);
    let (mut signals, mut first_at) = (signal_hook::iterator::Signals::new(handled)?, None);
    let on_signal = move |signal| match signal {
        SIGUSR1 => WANTS_CHECKPOINT.store(true, SeqCst),
        // The write that passed the limit on a file's size now fails, like any other.
        SIGXFSZ => {}
        _ => on_stop(signal, &mut first_at),
    };
    thread::Builder::new().spawn(move || signals.forever().for_each(on_signal)).map(drop)
}

/// A bit for each signal that is ignored. Only Linux tells that without `unsafe`, so elsewhere SIGHUP
/// counts as ignored unless the output is a terminal, which under `nohup` it never is.
#[cfg(unix)]
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .unwrap_or_else(|| u64::from(!io::IsTerminal::is_terminal(&io::stdout())))
}

#[cfg(not(unix))]
pub(crate) fn listen() -> io::Result<()> {
    let (has_come, mut first_at) = (std::sync::Arc::default(), None);
    signal_hook::flag::register(SIGINT, std::sync::Arc::clone(&has_come))?;
    let poll = move || loop {
        thread::sleep(REPEAT);
        if has_come.swap(false, SeqCst) {
            on_stop(SIGINT, &mut first_at);
        }
    };
    thread::Builder::new().spawn(poll).map(drop)
}
