//! Working memory that each thread keeps between kernels, so that a short call has no set-up.

use std::any::Any;
use std::cell::RefCell;

use crate::simd::Vector;

thread_local! {
    /// The buffers that are not in use. Each is a `Vec` of the vectors that it was last used for.
    static POOL: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// A buffer of vectors with arbitrary contents. It goes back to its thread when it is dropped.
#[expect(clippy::box_collection, reason = "the box moves to and from the pool with no allocation")]
pub(crate) struct Scratch<V: Vector>(Option<Box<Vec<V>>>);

impl<V: Vector> Scratch<V> {
    /// At least `len` vectors.
    #[inline(always)]
    pub(crate) fn new(token: V::Token, len: usize) -> Self {
        // A thread that is ending has no pool.
        let spare = POOL.try_with(|pool| pool.borrow_mut().pop()).ok().flatten();
        let mut buffer: Box<Vec<V>> = spare.and_then(|it| it.downcast().ok()).unwrap_or_default();
        if buffer.len() < len {
            *buffer = vec![V::splat(token, 0); len];
        }
        Self(Some(buffer))
    }

    #[inline(always)]
    pub(crate) fn vectors(&mut self) -> &mut [V] {
        self.0.as_mut().expect("only dropping takes it")
    }
}

impl<V: Vector> Drop for Scratch<V> {
    #[inline]
    fn drop(&mut self) {
        if let Some(buffer) = self.0.take() {
            let _ = POOL.try_with(|pool| pool.borrow_mut().push(buffer));
        }
    }
}
