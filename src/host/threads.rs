//! Spreading work over threads.

use rayon::ThreadPoolBuilder;
use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

/// Applies `work` to every item on so many threads. The results are in the items' order.
///
/// A call from within another shares that one's threads, so a thread that has run out of work helps the others.
pub fn map<Item: Send, Done: Send>(
    threads: usize,
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> Done + Sync,
) -> Vec<Done> {
    let items: Vec<Item> = items.into_iter().collect();
    let spread = |items: Vec<Item>| items.into_par_iter().with_max_len(1).map(&work).collect();
    if threads > 1 && items.len() > 1 {
        if rayon::current_thread_index().is_some() {
            return spread(items);
        }
        // Where the system grants no threads, this one does the work.
        if let Ok(pool) = ThreadPoolBuilder::new().num_threads(threads).build() {
            return pool.install(|| spread(items));
        }
    }
    items.into_iter().map(work).collect()
}

/// Does `here` on this thread, and meanwhile `beside` on each of so many others, as far as the system grants them.
pub fn alongside<Done>(others: usize, beside: impl Fn() + Sync, here: impl FnOnce() -> Done) -> Done {
    let Some(Ok(pool)) = (others > 0).then(|| ThreadPoolBuilder::new().num_threads(others).build()) else {
        return here();
    };
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| beside());
        here()
    })
}

/// Does two things side by side.
pub fn join<A, B: Send>(here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    let Ok(pool) = ThreadPoolBuilder::new().num_threads(1).build() else { return (here(), beside()) };
    let mut other = None;
    let own = pool.in_place_scope(|scope| {
        scope.spawn(|_| other = Some(beside()));
        here()
    });
    (own, other.expect("a scope waits for its work"))
}
