//! Black-box tests: each runs the binary in a scratch folder, and reads what a user would see.

mod analysis;
mod bench;
mod classroom;
mod convert;
mod edits;
mod failures;
mod families;
mod gpu;
mod help;
#[cfg(unix)]
mod long_runs;
mod manual;
mod memory;
#[cfg(all(unix, feature = "mpi"))]
mod mpi;
mod output;
mod pictures;
mod samples;
mod scratch;
mod trace;
mod watch;
mod worlds;
