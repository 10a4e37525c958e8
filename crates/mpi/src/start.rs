//! How each rank gets its rows: from a soup, from a file, or from the leader.

use torula_grid::{BitGrid, Edges, Pos};
use torula_io::PbmReader;
use torula_life::internal::board_bytes;
use torula_life::internal::wide_part;
use torula_life::{
    Board, Count, EngineError, Pattern, Point, RuleSpec, Simd, Soup, Topology, Viewport, World,
};

use crate::band::Band;
use crate::cluster::{Cluster, LEADER, fingerprint};
use crate::error::{MpiError, Result};
use crate::seam::Seams;
use crate::split::Split;

/// What one rank may use.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct BandOptions {
    simd: Option<Simd>,
    memory: Option<usize>,
}

impl BandOptions {
    /// The best SIMD level of this rank's processor, and no cap on memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the SIMD level.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd: Some(simd), ..self }
    }

    /// Caps the bytes of the two buffers of this rank's band.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }
}

impl Band {
    /// Fills the board of `blank` with a soup, of which each rank makes its own rows. Collective.
    ///
    /// `blank` gives the rule, the board and the generation. Its cells are ignored.
    ///
    /// # Errors
    ///
    /// If the edges are not wrapping, dead or frozen, there are more ranks than rows, the ranks were
    /// given different worlds, or a band does not fit in memory.
    pub fn from_soup(
        cluster: &Cluster,
        blank: &World,
        soup: Soup,
        options: &BandOptions,
    ) -> Result<Self> {
        let split = plan(cluster, blank, options)?;
        let cells = soup.band(split.rows_of(cluster.rank()), split.size.cols);
        Self::start(cluster, blank, split, cluster.agree(cells.map_err(MpiError::from))?, options)
    }

    /// Has each rank read its own rows of a PBM file. Collective.
    ///
    /// `blank` is the world of [`PbmReader::blank`], or one built from it. The picture goes where
    /// the frame of its pattern is.
    ///
    /// # Errors
    ///
    /// As for [`from_soup`](Self::from_soup), or if a rank cannot read the file.
    pub fn from_pbm(
        cluster: &Cluster,
        blank: &World,
        file: &mut PbmReader,
        options: &BandOptions,
    ) -> Result<Self> {
        let split = plan(cluster, blank, options)?;
        let corner = blank.pattern().frame().top_left.to_pos().expect("it is on the board");
        let cells = read_band(file, corner, split, cluster.rank());
        Self::start(cluster, blank, split, cluster.agree(cells)?, options)
    }

    /// Distributes the rows of the leader's world. The other ranks pass `None`. Collective.
    ///
    /// The leader holds the pattern in the form that it came in, and expands a band at a time.
    ///
    /// # Errors
    ///
    /// As for [`from_soup`](Self::from_soup).
    pub fn scatter(
        cluster: &Cluster,
        world: Option<&World>,
        options: &BandOptions,
    ) -> Result<Self> {
        let world = world.filter(|_| cluster.is_leader());
        cluster.agree(world.map(check_family).transpose())?;
        let header = world.map(|world| format!("{} {}", world.rule_spec(), world.generation()));
        let blank = parse_header(&cluster.broadcast(&header.unwrap_or_default()));
        let blank = cluster.agree(blank.ok_or(MpiError::Disagreement))?;
        let split = plan(cluster, &blank, options)?;

        let cut = |rank: usize| -> Result<BitGrid> {
            let rows = split.rows_of(rank);
            let viewport = Viewport::new(Point::new(rows.start, 0), split.size_of(rows.len()));
            Ok(world.unwrap_or(&blank).pattern().view(&viewport)?)
        };
        let mut own = cluster.agree(cut(cluster.rank()))?;
        for rank in 1..cluster.ranks() {
            if let Some(cells) = cluster.agree(world.map(|_| cut(rank)).transpose())? {
                cluster.network.transfer(&[(rank, cells.words())], &mut []);
            } else if rank == cluster.rank() {
                own.edit_words(|own| cluster.network.transfer(&[], &mut [(LEADER, own)]));
            }
        }
        Self::start(cluster, &blank, split, own, options)
    }

    fn start(
        cluster: &Cluster,
        blank: &World,
        split: Split,
        cells: BitGrid,
        options: &BandOptions,
    ) -> Result<Self> {
        let start = |cells: BitGrid| -> Result<Board> {
            let topology = Topology::with_boundary(cells.size(), split.boundary);
            let world = World::builder(cells).topology(topology).rule(blank.rule().clone());
            let world = world.generation(blank.generation().clone()).build();
            let simd = options.simd.unwrap_or_else(Simd::best);
            Ok(Board::with_simd(world.expect("the cells are as large as their board"), simd)?)
        };
        let board = cluster.agree(start(cells))?;
        let seams = cluster.agree(Seams::new(split, cluster.rank(), start))?;
        Ok(Self { cluster: cluster.clone(), topology: blank.topology(), split, board, seams })
    }
}

/// Checks all that can be checked before there are any cells. Collective.
fn plan(cluster: &Cluster, blank: &World, options: &BandOptions) -> Result<Split> {
    cluster.agree(check_family(blank))?;
    let own = fingerprint((blank.rule_spec().to_string(), blank.generation().to_string()));
    let is_same = cluster.share(own)[LEADER] == own;
    cluster.agree(Split::new(blank.topology(), cluster.ranks()).and_then(|split| {
        let bytes = board_bytes(split.size_of(split.rows_of(cluster.rank()).len()));
        match options.memory {
            _ if !is_same => Err(MpiError::Disagreement),
            Some(cap) if bytes > cap => Err(EngineError::OutOfMemory { cap }.into()),
            _ => Ok(split),
        }
    }))
}

/// A rank's rows of a board on which a picture starts at `corner`.
fn read_band(file: &mut PbmReader, corner: Pos, split: Split, rank: usize) -> Result<BitGrid> {
    let rows = split.rows_of(rank);
    let in_picture = |row: usize| row.saturating_sub(corner.row);
    let part = file.read_band(in_picture(rows.start)..in_picture(rows.end))?;
    if part.size() == split.size_of(rows.len()) {
        return Ok(part);
    }
    let mut cells = BitGrid::try_new(split.size_of(rows.len()))?;
    cells.paste(Pos::new(corner.row.saturating_sub(rows.start), corner.col), &part, Edges::CLIPPED);
    Ok(cells)
}

/// A world with no live cells, from its rule with any suffix and its generation.
fn parse_header(header: &str) -> Option<World> {
    let (rule, generation) = header.split_once(' ')?;
    let world = World::builder(Pattern::default()).rule(rule.parse::<RuleSpec>().ok()?);
    world.generation(generation.parse::<Count>().ok()?).build().ok()
}

fn check_family(world: &World) -> Result<()> {
    let refusal = |what| Err(EngineError::Unsupported { engine: "mpi", what }.into());
    wide_part(world)
        .filter(|_| world.rule().family_name().is_some() || world.topology() != Topology::PLANE)
        .map_or(Ok(()), refusal)
}
