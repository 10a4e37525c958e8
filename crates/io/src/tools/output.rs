//! The buffer that every format writes to.

use std::io::{self, BufWriter, Write};

pub(crate) type Out<'a> = BufWriter<&'a mut dyn Write>;

const BUFFER_BYTES: usize = 1 << 20;

/// Runs `fill` on a buffer over `output`. If it fails, what is still in the buffer is dropped.
pub(crate) fn buffered<T, E: From<io::Error>>(
    output: &mut dyn Write,
    fill: impl FnOnce(&mut Out<'_>) -> Result<T, E>,
) -> Result<T, E> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, output);
    let result = fill(&mut out).and_then(|value| Ok(out.flush().map(|()| value)?));
    drop(out.into_parts());
    result
}
