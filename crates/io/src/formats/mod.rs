//! The formats, a module each.
//!
//! A reader takes lines and returns the pattern where it lies; all else that it learns goes into a
//! [`Draft`](crate::read::Draft). A writer is handed the cells in the form that it needs, after
//! every check, so only its output can fail.

pub(crate) mod apgcode;
pub(crate) mod cells;
pub(crate) mod lab;
pub(crate) mod life105;
pub(crate) mod life106;
pub(crate) mod macrocell;
pub(crate) mod mcell;
pub(crate) mod pbm;
pub(crate) mod rle;
mod run_list;
mod scatter;
