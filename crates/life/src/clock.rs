//! Time, on systems that have a clock and on those that have none.
//!
//! Bare WebAssembly has none, and asking for one panics. There, time passes by what the engines
//! [`spend`]: rough estimates of their own work.

pub(crate) use imp::{Instant, spend};

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod imp {
    pub(crate) use std::time::Instant;

    #[inline(always)]
    pub(crate) fn spend(_nanoseconds: u64) {}
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod imp {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::time::Duration;

    static NANOSECONDS: AtomicU64 = AtomicU64::new(0);

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Instant(u64);

    impl Instant {
        pub(crate) fn now() -> Self {
            Self(NANOSECONDS.load(Relaxed))
        }

        pub(crate) fn elapsed(self) -> Duration {
            Duration::from_nanos(Self::now().0.wrapping_sub(self.0))
        }
    }

    pub(crate) fn spend(nanoseconds: u64) {
        NANOSECONDS.fetch_add(nanoseconds, Relaxed);
    }
}
