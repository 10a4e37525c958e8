//! The flags of a world and an engine, when each MPI rank is to hold only its own band.

use anyhow::{Context, Result, bail};
use torula::io::{Document, Format, PbmReader};
use torula::life::{Boundary, EngineError, Pattern, Soup, World};
use torula_mpi::{Band, BandOptions, Cluster};

use super::source::RANDOM;
use super::{LimitFlags, Place, SourceFlags};
use crate::cluster::{on_leader, plain};
use crate::messages;

/// One rank's part of a world.
#[derive(Debug)]
pub(crate) struct Share {
    pub band: Band,
    /// The name, comments and format of the source, as far as this rank knows them.
    pub template: Document,
    pub seed: Option<u64>,
}

impl SourceFlags {
    /// Like [`open`](Self::open), on every rank at once.
    pub(crate) fn open_band(
        &self,
        cluster: &Cluster,
        limits: &LimitFlags,
        options: &BandOptions,
    ) -> Result<Share> {
        let is_random = self.starter.as_deref().is_none_or(|name| name == RANDOM);
        if is_random && self.source.is_none() && self.world.from.is_none() {
            return self.soup_band(cluster, options);
        }
        if let Some(source @ Place::File(path)) = &self.source
            && self.world.from.is_none_or(|format| format == Format::Pbm)
        {
            let open = || anyhow::Ok(PbmReader::open(path, &limits.read_options())?);
            // Only a PBM file must be within reach of the other ranks.
            let leaders = on_leader(cluster, open)?.flatten();
            if cluster.share(leaders.is_some().into()).contains(&1) {
                let name = source.name();
                let own = leaders.map_or_else(open, |file| Ok(Some(file)));
                let own = own.and_then(|file| file.with_context(|| format!("{name}: not PBM")));
                return self.pbm_band(cluster, cluster.agree(own)?, name, options);
            }
        }
        let opened = on_leader(cluster, || self.open(limits))?;
        let world = opened.as_ref().map(|(document, _)| &document.world);
        let band = Band::scatter(cluster, world, options).map_err(plain)?;
        let mut template = opened.map_or_else(|| World::default().into(), |(it, _)| it);
        template.world = World::default();
        Ok(Share { band, template, seed: None })
    }

    fn soup_band(&self, cluster: &Cluster, options: &BandOptions) -> Result<Share> {
        let seed = cluster.share(self.chosen_seed())[0];
        let soup = cluster.agree(self.soup_of(seed))?;
        let template = cluster.agree(self.blank_soup())?;
        let band = Band::from_soup(cluster, &template.world, soup, options).map_err(plain)?;
        if cluster.is_leader() {
            self.tell_fresh_seed(seed);
        }
        Ok(Share { band, template, seed: Some(seed) })
    }

    /// The world of a soup, without its cells.
    fn blank_soup(&self) -> Result<Document> {
        // Only a real soup can have a size on the plane, so the builder would give another reason.
        if self.world.edges == Some(Boundary::Unbounded) {
            bail!(EngineError::Unsupported { engine: "mpi", what: "the unbounded plane" });
        }
        let small = World::random(Soup::new(0)).build()?.topology();
        let empty = World::builder(Pattern::default()).topology(small).build()?;
        self.build(empty.into_builder())
    }

    fn pbm_band(
        &self,
        cluster: &Cluster,
        mut file: PbmReader,
        name: String,
        options: &BandOptions,
    ) -> Result<Share> {
        let template = file.blank().clone();
        for warning in template.warnings.iter().filter(|_| cluster.is_leader()) {
            messages::warn(format!("{name}: {warning}"));
        }
        let blank = self.world.apply(template.world.clone().into_builder()).context(name);
        let band = Band::from_pbm(cluster, &cluster.agree(blank)?, &mut file, options);
        Ok(Share { band: band.map_err(plain)?, template, seed: None })
    }
}
