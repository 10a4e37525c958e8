//! The population curve of a run, as CSV or as a chart.

mod chart;
mod traced;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chart::Chart;
use torula::io::{Format, check_replaceable};
use torula::life::Count;
use torula_view::PictureFormat;
pub(crate) use traced::Traced;

use crate::flags::Place;

/// One file of `--trace`. CSV is written as the run goes, and a chart at its end.
pub(crate) struct Trace {
    name: String,
    out: BufWriter<Box<dyn Write + Send>>,
    chart: Option<Chart>,
}

impl Trace {
    /// Opens none unless all are in order. `taken` are the other places that the command uses.
    pub(crate) fn create_all(places: &[Place], mut taken: Vec<Place>) -> Result<Vec<Self>> {
        for place in places {
            check(place, &taken)?;
            taken.push(place.clone());
        }
        places.iter().map(Self::create).collect()
    }

    fn create(place: &Place) -> Result<Self> {
        let (name, out, is_chart): (_, Box<dyn Write + Send>, _) = match place {
            Place::Standard => ("standard output".to_owned(), Box::new(io::stdout()), false),
            Place::File(path) => {
                let file =
                    File::create(path).with_context(|| format!("cannot write {}", place.name()));
                (place.name(), Box::new(file?), is_named(path, "svg"))
            }
        };
        let out = BufWriter::with_capacity(1 << 16, out);
        let mut trace = Self { name, out, chart: is_chart.then(Chart::default) };
        if !is_chart {
            trace.write(|out| writeln!(out, "generation,population"))?;
        }
        Ok(trace)
    }

    fn record(&mut self, generation: &Count, population: &Count) -> Result<()> {
        let Some(chart) = &mut self.chart else {
            // On a small board, printing numbers of any size takes as long as a step.
            return self.write(|out| match [generation, population].map(u64::try_from) {
                [Ok(generation), Ok(population)] => writeln!(out, "{generation},{population}"),
                _ => writeln!(out, "{generation},{population}"),
            });
        };
        chart.add(generation, population);
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        let chart = self.chart.take().map(|chart| chart.to_string()).unwrap_or_default();
        self.write(|out| out.write_all(chart.as_bytes()).and_then(|()| out.flush()))
    }

    fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write(&mut self.out).with_context(|| format!("cannot write {}", self.name))
    }
}

fn check(place: &Place, taken: &[Place]) -> Result<()> {
    let is_free = !taken.iter().any(|it| it.is(place));
    let Place::File(path) = place else {
        ensure!(is_free, "--trace - needs standard output to itself; give -o FILE, and no --json");
        return Ok(());
    };
    let name = path.display();
    ensure!(is_free, "--trace needs a file of its own, and {name} is in use");
    // A pattern's name here is likely a SOURCE, which must not be overwritten.
    let is_other = Format::Rle.saved_as(path).is_some() || PictureFormat::from_path(path).is_some();
    ensure!(
        !is_other && !is_named(path, "gz"),
        "--trace {name}: name a trace FILE.csv, or FILE.svg for a chart"
    );
    check_replaceable(path).with_context(|| format!("cannot write {name}"))
}

fn is_named(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}
