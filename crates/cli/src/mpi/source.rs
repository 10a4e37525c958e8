//! Opening a world so that each rank holds only its own band.

use anyhow::{Context, Result, bail};
use torula::io::{Document, Format, PbmReader};
use torula::life::{Boundary, EngineError, Pattern, Soup, World};
use torula_mpi::{Band, BandOptions, Cluster};

use super::collective::{on_any, on_leader, plain};
use crate::flags::{EngineFlags, Place, SourceFlags};
use crate::messages;

/// One rank's part of a world.
#[derive(Debug)]
pub(super) struct Share {
    pub band: Band,
    /// The name, comments and format of the source, as far as this rank knows them.
    pub template: Document,
    pub seed: Option<u64>,
}

impl Share {
    /// Like [`SourceFlags::open`], on every rank at once.
    pub(super) fn open(
        flags: &SourceFlags,
        engine: &EngineFlags,
        cluster: &Cluster,
    ) -> Result<Self> {
        let limits = &engine.limits();
        let options = &BandOptions::new().simd(engine.cpu.simd()).memory(limits.memory());
        // The leader alone makes a world whose bands depend on each other.
        let is_banded = flags.symmetry.is_none() && flags.edits.is_empty();
        if is_banded && flags.is_soup() && flags.world.from.is_none() {
            return Self::of_soup(flags, cluster, options);
        }
        if let Some(source @ Place::File(path)) = &flags.source
            && is_banded
            && flags.world.from.is_none_or(|format| format == Format::Pbm)
        {
            let open = || anyhow::Ok(PbmReader::open(path, &limits.read_options())?);
            // Only a PBM file must be readable by the other ranks.
            let leaders = on_leader(cluster, open)?.flatten();
            if on_any(cluster, leaders.is_some()) {
                let name = source.name();
                let own = leaders.map_or_else(open, |file| Ok(Some(file)));
                let own = own.and_then(|file| file.with_context(|| format!("{name}: not PBM")));
                return Self::of_pbm(flags, cluster, cluster.agree(own)?, name, options);
            }
        }
        let opened = on_leader(cluster, || flags.open(limits))?;
        let world = opened.as_ref().map(|(document, _)| &document.world);
        let band = Band::scatter(cluster, world, options).map_err(plain)?;
        let seed = opened.as_ref().and_then(|&(_, seed)| seed);
        let mut template = opened.map_or_else(|| World::default().into(), |(it, _)| it);
        template.world = World::default();
        Ok(Self { band, template, seed })
    }

    fn of_soup(flags: &SourceFlags, cluster: &Cluster, options: &BandOptions) -> Result<Self> {
        let seed = cluster.share(flags.chosen_seed())[0];
        let soup = cluster.agree(flags.soup_of(seed))?;
        let template = cluster.agree(Self::blank_soup(flags))?;
        let band = Band::from_soup(cluster, &template.world, soup, options).map_err(plain)?;
        if cluster.is_leader() {
            flags.tell_fresh_seed(seed);
        }
        Ok(Self { band, template, seed: Some(seed) })
    }

    /// The world of a soup, without its cells.
    fn blank_soup(flags: &SourceFlags) -> Result<Document> {
        // Only a real soup can have a size on the plane, so the builder would give another reason.
        if flags.world.edges == Some(Boundary::Unbounded) {
            bail!(EngineError::Unsupported { engine: "mpi", what: "the unbounded plane" });
        }
        let small = World::random(Soup::new(0)).build()?.topology();
        let empty = World::builder(Pattern::default()).topology(small).build()?;
        flags.build(empty.into_builder())
    }

    fn of_pbm(
        flags: &SourceFlags,
        cluster: &Cluster,
        mut file: PbmReader,
        name: String,
        options: &BandOptions,
    ) -> Result<Self> {
        let template = file.blank().clone();
        for warning in template.warnings.iter().filter(|_| cluster.is_leader()) {
            messages::warn(format!("{name}: {warning}"));
        }
        let blank = flags
            .world
            .apply(template.world.clone().into_builder(), &flags.world.book(None))
            .context(name);
        let band = Band::from_pbm(cluster, &cluster.agree(blank)?, &mut file, options);
        Ok(Self { band: band.map_err(plain)?, template, seed: None })
    }
}
