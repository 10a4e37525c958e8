//! Tests against published figures, and against naive searches.

mod boards;
mod census;
mod objects;
mod plane;
mod sources;
mod support;
