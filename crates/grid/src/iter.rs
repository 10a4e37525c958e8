//! The [`GridIter`] trait alias, and iterator adapters that implement it.

use core::iter::FusedIterator;

/// An iterator that knows its length, reverses and clones, as a slice's does.
///
/// This is only a short name for those abilities; there is no need to import it.
pub trait GridIter: DoubleEndedIterator + ExactSizeIterator + FusedIterator + Clone {}

impl<I: DoubleEndedIterator + ExactSizeIterator + FusedIterator + Clone> GridIter for I {}

/// An iterator with a known length, for adapters such as `filter` and `flatten` that lose it.
#[derive(Clone)]
pub(crate) struct Counted<I> {
    len: usize,
    items: I,
}

impl<I> Counted<I> {
    /// `items` must yield exactly `len` items.
    #[inline]
    pub(crate) fn new(len: usize, items: I) -> Self {
        Self { len, items }
    }
}

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        self.len = self.len.checked_sub(1)?;
        self.items.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }

    #[inline]
    fn fold<B, F: FnMut(B, I::Item) -> B>(self, init: B, f: F) -> B {
        if self.len == 0 { init } else { self.items.fold(init, f) }
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Counted<I> {
    #[inline]
    fn next_back(&mut self) -> Option<I::Item> {
        self.len = self.len.checked_sub(1)?;
        self.items.next_back()
    }
}

impl<I: Iterator> ExactSizeIterator for Counted<I> {}

impl<I: Iterator> FusedIterator for Counted<I> {}
