//! The crate as its users see it, in one binary so that it links once.

mod conventions;
mod drawn;
mod encodings;
mod errors;
mod labs;
mod limits;
mod macrocell;
mod notes;
mod pbm;
mod plain;
mod properties;
mod rle;
mod samples;
mod saving;
mod series;
mod states;
mod support;
