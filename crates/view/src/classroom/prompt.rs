//! Steps on request.

use std::io::{self, BufRead, Read, Write};

use torula::life::{Control, Count, Engine, Pacer};

use super::TextOptions;
use crate::spots::Spots;
use crate::zoom::{self, extent};
use crate::{Error, series};

/// The longest answer that is read, so that input with no newline cannot exhaust memory.
const MAX_ANSWER_BYTES: u64 = 1 << 16;

impl TextOptions {
    /// Prints the board, then keeps asking how many steps to take and prints each generation.
    ///
    /// An answer of 0 ends it, and so does the end of the input. After a bad answer it asks again.
    ///
    /// # Errors
    ///
    /// If the engine, the input or the output fails, or a board would pass the limit.
    pub fn prompt(
        &self,
        mut input: impl BufRead,
        mut output: impl Write,
        engine: &mut dyn Engine,
    ) -> Result<(), Error> {
        self.print(&mut output, engine)?;
        while let Some(steps) = ask(&mut input, &mut output)? {
            let mut pacer = Pacer::new(steps).every(&self.every);
            while pacer.advance(engine, &Control::new())? {
                self.print(&mut output, engine)?;
            }
        }
        Ok(output.flush()?)
    }

    fn print(&self, output: &mut impl Write, engine: &dyn Engine) -> Result<(), Error> {
        let area = extent(engine)?.unwrap_or_default();
        let viewport = self.viewport(&area, 1.0)?;
        series::check_memory(self.max_memory, engine.topology(), zoom::area(viewport.size()))?;
        let board = Spots::of(engine, &viewport)?.printed();
        write!(output, "Generation {}", engine.generation())?;
        if engine.topology().size().is_none() {
            write!(output, ", from {}", area.top_left)?;
        }
        Ok(writeln!(output, "\n{board}")?)
    }
}

/// The next number of steps, or `None` if there are to be no more.
fn ask(input: &mut impl BufRead, output: &mut impl Write) -> io::Result<Option<Count>> {
    loop {
        write!(output, "How many steps? (0 to stop) ")?;
        output.flush()?;
        let mut answer = Vec::new();
        let length = input.by_ref().take(MAX_ANSWER_BYTES).read_until(b'\n', &mut answer)?;
        if length as u64 == MAX_ANSWER_BYTES {
            return Err(io::Error::other("the answer is far too long to be a number of steps"));
        }
        // An answer from a file is not echoed, and the next board needs a line of its own.
        writeln!(output)?;
        let answer = String::from_utf8_lossy(&answer);
        // A file of answers from Windows may start with a byte-order mark.
        match answer.trim_start_matches('\u{FEFF}').trim().parse::<Count>() {
            Ok(steps) => return Ok((!steps.is_zero()).then_some(steps)),
            Err(_) if length == 0 => return Ok(None),
            Err(_) => writeln!(output, "Please give a whole number, such as 3.")?,
        }
    }
}
