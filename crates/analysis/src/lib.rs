//! What a pattern is and becomes.
