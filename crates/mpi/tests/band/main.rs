//! Bands against the reference, and what the ranks do when one of them fails.

#[path = "../../../life/tests/common/mod.rs"]
mod common;
mod files;
mod stepping;
mod threads;
