//! Published figures, and slow but plain searches to check the quick ones against.

mod boards;
mod census;
mod objects;
mod plane;
mod support;
