//! A side panel of pages that can be put away, so that the world has the window.

use super::{MARGIN, card};
use crate::widgets::{self, icon};
use crate::{focus, keys, sheet, theme};
use egui::{Align2, Rect, Ui, vec2};
use std::str::FromStr;

const ROOM_BESIDE_A_LESSON: f32 = 1000.0;

/// Whether the panel is open, and on which page.
#[derive(Clone, Copy)]
pub struct Drawer<Page> {
    pub is_open: bool,
    pub page: Page,
}

impl<Page: Copy + PartialEq + FromStr> Drawer<Page> {
    pub fn closed(page: Page) -> Self {
        Self { is_open: false, page }
    }

    pub fn open(page: Page) -> Self {
        Self { is_open: true, page }
    }

    /// Opens it on this page.
    pub fn turn_to(&mut self, page: Page) {
        *self = Self::open(page);
    }

    pub fn shows(&self, page: Page) -> bool {
        self.is_open && self.page == page
    }

    /// The panel, if it is open: its `pages`, each an (icon, name, tooltip), and the chosen one from `add`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tab: &'static str,
        pages: &[(Page, &str, &str, &str)],
        add: impl FnOnce(&mut Ui, &mut Page),
    ) {
        let only = focus::get(ui).map(|focus| focus.page());
        if !self.is_open || only == Some(None) {
            // What follows keeps its identity, and so a drag that is under way.
            return ui.skip_ahead_auto_ids(1);
        }
        sheet::side_panel(ui, tab, |ui| {
            match only.flatten() {
                Some(page) => self.page = page,
                None => widgets::pages(ui, &mut self.page, pages),
            }
            add(ui, &mut self.page);
        });
    }

    /// The button that opens and closes it, at the top right of the world's `view`. It returns where it is.
    pub fn button(&mut self, ctx: &egui::Context, view: Rect) -> Rect {
        // Where there is room for it, a lesson decides whether the panel is open.
        let has_room = ctx.content_rect().width() >= ROOM_BESIDE_A_LESSON || theme::is_upright();
        if let Some(focus) = focus::get(ctx).filter(|focus| has_room || focus.panel.is_none()) {
            if std::mem::replace(&mut self.is_open, focus.panel.is_some()) != self.is_open {
                ctx.request_repaint();
            }
            return Rect::from_pos(view.right_top() + vec2(-MARGIN, MARGIN));
        }
        let (mark, words, tip) = match self.is_open {
            true if theme::is_upright() => (icon::CARET_DOWN, "", "Close the panel (M)"),
            true => (icon::CARET_DOUBLE_RIGHT, "", "Close the side panel (M)"),
            false if view.width() < 900.0 => (icon::LIST, "", "More: settings, history and the rest (M)"),
            false => (icon::LIST, "More", "Settings, history and the rest (M)"),
        };
        let top = if view.height() < 400.0 { 4.0 } else { 8.0 };
        let at = (Align2::RIGHT_TOP, view.right_top() + vec2(-MARGIN, top));
        let (rect, clicked) = card(ctx, "side panel button", at, egui::Frame::NONE, |ui| {
            let button =
                egui::Button::new(widgets::caption(mark, words)).wrap_mode(egui::TextWrapMode::Extend);
            let button = button.min_size(egui::Vec2::splat(theme::control_height() + top / 2.0));
            widgets::named(ui.add(button), "Side panel", tip).clicked()
        });
        if clicked || keys::typed(ctx, 'm') {
            self.is_open = !self.is_open;
            ctx.request_repaint();
        }
        rect
    }
}
