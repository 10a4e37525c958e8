//! Working memory that each thread keeps between kernels, so that a short call has no set-up.

use std::any::Any;
use std::cell::RefCell;
use std::mem;

use super::vector::Vector;

thread_local! {
    /// For each type of vector, a `Vec<Vec<V>>` of the buffers that are not in use.
    static POOLS: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// A buffer of vectors with arbitrary contents. It goes back to its thread when it is dropped.
pub(crate) struct Scratch<V: Vector>(Vec<V>);

impl<V: Vector> Scratch<V> {
    /// At least `len` vectors.
    pub(crate) fn new(token: V::Token, len: usize) -> Self {
        let mut buffer = with_pool(Vec::pop).flatten().unwrap_or_default();
        buffer.resize(buffer.len().max(len), V::splat(token, 0));
        Self(buffer)
    }

    #[inline(always)]
    pub(crate) fn vectors(&mut self) -> &mut [V] {
        &mut self.0
    }
}

impl<V: Vector> Drop for Scratch<V> {
    fn drop(&mut self) {
        with_pool(|pool| pool.push(mem::take(&mut self.0)));
    }
}

/// Returns `None` on a thread that is ending.
fn with_pool<V: Vector, R>(work: impl FnOnce(&mut Vec<Vec<V>>) -> R) -> Option<R> {
    let in_pools = |pools: &RefCell<Vec<Box<dyn Any>>>| {
        let mut pools = pools.borrow_mut();
        if !pools.iter().any(|pool| pool.is::<Vec<Vec<V>>>()) {
            pools.push(Box::new(Vec::<Vec<V>>::new()));
        }
        pools.iter_mut().find_map(|pool| pool.downcast_mut()).map(work)
    };
    POOLS.try_with(in_pools).ok()?
}
