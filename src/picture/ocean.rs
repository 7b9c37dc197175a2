//! The ocean as an image.

use super::{Picture, Portrait};
use crate::sim::ocean::Ocean;

impl Portrait for Ocean {
    fn portrait(&self, longest_side: u32) -> Picture {
        super::blank(longest_side, longest_side)
    }
}
