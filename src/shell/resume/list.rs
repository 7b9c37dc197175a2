//! The list of kept work, sorted by whose it is.

use super::row;
use crate::shell::Shell;
use crate::shell::keeping::Role;
use crate::shell::kept::Kind;
use egui::Ui;
use std::collections::BTreeSet;
use ui::keeper::{Entry, Importance};
use ui::widgets;

const WIDTH: f32 = 560.0;
/// What the title and the footnote need of the window's height.
const ROUND_THE_LIST: f32 = 150.0;
const HEADING_HEIGHT: f32 = 30.0;

/// A part of the list.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Own,
    Students,
    Teachers,
    Watched,
}

const GROUPS: [(Group, &str); 4] = [
    (Group::Own, "Your work"),
    (Group::Teachers, "For teachers"),
    (Group::Students, "Students' lessons"),
    (Group::Watched, "Only watched"),
];

impl Shell {
    /// The dialog, and the entry that was clicked in it.
    pub(super) fn resume_page(&mut self, ctx: &egui::Context) -> Option<Entry> {
        let (chosen, is_closed) = widgets::dialog(ctx, "Resume", WIDTH, |ui| {
            let (chosen, most) = (self.resume_list(ui), Importance::Changed.most_kept());
            match self.services.keeper.trouble() {
                Some(cause) => widgets::error(
                    ui,
                    format!("Your latest work lasts only until the window closes. {cause}"),
                ),
                None => widgets::note(
                    ui,
                    format!(
                        "Each tab keeps the latest {most} that you changed. Use Save to keep one for good."
                    ),
                ),
            }
            chosen
        });
        self.resume.is_open = !is_closed;
        chosen
    }

    /// The keeper's entries that this program can open. Any student but the one at work has only one: their
    /// lesson's latest run.
    pub(super) fn resumable(&self) -> Vec<(Entry, Kind)> {
        let with_kind = |entry| Kind::of(self.scenes, &entry).map(|kind| (entry, kind));
        let mut all: Vec<_> = self.services.keeper.entries().into_iter().filter_map(with_kind).collect();
        let is_world = |kind: &Kind| matches!(kind, Kind::World(_));
        let with_a_world: BTreeSet<_> =
            all.iter().filter(|(_, kind)| is_world(kind)).map(|(entry, _)| entry.name.holder).collect();
        let (at_work, mut seen) = (self.at_work(), BTreeSet::new());
        all.retain(|(Entry { name, .. }, kind)| {
            let is_another = name.holder.is_student() && name.holder != at_work;
            !is_another
                || ((is_world(kind) || !with_a_world.contains(&name.holder)) && seen.insert(name.holder))
        });
        all
    }

    pub(super) fn group_of(&self, entry: &Entry) -> Group {
        match self.resume.cards.role_of(entry) {
            Role::Student if entry.name.holder.is_student() && entry.name.holder == self.at_work() => {
                Group::Own
            }
            Role::Student => Group::Students,
            Role::Teacher => Group::Teachers,
            Role::Anyone if entry.name.importance == Importance::Watched => Group::Watched,
            Role::Anyone => Group::Own,
        }
    }

    fn resume_list(&mut self, ui: &mut Ui) -> Option<Entry> {
        let entries = self.resumable();
        let members =
            |group| entries.iter().filter(|(entry, _)| self.group_of(entry) == group).collect::<Vec<_>>();
        let mut groups = Vec::from(GROUPS.map(|(group, title)| (title, members(group))));
        groups.retain(|(_, members)| !members.is_empty());
        let needed = entries.len() as f32 * (row::HEIGHT + ui.spacing().item_spacing.y)
            + groups.len() as f32 * HEADING_HEIGHT;
        let size = egui::vec2(ui.available_width(), needed.min(ui.content_rect().height() - ROUND_THE_LIST));
        let (mut chosen, cards) = (None, &mut self.resume.cards);
        let list = |ui: &mut Ui| {
            for (title, entries) in groups {
                widgets::section(ui, title);
                for (entry, kind) in entries {
                    let tip = Some("Open it. What it replaces is kept too");
                    let row = row::show(ui, entry, kind.label(self.world_tabs), cards, tip);
                    if ui.is_rect_visible(row.rect) {
                        cards.want(&*self.services.host, self.scenes, entry, *kind);
                    }
                    chosen = row.clicked().then(|| entry.clone()).or(chosen.take());
                }
            }
        };
        ui.allocate_ui(size, |ui| widgets::scrolling(ui, "kept work", list));
        chosen
    }
}
