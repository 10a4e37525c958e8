//! How much memory this process may use.

use std::sync::OnceLock;

/// The least of the machine's memory, the limit of the process's control group (as set by Slurm,
/// systemd or a container), and its limits on address space and data (`ulimit -v` and `-d`).
pub fn process_limit() -> usize {
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let physical = physical_limit().filter(|&bytes| bytes > 0).unwrap_or(2 << 30);
        let least = resource_limits().into_iter().flatten().fold(physical, u64::min);
        least.min(isize::MAX as u64) as usize
    })
}

/// The cap of an engine on the plane that was given none.
pub(crate) fn default_cap() -> usize {
    process_limit() / 2
}

#[cfg(target_family = "wasm")]
fn physical_limit() -> Option<u64> {
    None
}

#[cfg(not(target_family = "wasm"))]
fn physical_limit() -> Option<u64> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let nothing = ProcessRefreshKind::nothing();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    let group = system.process(pid).and_then(|process| process.cgroup_limits());
    Some(group.map_or(system.total_memory(), |limits| limits.total_memory))
}

fn resource_limits() -> [Option<u64>; 2] {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current)
    }
    #[cfg(not(target_os = "linux"))]
    [None; 2]
}

/// What is left under a cap for making output. It is at least 8 MiB, so small jobs always fit.
pub fn spare_bytes(cap: usize, held: usize) -> usize {
    cap.saturating_sub(held).max(8 << 20)
}

/// A size for a message.
pub fn in_units(bytes: usize) -> String {
    if bytes < 1 << 20 { format!("{bytes} bytes") } else { format!("{} MiB", bytes >> 20) }
}

/// Hints that an item will be needed soon. Unlike a read, it holds up nothing that follows.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = fearless_simd::Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(token: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        let start = std::ptr::from_ref(item).cast::<i8>();
        for line in 0..size_of::<T>().div_ceil(64) {
            hint(token, start.wrapping_add(64 * line));
        }
        // An item that is not aligned may end in one more cache line.
        if size_of::<T>() > align_of::<T>() {
            hint(token, start.wrapping_add(size_of::<T>() - 1));
        }
    }
}
