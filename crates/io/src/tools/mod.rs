//! What the formats are written with.

pub(crate) mod classify;
mod file_rule;
pub(crate) mod golly;
mod lines;
mod metadata;
pub(crate) mod notes;
mod options;
mod read_error;
mod replace;
mod run_list;
mod scatter;
mod wrapper;
mod write_error;

pub(crate) use file_rule::{FileRule, Rules, States, TableText};
pub(crate) use lines::{Line, Lines, fill};
pub(crate) use metadata::{Metadata, after_blank};
pub use options::{ReadOptions, WriteOptions};
pub(crate) use read_error::Result;
pub use read_error::{Ambiguity, ReadError, ReadErrorKind};
pub(crate) use replace::{Draft, Out, buffered, replaceable_target};
pub use replace::{abandon_drafts, check_replaceable, replace_file};
pub(crate) use run_list::RunList;
pub(crate) use scatter::{Scatter, read_point};
pub use write_error::{WriteError, WriteErrorKind};
