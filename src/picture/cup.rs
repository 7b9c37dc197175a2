//! The cup as an image.

use super::{Picture, Portrait};
use crate::sim::cup::Cup;

impl Portrait for Cup {
    fn portrait(&self, longest_side: u32) -> Picture {
        super::blank(longest_side, longest_side)
    }
}
