//! The one list of worlds. Each has a crate for its rules, and a folder here for all that users see of it.

pub mod cup;
pub mod foodweb;
pub mod meadow;
pub mod ocean;

use crate::scene::{AnyScene, Scenes};

/// In the order of their tabs.
pub const ALL: Scenes = Scenes(&[
    AnyScene::of::<::meadow::Meadow>(),
    AnyScene::of::<::ocean::Ocean>(),
    AnyScene::of::<::foodweb::FoodWeb>(),
    AnyScene::of::<::cup::Cup>(),
]);
