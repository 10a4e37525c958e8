//! Each query, held to a naive version of itself and to some worked answers.

mod clearance;
mod distances;
mod lab;
mod lines;
mod regions;
mod support;
mod templates;
