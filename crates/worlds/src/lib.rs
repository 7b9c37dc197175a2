//! Any world by its name, with no screen: open it, run it, command it, draw it, share it and mark it.
//!
//! [`ALL`] is the list of worlds. Each has a crate for its rules, and a folder here that makes it a [`Scene`].
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

pub mod cup;
pub mod foodweb;
pub mod meadow;
pub mod ocean;
mod scene;
pub mod share;

pub use scene::{AnyRun, AnyScene, FirstSweep, Launch, Scene, Scenes, Start, console, is_table, rehearsal};

/// In the order of their tabs.
pub const ALL: Scenes = Scenes(&SCENES);

/// As a constant, every crate that named it would compile its own copy of all four worlds.
static SCENES: [AnyScene; 4] = [
    AnyScene::of::<::meadow::Meadow>(),
    AnyScene::of::<::ocean::Ocean>(),
    AnyScene::of::<::foodweb::FoodWeb>(),
    AnyScene::of::<::cup::Cup>(),
];
