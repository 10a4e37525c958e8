//! Tests of the public API. Those of the playback and the screens lie beside their code.

mod check;
mod pictures;
mod text;

use torula::io::{Document, read};

/// A torus, from rows that end in `/`.
fn document(rows: &str) -> Document {
    read(rows.replace('/', "\n").as_bytes()).unwrap()
}

const GLIDER_ON_PLANE: &str = "x = 3, y = 3\nbo$2bo$3o!";
