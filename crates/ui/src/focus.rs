//! While a lesson's page says what it needs, a world's tab leaves its other tools out.

use egui::{Context, Id};
use std::str::FromStr;

/// What is left of a tab.
#[derive(Clone, Debug, PartialEq)]
pub struct Focus {
    /// The key of the one page of the side panel that is offered, if any is.
    pub panel: Option<String>,
}

impl Focus {
    /// That page, among those of the tab.
    pub fn page<Page: FromStr>(&self) -> Option<Page> {
        self.panel.as_ref()?.parse().ok()
    }
}

/// Call it each frame, before the tab is laid out.
pub fn set(ctx: &Context, focus: Option<Focus>) {
    ctx.data_mut(|data| data.insert_temp(Id::new("focus"), focus));
}

pub fn get(ctx: &Context) -> Option<Focus> {
    ctx.data(|data| data.get_temp(Id::new("focus"))).flatten()
}

/// What a lesson's page keeps from the student.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hidden {
    pub counts: bool,
    /// A notebook's estimates and indices.
    pub estimates: bool,
}

/// Call it each frame too.
pub fn hide(ctx: &Context, hidden: Hidden) {
    ctx.data_mut(|data| data.insert_temp(Id::new("hidden"), hidden));
}

pub fn hidden(ctx: &Context) -> Hidden {
    ctx.data(|data| data.get_temp(Id::new("hidden"))).unwrap_or_default()
}

/// Whether the true counts of a run with these notes are to be kept out of sight, by a lesson or by the user's wish.
pub fn hides_counts(ctx: &Context, notes: &engine::Notes) -> bool {
    notes.hides_counts || hidden(ctx).counts
}
