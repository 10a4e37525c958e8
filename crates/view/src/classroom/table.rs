//! Generations side by side.

use std::io::{self, Write};

use torula::analysis::Search;
use torula::life::{Control, Count, Engine, Pacer, World};

use super::TextOptions;
use crate::spots::Spots;
use crate::zoom::{area, around, extent};
use crate::{Error, series};

const GAP: &str = "  ";

/// The limits of the search for a verdict, low enough that it ends quickly.
const SEARCHED_GENERATIONS: u64 = 10_000;
const SEARCHED_POPULATION: u64 = 10_000;

/// A large pattern is followed for fewer generations: as many as make about so many cell updates.
const SEARCHED_UPDATES: f64 = 1e9;
const FEWEST_GENERATIONS: u64 = 100;

/// A live cell on the plane takes about as long to follow as this many cells of a board.
const PLANE_CELL_COST: f64 = 100.0;

impl TextOptions {
    /// Runs an engine, and writes the boards from first to last side by side. Then it says what
    /// the pattern is, or becomes within 10,000 generations. A large one is followed for fewer.
    ///
    /// On the plane, each shows the same rectangle, so that movement can be seen.
    ///
    /// # Errors
    ///
    /// If the engine or the output fails, or the table would pass the limit.
    pub fn table(
        &self,
        mut output: impl Write,
        engine: &mut dyn Engine,
        generations: &Count,
    ) -> Result<(), Error> {
        let planned = series::length(generations, &self.every);
        let (mut worlds, mut covered) = (Vec::new(), None);
        let mut pacer = Pacer::new(generations).every(&self.every);
        let viewport = loop {
            covered = around(covered.into_iter().chain(extent(engine)?));
            let viewport = self.viewport(&covered.clone().unwrap_or_default(), planned)?;
            // Each board is kept as a world, and then as a picture.
            let bytes = series::total(area(viewport.size()), planned) / 4.0;
            series::check_memory(self.max_memory, engine.topology(), bytes)?;
            worlds.push(engine.to_world()?);
            if !pacer.advance(engine, &Control::new())? {
                break viewport;
            }
        };

        let width = viewport.size().cols.max(heading(&engine.generation()).len());
        let abreast = (self.line_width.saturating_add(GAP.len()) / (width + GAP.len())).max(1);
        for group in worlds.chunks(abreast) {
            let boards: Result<Vec<_>, _> = group
                .iter()
                .map(|world| Spots::of_pattern(world.pattern(), world.rule().states(), &viewport))
                .collect();
            let boards = boards?;
            write_line(&mut output, width, group.iter().map(|world| heading(world.generation())))?;
            for row in 0..viewport.size().rows {
                write_line(&mut output, width, boards.iter().map(|board| board.printed_row(row)))?;
            }
            writeln!(output)?;
        }
        // The search can take a while, and the boards need not wait for it.
        output.flush()?;
        writeln!(output, "Verdict: {}", verdict(&worlds[0]))?;
        Ok(output.flush()?)
    }
}

fn verdict(world: &World) -> String {
    let on_plane = || world.pattern().population().to_f64() * PLANE_CELL_COST;
    let affordable = SEARCHED_UPDATES / world.topology().size().map_or_else(on_plane, area);
    let generations = (affordable as u64).clamp(FEWEST_GENERATIONS, SEARCHED_GENERATIONS);
    let search = Search::new().generations(generations).max_population(SEARCHED_POPULATION);
    match search.identify(world, &Control::new()) {
        Ok(identity) => identity.to_string(),
        Err(error) => format!("unknown, since {error}"),
    }
}

fn heading(generation: &Count) -> String {
    format!("gen {generation}")
}

fn write_line(
    output: &mut impl Write,
    width: usize,
    columns: impl Iterator<Item = String>,
) -> io::Result<()> {
    let padded = |text: String| format!("{text}{}{GAP}", " ".repeat(width - text.len()));
    let line: String = columns.map(padded).collect();
    writeln!(output, "{}", line.trim_end())
}
