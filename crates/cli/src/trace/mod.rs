//! The population curve of a run, as CSV or as a chart.

mod chart;
mod traced;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use chart::Chart;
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
    /// `taken` are the other places that the command reads or writes.
    pub(crate) fn create(place: &Place, taken: &[Place]) -> Result<Self> {
        let name =
            if *place == Place::Standard { "standard output".to_owned() } else { place.name() };
        ensure!(
            !taken.iter().any(|it| it.is(place)),
            "--trace needs a file of its own, and {name} is in use"
        );
        let (out, is_chart): (Box<dyn Write + Send>, _) = match place {
            Place::Standard => (Box::new(io::stdout()), false),
            Place::File(path) => {
                let is_chart = is_chart(path)?;
                (
                    Box::new(File::create(path).with_context(|| format!("cannot write {name}"))?),
                    is_chart,
                )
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

fn is_chart(path: &Path) -> Result<bool> {
    let is_named =
        |wanted: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    if PictureFormat::from_path(path).is_some() || is_named("gz") {
        bail!("{}: a trace is plain CSV, or a chart if its name ends in .svg", path.display());
    }
    Ok(is_named("svg"))
}
