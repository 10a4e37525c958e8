//! Each query, held to a naive version of itself and to some worked answers.

mod clearance;
mod distances;
mod lab;
mod lines;
mod outlines;
mod paths;
mod regions;
mod sight;
mod support;
mod templates;
mod value_templates;
