//! Writing the `apgcode` format, which takes a search that `torula::io` cannot make.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, bail};
use torula::analysis::{Kind, Search};
use torula::io::{Format, Warning, replace_file};
use torula::life::internal::wide_part;
use torula::life::{Rule, Topology, World};

use crate::{report, signals, stepper};

/// What Catagolue calls a pattern with no cells.
const EMPTY: &str = "xs0_0";

/// Writes a world's canonical code to a file or to standard output, and tells what it leaves out.
pub(crate) fn write(world: &World, file: Option<&Path>) -> Result<Vec<Warning>> {
    let line = code_of(world)? + "\n";
    match file {
        Some(path) => replace_file(path, |file| file.write_all(line.as_bytes()))
            .with_context(|| path.display().to_string())?,
        None => report::print(&line)?,
    }
    let (rule, topology) = (world.rule(), world.topology());
    let losses = [
        (*rule != Rule::LIFE).then(|| Warning::RuleLost(Format::Apgcode, rule.clone())),
        (topology != Topology::PLANE).then_some(Warning::TopologyLost(Format::Apgcode, topology)),
    ];
    Ok(losses.into_iter().flatten().collect())
}

fn code_of(world: &World) -> Result<String> {
    if let Some(what) = wide_part(world) {
        bail!("there are no apgcodes for {what}; choose another format with --to");
    }
    let identity =
        stepper::watched("identifying", |control| Search::new().identify(world, control))?;
    if signals::should_stop() {
        bail!(io::Error::new(ErrorKind::Interrupted, "interrupted before the apgcode was found"));
    }
    let repeats = matches!(identity.kind(), Kind::StillLife | Kind::Oscillator | Kind::Spaceship);
    match (identity.from_generation(), identity.apgcode()) {
        (0, Some(apgcode)) => Ok(apgcode.to_string()),
        (0, None) if identity.kind() == Kind::Dies => Ok(EMPTY.to_owned()),
        (0, None) if repeats => bail!(
            "this pattern has no apgcode: it is too large, or needs the board's edges to repeat; \
             choose another format with --to"
        ),
        _ => bail!(
            "an apgcode is for a pattern that repeats, and this one does not ({identity}); \
             choose another format with --to"
        ),
    }
}
