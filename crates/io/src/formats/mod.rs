//! The formats, a module each.
//!
//! A reader takes lines and returns the pattern where it lies; all else that it learns goes into its
//! [`Metadata`](crate::tools::Metadata). A writer is called after the limits are checked.

pub(crate) mod apgcode;
pub(crate) mod cells;
pub(crate) mod drawn;
pub(crate) mod life105;
pub(crate) mod life106;
pub(crate) mod macrocell;
pub(crate) mod mcell;
pub(crate) mod pbm;
pub(crate) mod rle;
