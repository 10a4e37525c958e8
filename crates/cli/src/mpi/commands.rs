//! `torula run` and `torula bench`, on every rank.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use torula::io::{Document, Format};
use torula::life::{Count, Engine, Pacer};
use torula_mpi::{Band, Cluster};

use super::collective::{on_any, on_leader, plain};
use super::source::Share;
use crate::commands::Outcome;
use crate::commands::bench::Bench;
use crate::commands::run::{Run, conclude};
use crate::destination::Destination;
use crate::flags::Output;
use crate::report::Report;
use crate::stepper::run_legs;

pub(super) fn run(run: &Run, cluster: &Cluster) -> Result<Outcome> {
    let place = cluster.agree(run.place())?;
    let is_plain = (run.trace.is_empty() && !run.is_following()).then_some(());
    cluster.agree(is_plain.context("the mpi engine has no --trace, --follow or --loop"))?;
    let Share { mut band, template, seed } = Share::open(&run.source, &run.engine, cluster)?;
    // Binary output is allowed on a terminal, since `mpirun` gives every rank one.
    let destination = |place| {
        let it = run.destination(place, &template)?;
        ensure!(it.animation().is_none(), "the mpi engine cannot write a GIF");
        Ok(it)
    };
    let destination = on_leader(cluster, || place.map(destination).transpose())?.flatten();

    let checkpoints = destination.as_ref().filter(|it| it.check_checkpoints().is_ok());
    let checkpoint = |band: &mut Band| save(cluster, band, &template, checkpoints);
    let mut pacer = run.pacer();
    run_legs("running", &mut band, &mut pacer, |it| on_any(cluster, it), checkpoint)?;

    let left = pacer.left();
    let destination = destination.filter(|it| left.is_zero() || it.file().is_some());
    save(cluster, &band, &template, destination.as_ref())?;
    if run.json {
        let report = report(cluster, &band, seed)?;
        on_leader(cluster, || report.print_json())?;
    }
    on_leader(cluster, || Ok(conclude(&band.generation(), left, destination.as_ref())))?;
    Ok(outcome(left))
}

pub(super) fn bench(bench: &Bench, cluster: &Cluster) -> Result<Outcome> {
    let Share { mut band, seed, .. } = Share::open(&bench.source, &bench.engine, cluster)?;
    let mut run = |mut pacer: Pacer| {
        run_legs("running", &mut band, &mut pacer, |it| on_any(cluster, it), |_| Ok(()))?;
        // The time is that of the slowest rank.
        cluster.share(0);
        anyhow::Ok(pacer.left().clone())
    };
    run(Pacer::new(&bench.warmup))?;
    let start = Instant::now();
    let left = run(bench.pacer())?;
    let seconds = start.elapsed().as_secs_f64();

    let report = report(cluster, &band, seed)?;
    on_leader(cluster, || bench.conclude(report, band.topology(), &left, seconds))?;
    Ok(outcome(&left))
}

fn report(cluster: &Cluster, band: &Band, seed: Option<u64>) -> Result<Report> {
    let mut report = Report::of_run(band, seed)?;
    report.add("ranks", cluster.ranks());
    Ok(report)
}

/// Saves to the leader's destination, if it has one: by bands if that can be done.
fn save(
    cluster: &Cluster,
    band: &Band,
    template: &Document,
    destination: Option<&Destination>,
) -> Result<()> {
    if !on_any(cluster, destination.is_some()) {
        return Ok(());
    }
    let pbm = destination
        .filter(|it| it.output == Output::Pattern(Format::Pbm))
        .and_then(Destination::file);
    if on_any(cluster, pbm.is_some())
        && band.save_pbm(pbm.unwrap_or("".as_ref()), template).map_err(plain)?
    {
        return Ok(());
    }
    let whole = destination.zip(band.gather().map_err(plain)?);
    cluster.agree(whole.map_or(Ok(()), |(destination, world)| {
        let mut document = template.clone();
        document.world = world;
        destination.keep(&document)
    }))
}

fn outcome(left: &Count) -> Outcome {
    if left.is_zero() { Outcome::Done } else { Outcome::Interrupted }
}
