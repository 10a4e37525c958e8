//! Watching Life.
