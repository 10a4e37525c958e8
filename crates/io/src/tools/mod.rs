//! What the formats are written with.

pub(crate) mod classify;
pub(crate) mod golly;
pub(crate) mod lines;
pub(crate) mod metadata;
pub(crate) mod notes;
pub(crate) mod options;
pub(crate) mod output;
pub(crate) mod read_error;
pub(crate) mod replace;
pub(crate) mod run_list;
pub(crate) mod scatter;
pub(crate) mod write_error;
