//! Saving a board without gathering it on one rank.

use std::path::Path;

use torula_io::{Document, PbmWriter};
use torula_life::Pattern;

use crate::band::Band;
use crate::error::{MpiError, Result};

impl Band {
    /// Has each rank write its own rows of a PBM file, in a folder that all can reach. Collective.
    ///
    /// The file takes the name and the comments of the leader's `template`, and replaces an earlier
    /// one only when every rank's rows are on disk.
    ///
    /// Returns `false`, having written nothing, if the leader's `path` cannot be written in parts:
    /// a pipe, a device, a `.gz` file, or a name that is not Unicode. For those, and for the other
    /// formats, [`gather`](Self::gather) the world.
    ///
    /// # Errors
    ///
    /// If any rank cannot write. An earlier file is then left as it was.
    pub fn save_pbm(&self, path: impl AsRef<Path>, template: &Document) -> Result<bool> {
        let cluster = &self.cluster;
        let create = || {
            let mut header = template.clone();
            header.world = self.world_of(Pattern::default());
            PbmWriter::create(path, &header)
        };
        let writer = if cluster.is_leader() { create() } else { Ok(None) };
        let writer = cluster.agree(writer.map_err(MpiError::from))?;

        let draft = writer.as_ref().and_then(|writer| writer.draft().to_str());
        let draft = cluster.broadcast(draft.unwrap_or_default());
        if draft.is_empty() {
            return Ok(false);
        }
        let written =
            PbmWriter::write_band(draft, self.split.size, self.rows().start, self.cells());
        cluster.agree(written.map_err(MpiError::from))?;
        cluster.agree(writer.map_or(Ok(()), PbmWriter::commit).map_err(MpiError::from))?;
        Ok(true)
    }
}
