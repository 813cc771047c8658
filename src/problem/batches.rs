//! The numbers of a table, a batch of rows at a time.

use crate::document::Fault;
use crate::table::{Batch, LeftOut, Table};

/// One thread reads numbers while this one takes them in.
#[cfg(feature = "terminal")]
pub(super) fn for_each_batch(
    table: Table,
    wanted: &[usize],
    mut take: impl FnMut(Batch) -> Result<(), Fault>,
) -> Result<LeftOut, Fault> {
    // Enough to keep both threads busy, and few enough to hold in memory.
    const BATCHES_AHEAD: usize = 8;
    std::thread::scope(|scope| {
        let (sender, batches) = std::sync::mpsc::sync_channel(BATCHES_AHEAD);
        let reader = scope.spawn(move || {
            // Sending fails only once `take` has, and then that fault is the one to report.
            table.read_numbers(wanted, &mut |batch| {
                sender
                    .send(batch)
                    .map_err(|_| Fault::new("Reading has stopped."))
            })
        });
        for batch in batches {
            take(batch)?;
        }
        reader
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

#[cfg(not(feature = "terminal"))]
pub(super) fn for_each_batch(
    table: Table,
    wanted: &[usize],
    mut take: impl FnMut(Batch) -> Result<(), Fault>,
) -> Result<LeftOut, Fault> {
    table.read_numbers(wanted, &mut take)
}
