//! What the shell asks of each tab, and what joins a world to the window: its session and its exports.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

pub mod exports;
mod film;
mod session;
mod world_tabs;

pub use session::AnySession;
pub use world_tabs::{AnyWorldTab, WorldTab, WorldTabs};

use ui::services::{Export, Services};

/// All that is below the top bar, for one world or for the lab.
pub trait Tab {
    /// Lays out all below the top bar: its panels, and last the central one.
    fn ui(&mut self, ui: &mut egui::Ui, services: &mut Services);

    /// Takes a table that its world has [claimed](worlds::Scene::is_its_table).
    fn take_table(&mut self, _source: tables::Source) {}

    fn about(&self) -> &'static About;

    /// Opens a world that has just come from Explore on what it is there to show.
    fn introduce(&mut self, _introduction: Introduction) {}

    /// Its run, through which the shell starts, stops, saves and recovers it.
    fn session(&mut self) -> Option<&mut dyn AnySession>;

    /// What the Export menu offers now.
    fn exports(&self) -> Vec<Export>;

    /// What real-window tests need to see of it, beyond its run and its controls.
    fn probe(&self) -> serde_json::Value;
}

/// How a ready-made world is first shown.
#[derive(Clone, Copy)]
pub struct Introduction {
    /// Its point, which stands above it until the user changes something.
    pub line: &'static str,
    /// Steps a second.
    pub speed: u32,
    /// The page of the side panel, as a lesson names it.
    pub panel: &'static str,
}

/// A tab's button.
#[derive(Clone, Copy)]
pub struct TabLabel {
    pub icon: &'static str,
    pub name: &'static str,
    pub tip: &'static str,
    /// The digit that shows it.
    pub key: char,
}

/// A scene's short introduction.
pub struct About {
    pub title: &'static str,
    pub what: &'static str,
    pub rules: &'static [&'static str],
    pub notice: &'static [&'static str],
    pub things_to_try: &'static [&'static str],
    /// Its own keys and gestures, and what each does.
    pub keys: &'static [(&'static str, &'static str)],
}
