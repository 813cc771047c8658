//! Work on a whole class at once.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

/// Told how many of how many items are done.
pub type OnItemsDone<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// `work` on every item, in order, shared among the processor's cores.
pub(super) fn for_all<T: Sync, U: Send>(
    items: &[T],
    on_done: OnItemsDone,
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let done = AtomicUsize::new(0);
    items
        .par_iter()
        .map(|item| {
            on_done(done.fetch_add(1, Ordering::Relaxed), items.len());
            work(item)
        })
        .collect()
}
