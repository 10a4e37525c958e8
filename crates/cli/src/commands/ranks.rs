//! `torula run` and `torula bench` with `--engine mpi`.

use std::time::Instant;

use anyhow::{Result, ensure};
use torula::io::{Document, Format};
use torula::life::{Count, Engine};
use torula_mpi::{Band, Cluster};

use super::Outcome;
use super::bench::Bench;
use super::run::{Run, conclude};
use crate::cluster::{on_leader, plain, report, run_legs};
use crate::destination::Destination;
use crate::flags::{Output, Share};

impl Run {
    pub(super) fn execute_on(&self, cluster: &Cluster) -> Result<Outcome> {
        let place = cluster.agree(self.place())?;
        let Share { mut band, template, seed } =
            self.source.open_band(cluster, &self.limits, &self.engine.band_options())?;
        let destination = |place| {
            let it = self.destination(place, &template)?;
            ensure!(it.animation().is_none(), "the mpi engine cannot write a GIF");
            Ok(it)
        };
        let destination = on_leader(cluster, || place.map(destination).transpose())?.flatten();

        let deadline = || self.checkpoint_every.and_then(|it| Instant::now().checked_add(it));
        let checkpoint = |band: &Band| {
            save(cluster, band, &template, destination.as_ref(), |to, it| {
                to.write_quietly(it).map(drop)
            })
        };
        let left = run_legs(cluster, &mut band, &self.generations, None, deadline, checkpoint)?;

        let destination = destination.filter(|it| left.is_zero() || it.file().is_some());
        save(cluster, &band, &template, destination.as_ref(), Destination::write)?;
        if self.json {
            let report = report(cluster, &band, seed)?;
            on_leader(cluster, || report.print_json())?;
        }
        if cluster.is_leader() {
            return Ok(conclude(&band.generation(), &left, destination.as_ref()));
        }
        Ok(outcome(&left))
    }
}

impl Bench {
    pub(super) fn execute_on(&self, cluster: &Cluster) -> Result<Outcome> {
        let Share { mut band, seed, .. } =
            self.source.open_band(cluster, &self.limits, &self.engine.band_options())?;
        let mut run = |generations, stride| {
            let left = run_legs(cluster, &mut band, generations, stride, || None, |_| Ok(()));
            // The clock must see the slowest rank.
            cluster.share(0);
            left
        };
        run(&self.warmup, None)?;
        let start = Instant::now();
        let left = run(&self.generations, self.step.as_ref())?;
        let seconds = start.elapsed().as_secs_f64();

        let mut report = report(cluster, &band, seed)?;
        report.add("simd", self.engine.simd().name());
        report.add("threads", rayon::current_num_threads());
        on_leader(cluster, || self.conclude(report, band.topology(), &left, seconds))?;
        Ok(outcome(&left))
    }
}

/// Saves to the leader's destination, if it has one: by bands if that can be done, else by `write`.
fn save(
    cluster: &Cluster,
    band: &Band,
    template: &Document,
    destination: Option<&Destination>,
    write: impl FnOnce(&Destination, &Document) -> Result<()>,
) -> Result<()> {
    let leader_says = |yes: bool| cluster.share(yes.into()).contains(&1);
    if !leader_says(destination.is_some()) {
        return Ok(());
    }
    let pbm = destination
        .filter(|it| it.output() == Output::Pattern(Format::Pbm))
        .and_then(Destination::file);
    if leader_says(pbm.is_some())
        && band.save_pbm(pbm.unwrap_or("".as_ref()), template).map_err(plain)?
    {
        return Ok(());
    }
    let whole = destination.zip(band.gather().map_err(plain)?);
    cluster.agree(whole.map_or(Ok(()), |(destination, world)| {
        let mut document = template.clone();
        document.world = world;
        write(destination, &document)
    }))
}

fn outcome(left: &Count) -> Outcome {
    if left.is_zero() { Outcome::Done } else { Outcome::Interrupted }
}
