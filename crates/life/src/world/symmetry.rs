//! The symmetries of soups.

use torula_grid::Symmetry::{self, *};
use torula_grid::{BitGrid, Size, SizeError};

use crate::names::named;

/// A symmetry for a random soup, as Catagolue names them.
///
/// `C2` and `C4` are unchanged by a half or a quarter turn. `D2`, `D4` and `D8` have one, two or
/// four mirrors, which are upright (`+`) or diagonal (`x`). The last digit says whether the center
/// lies on one cell, between two, or among four.
///
/// ```
/// use torula_grid::{Size, Symmetry};
/// use torula_life::{Soup, World};
///
/// let soup = World::random(Soup::new(1)).size(Size::square(16));
/// let cells = soup.symmetry("C4_4".parse()?).build()?.to_bits()?.into_owned();
/// assert_eq!(cells.transformed(Symmetry::RotateRight), cells);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoupSymmetry {
    /// No symmetry.
    #[default]
    C1,
    /// `C2_1`: a half turn about a cell.
    C2Cell,
    /// `C2_2`: a half turn about the edge between two rows.
    C2Edge,
    /// `C2_4`: a half turn about a corner.
    C2Corner,
    /// `C4_1`: a quarter turn about a cell.
    C4Cell,
    /// `C4_4`: a quarter turn about a corner.
    C4Corner,
    /// `D2_+1`: a mirror along a row.
    D2Cell,
    /// `D2_+2`: a mirror between two rows.
    D2Edge,
    /// `D2_x`: a diagonal mirror.
    D2Diagonal,
    /// `D4_+1`: mirrors along a row and a column.
    D4Cell,
    /// `D4_+2`: mirrors between two rows, and along a column.
    D4Edge,
    /// `D4_+4`: mirrors between two rows and two columns.
    D4Corner,
    /// `D4_x1`: diagonal mirrors that cross in a cell.
    D4DiagonalCell,
    /// `D4_x4`: diagonal mirrors that cross at a corner.
    D4DiagonalCorner,
    /// `D8_1`: every symmetry of a square, about a cell.
    D8Cell,
    /// `D8_4`: every symmetry of a square, about a corner.
    D8Corner,
}

named!(FromStr for SoupSymmetry {
    C1 => "C1", C2Cell => "C2_1", C2Edge => "C2_2", C2Corner => "C2_4", C4Cell => "C4_1",
    C4Corner => "C4_4", D2Cell => "D2_+1", D2Edge => "D2_+2", D2Diagonal => "D2_x",
    D4Cell => "D4_+1", D4Edge => "D4_+2", D4Corner => "D4_+4", D4DiagonalCell => "D4_x1",
    D4DiagonalCorner => "D4_x4", D8Cell => "D8_1", D8Corner => "D8_4",
});

impl SoupSymmetry {
    /// The room that such a soup has on Catagolue, where its random part is 16 cells square.
    pub fn soup_size(self) -> Size {
        match self {
            Self::C1 | Self::D2Diagonal => Size::square(16),
            Self::C2Cell | Self::C2Edge | Self::C2Corner | Self::D2Cell | Self::D2Edge => {
                Size::new(32, 16)
            }
            _ => Size::square(32),
        }
    }

    /// The turns and flips that leave such a soup unchanged, besides the identity.
    fn images(self) -> &'static [Symmetry] {
        match self {
            Self::C1 => &[],
            Self::C2Cell | Self::C2Edge | Self::C2Corner => &[RotateHalf],
            Self::C4Cell | Self::C4Corner => &[RotateRight, RotateHalf, RotateLeft],
            Self::D2Cell | Self::D2Edge => &[FlipTopBottom],
            Self::D2Diagonal => &[Transpose],
            Self::D4Cell | Self::D4Edge | Self::D4Corner => {
                &[FlipTopBottom, FlipLeftRight, RotateHalf]
            }
            Self::D4DiagonalCell | Self::D4DiagonalCorner => {
                &[Transpose, AntiTranspose, RotateHalf]
            }
            Self::D8Cell | Self::D8Corner => &Symmetry::ALL[1..],
        }
    }

    /// The largest size within `room` that has the right kind of center.
    fn fit(self, room: Size) -> Size {
        let is_square = self.images().iter().any(|image| image.map_size(room) != room);
        let Size { rows, cols } =
            if is_square { Size::square(room.rows.min(room.cols)) } else { room };
        let (odd, even) = (|side: usize| side - (side + 1) % 2, |side: usize| side - side % 2);
        match self {
            Self::C1 | Self::D2Diagonal => Size::new(rows, cols),
            Self::D2Cell => Size::new(odd(rows), cols),
            Self::D2Edge => Size::new(even(rows), cols),
            Self::C2Edge | Self::D4Edge => Size::new(even(rows), odd(cols)),
            Self::C2Cell | Self::C4Cell | Self::D4Cell | Self::D4DiagonalCell | Self::D8Cell => {
                Size::new(odd(rows), odd(cols))
            }
            _ => Size::new(even(rows), even(cols)),
        }
    }

    /// Gives each cell the state of the first of its images. The grid must have cells. Any rows and
    /// columns that the symmetry has no room for are left dead.
    pub(crate) fn impose(self, cells: BitGrid) -> Result<BitGrid, SizeError> {
        if self == Self::C1 {
            return Ok(cells);
        }
        let (size, mut symmetric) = (self.fit(cells.size()), BitGrid::try_new(cells.size())?);
        for pos in cells.ones().filter(|&pos| size.contains(pos)) {
            let images = self.images().iter().filter_map(|image| image.map_pos(pos, size));
            if images.clone().all(|image| pos <= image) {
                images.chain([pos]).for_each(|image| symmetric.set(image, true));
            }
        }
        Ok(symmetric)
    }
}
