//! The public API, held to naive versions of itself.

mod automaton;
mod bits;
mod build;
mod geometry;
mod pixels;
mod queries;
mod reshape;
#[cfg(feature = "serde")]
mod serialize;
mod support;
mod text;
mod views;
