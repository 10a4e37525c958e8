//! A list that a byte indexes, and so with no check of bounds or of capacity.

use std::ops::{Deref, DerefMut};

/// The values of a byte.
pub(super) const PLACES: usize = 1 << u8::BITS;

/// A list of fewer than [`PLACES`] items.
#[derive(Clone)]
pub(super) struct ShortList<T> {
    items: [T; PLACES],
    len: u8,
}

impl<T: Copy + Default> Default for ShortList<T> {
    fn default() -> Self {
        Self { items: [T::default(); PLACES], len: 0 }
    }
}

impl<T> ShortList<T> {
    /// It does not branch, since the conditions in a leap are unpredictable.
    #[inline(always)]
    pub(super) fn push_if(&mut self, condition: bool, item: T) {
        let len = self.len;
        self.items[usize::from(len)] = item;
        self.len = len + u8::from(condition);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, item: T) {
        self.push_if(true, item);
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }
}

impl<T> Deref for ShortList<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.len.into()]
    }
}

impl<T> DerefMut for ShortList<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len.into()]
    }
}
