//! What the shell asks of each tab.

use super::desk::{Desk, Export};
use super::session::AnySession;

/// One of the window's four scenes.
pub trait Tab {
    /// Lays out all below the top bar: its panels, and last the central one.
    fn ui(&mut self, ctx: &egui::Context, desk: &mut Desk);

    fn about(&self) -> &'static About;

    /// Its run, through which the shell starts, stops, saves and recovers it.
    fn session(&mut self) -> Option<&mut dyn AnySession>;

    /// What the Export menu offers now.
    fn exports(&self) -> Vec<Export>;

    /// What real-window tests need to see of it, beyond its run and its controls.
    #[cfg(feature = "internals")]
    fn probe(&self) -> serde_json::Value;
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
