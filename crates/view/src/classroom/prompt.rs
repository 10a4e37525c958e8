//! Steps on request.

use std::io::{self, BufRead, Write};

use torula::io::to_printed;
use torula::life::{Control, Count, Engine};

use super::TextOptions;
use crate::Error;
use crate::zoom::extent;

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
        while let Some(mut left) = ask(&mut input, &mut output)? {
            while !left.is_zero() {
                let ran = engine.advance((&self.every).min(&left), &Control::new())?;
                left = left.checked_sub(&ran).unwrap_or_default();
                self.print(&mut output, engine)?;
            }
        }
        Ok(output.flush()?)
    }

    fn print(&self, output: &mut impl Write, engine: &dyn Engine) -> Result<(), Error> {
        let area = extent(engine)?.unwrap_or_default();
        let board = to_printed(&engine.view(&self.window(&area, 1.0)?)?);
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
        let ended = input.read_until(b'\n', &mut answer)? == 0;
        // An answer from a file is not echoed, and the next board needs a line of its own.
        writeln!(output)?;
        match String::from_utf8_lossy(&answer).trim().parse::<Count>() {
            Ok(steps) => return Ok((!steps.is_zero()).then_some(steps)),
            Err(_) if ended => return Ok(None),
            Err(_) => writeln!(output, "Please give a whole number, such as 3.")?,
        }
    }
}
