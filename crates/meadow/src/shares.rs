//! Dividing a step's work among the threads of the caller's pool. No result depends on how it is divided.

use rayon::prelude::*;

/// With fewer animals than this each, waking threads costs more than it saves.
const LEAST_SHARE: usize = if cfg!(test) { 128 } else { 4096 };
/// Several shares for each thread let the others make up for one that is held up.
const SHARES_A_THREAD: usize = 4;

/// How many of so many `animals` go into one share. It is never 0.
pub fn length(animals: usize) -> usize {
    if is_worthwhile(animals) {
        animals.div_ceil(rayon::current_num_threads() * SHARES_A_THREAD).max(LEAST_SHARE)
    } else {
        animals.max(1)
    }
}

/// The result of `work` on each share, in order.
pub fn each<Share: Send, Done: Send>(
    shares: impl ExactSizeIterator<Item = Share>,
    work: impl Fn(Share) -> Done + Sync + Send,
) -> Vec<Done> {
    if shares.len() > 1 {
        shares.collect::<Vec<_>>().into_par_iter().map(work).collect()
    } else {
        shares.map(work).collect()
    }
}

/// How many of so many `animals` go into one share of a relay: few enough to stay in a core's own cache.
pub fn relay_length(animals: usize) -> usize {
    if is_worthwhile(animals) { LEAST_SHARE / 2 } else { animals.max(1) }
}

/// As [`each`], but a share of the `animals` is made only when a thread is free, and by that thread.
pub fn in_relay<Share: Send, Done: Send>(
    animals: usize,
    shares: impl Iterator<Item = Share> + Send,
    work: impl Fn(Share) -> Done + Sync + Send,
) -> Vec<Done> {
    if !is_worthwhile(animals) {
        return shares.map(work).collect();
    }
    let mut done: Vec<_> =
        shares.enumerate().par_bridge().map(|(place, share)| (place, work(share))).collect();
    done.sort_unstable_by_key(|&(place, _)| place);
    done.into_iter().map(|(_, done)| done).collect()
}

/// The same value for each of so many `animals`, with room for the young of most steps.
pub fn filled<T: Copy + Send>(animals: usize, value: T) -> Vec<T> {
    let mut all = Vec::with_capacity(animals + animals / 8);
    if is_worthwhile(animals) {
        all.par_extend(rayon::iter::repeat_n(value, animals).with_min_len(LEAST_SHARE));
    } else {
        all.resize(animals, value);
    }
    all
}

/// One value for each of so many `animals`, by its number.
pub fn map<T: Send>(animals: usize, value: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    if is_worthwhile(animals) {
        (0..animals).into_par_iter().with_min_len(LEAST_SHARE / 4).map(value).collect()
    } else {
        (0..animals).map(value).collect()
    }
}

/// Does two jobs on so many `animals`, side by side if they are many.
pub fn both<A: Send, B: Send>(
    animals: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if is_worthwhile(animals) { rayon::join(first, second) } else { (first(), second()) }
}

fn is_worthwhile(animals: usize) -> bool {
    animals >= 2 * LEAST_SHARE && rayon::current_num_threads() > 1
}
