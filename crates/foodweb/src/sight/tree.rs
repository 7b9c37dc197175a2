//! A k-d tree in a slice, for crowds so dense that an animal could not look at all who are near.

use super::Nearest;
use crate::geometry::Spot;

/// So few are simply read.
const LEAF: usize = 8;

/// The coordinate that splits the spots at this depth.
fn along(spot: Spot, depth: u32) -> i32 {
    if depth.is_multiple_of(2) { spot.x } else { spot.y }
}

pub(super) fn arrange(spots: &mut Vec<Spot>) {
    fn split(spots: &mut [Spot], depth: u32) {
        if spots.len() > LEAF {
            let (before, _, after) =
                spots.select_nth_unstable_by_key(spots.len() / 2, |&spot| along(spot, depth));
            split(before, depth + 1);
            split(after, depth + 1);
        }
    }
    // A heap of animals on one spot would all tie, and each would have to be read.
    spots.sort_unstable();
    spots.dedup();
    split(spots, 0);
}

/// The nearest spot. One that is farther than `reach` may be missed.
pub(super) fn nearest(spots: &[Spot], eye: Spot, reach: i32) -> Nearest {
    fn search(spots: &[Spot], depth: u32, eye: Spot, limit: f32, best: Nearest) -> Nearest {
        if spots.len() <= LEAF {
            return spots.iter().fold(best, |best, &spot| best.or(Nearest::new(eye, spot)));
        }
        let middle = spots.len() / 2;
        let (before, after) = (&spots[..middle], &spots[middle + 1..]);
        let gap = (along(eye, depth) - along(spots[middle], depth)) as f32;
        let (near, far) = if gap < 0.0 { (before, after) } else { (after, before) };
        let best = search(near, depth + 1, eye, limit, best.or(Nearest::new(eye, spots[middle])));
        let may_be_nearer = gap * gap <= best.distance_squared().min(limit);
        if may_be_nearer { search(far, depth + 1, eye, limit, best) } else { best }
    }
    search(spots, 0, eye, reach as f32 * reach as f32, Nearest::NONE)
}
