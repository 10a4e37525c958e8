//! Finding and counting the set cells.

use core::iter::FusedIterator;

use super::words::{self, SetBits};
use crate::{BitGrid, Pos, Rect};

impl BitGrid {
    /// Whether any cell is set.
    pub fn any(&self) -> bool {
        self.words.iter().any(|&word| word != 0)
    }

    /// Whether no cell is clear.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let mut open = BitGrid::filled(Size::new(2, 70), true);
    /// assert!(open.all());
    /// open.set(Pos::new(1, 69), false);
    /// assert!(!open.all());
    /// assert_eq!(BitGrid::from(Grid::from(open.clone())), open);
    /// ```
    pub fn all(&self) -> bool {
        self.count_zeros() == 0
    }

    /// How many cells are set.
    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// How many cells are clear.
    pub fn count_zeros(&self) -> usize {
        self.size.rows * self.size.cols - self.count_ones()
    }

    /// How many cells under `rect` are set. What lies outside the grid is ignored.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let mines: BitGrid = "#.#\n.##".parse()?;
    /// assert_eq!(mines.count_ones_in(Rect::from_ranges(0..2, 1..100)), 3);
    /// # Ok::<(), ParseError>(())
    /// ```
    pub fn count_ones_in(&self, rect: Rect) -> usize {
        let Some(rect) = rect.intersection(self.size.into()) else { return 0 };
        let in_rect = rect.rows().map(|row| self.row_words(row)).flat_map(|row| {
            words::covering(rect.cols()).map(move |(index, bits)| row[index] & bits)
        });
        in_rect.map(|word| word.count_ones() as usize).sum()
    }

    /// The positions of the set cells, in row-major order.
    ///
    /// Like a filter, it does not know its length; [`count_ones`](Self::count_ones) does.
    #[inline]
    pub fn ones(&self) -> impl DoubleEndedIterator<Item = Pos> + FusedIterator + Clone {
        self.word_rows().enumerate().flat_map(|(row, words)| ones_in_row(row, words))
    }

    /// The smallest rectangle that holds every set cell, or `None` if there is none.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let ink: BitGrid = "....\n.#..\n..#.".parse()?;
    /// assert_eq!(ink.bounding_rect(), Some(Rect::from_ranges(1..3, 1..3)));
    /// # Ok::<(), ParseError>(())
    /// ```
    pub fn bounding_rect(&self) -> Option<Rect> {
        let ends = self.word_rows().enumerate().flat_map(|(row, words)| {
            let mut ones = ones_in_row(row, words);
            [ones.next(), ones.next_back()]
        });
        Rect::enclosing(ends.flatten())
    }
}

#[inline]
fn ones_in_row(row: usize, words: &[u64]) -> impl DoubleEndedIterator<Item = Pos> + Clone {
    words.iter().enumerate().flat_map(move |(index, &word)| {
        SetBits(word).map(move |bit| Pos::new(row, index * 64 + bit))
    })
}
