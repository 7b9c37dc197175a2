//! Resume: all that the keeper has, each with a picture, to go on with.

pub(super) mod card;
mod row;

use super::{Shell, lab};
use crate::scene::Launch;
use card::Cards;
use egui::{RichText, Ui};
use engine::run::Memory;
use ui::keeper::{Entry, Worth};
use ui::theme;
use ui::widgets::{self, icon};

const WIDTH: f32 = 560.0;
/// What the title and the footnote need of the window's height.
const ROUND_THE_LIST: f32 = 150.0;
const HEADING_HEIGHT: f32 = 30.0;

/// Whether the page is open, and what has been found out about its entries.
#[derive(Default)]
pub struct Resume {
    is_open: bool,
    cards: Cards,
}

impl Resume {
    pub fn is_busy(&self) -> bool {
        self.is_open && self.cards.is_busy()
    }
}

impl Shell {
    /// The button in the top bar, once anything is kept. It stands out if that is the user's own work.
    pub(super) fn offer(&mut self, ui: &mut Ui) {
        let entries = self.resumable();
        self.resume.cards.forget_all_but(&entries);
        let Some(best) = entries.iter().map(|(entry, _)| entry.name.worth).max() else { return };
        let colour = if best > Worth::Watched { theme::colours().mark } else { theme::colours().text };
        let button =
            ui.button(RichText::new(widgets::caption(icon::CLOCK_COUNTER_CLOCKWISE, "Resume")).color(colour));
        if widgets::named(button, "Resume", "Go on with a world that was replaced, or was open last time")
            .clicked()
        {
            self.services.keeper.look_again();
            self.resume.is_open = true;
        }
    }

    pub(super) fn resume_page(&mut self, ctx: &egui::Context) {
        if !self.resume.is_open {
            return;
        }
        let (mut chosen, is_closed) = widgets::dialog(ctx, "Resume", WIDTH, |ui| {
            let chosen = self.resume_list(ui);
            let most = Worth::Changed.most_kept();
            widgets::note(
                ui,
                format!("Each tab keeps the latest {most} that you changed. Use Save to keep one for good."),
            );
            chosen
        });
        self.resume.is_open = !is_closed && chosen.is_none();
        if let Some(entry) = chosen.take_if(|entry| entry.name.owner == lab::OWNER) {
            self.resume_sweep(entry);
            ctx.request_repaint();
        } else if let Some(entry) = chosen {
            let (scenes, wait) = (self.scenes, format!("Opening the {}…", entry.name.owner));
            self.resume_later(&wait, Some(entry.clone()), move || {
                card::read_run(scenes, &entry, Memory::REWINDABLE).map(Launch::paused)
            });
            ctx.request_repaint();
        }
    }

    /// The keeper's entries that this program can open, each with the name of its tab.
    fn resumable(&self) -> Vec<(Entry, &'static str)> {
        let with_tab = |entry: Entry| {
            let own = self.scenes.find(&entry.name.owner).ok().map(|scene| scene.label);
            let label = own.or((entry.name.owner == lab::OWNER).then_some(lab::LABEL))?;
            Some((entry, label.name))
        };
        self.services.keeper.entries().into_iter().filter_map(with_tab).collect()
    }

    fn resume_list(&mut self, ui: &mut Ui) -> Option<Entry> {
        let entries = self.resumable();
        let (own, watched): (Vec<_>, Vec<_>) =
            entries.iter().partition(|(entry, _)| entry.name.worth > Worth::Watched);
        let groups: Vec<_> = [("Your work", own), ("Only watched", watched)]
            .into_iter()
            .filter(|(_, all)| !all.is_empty())
            .collect();
        let needed = entries.len() as f32 * (row::HEIGHT + ui.spacing().item_spacing.y)
            + groups.len() as f32 * HEADING_HEIGHT;
        let size = egui::vec2(ui.available_width(), needed.min(ui.content_rect().height() - ROUND_THE_LIST));
        let mut chosen = None;
        let list = |ui: &mut Ui| {
            for (title, entries) in groups {
                widgets::section(ui, title);
                for (entry, tab) in entries {
                    let row = row::show(ui, entry, tab, self.resume.cards.of(entry));
                    if ui.is_rect_visible(row.rect) {
                        self.resume.cards.want(&*self.services.host, self.scenes, entry);
                    }
                    chosen = row.clicked().then(|| entry.clone()).or(chosen.take());
                }
            }
        };
        ui.allocate_ui(size, |ui| widgets::scrolling(ui, "kept worlds", list));
        self.resume.cards.collect(ui);
        chosen
    }
}
