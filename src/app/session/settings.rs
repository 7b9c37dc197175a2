//! The Settings page, made from a world's table of settings.

use super::Session;
use crate::app::desk::Desk;
use crate::app::theme;
use crate::app::widgets::{self, Entry, icon, row_label};
use crate::files::recipe::read_file;
use crate::sim::core::settings::{Applies, Declared, FileKind, Kind, Lines, Setting, Settings, Value};
use crate::sim::core::words::counted;
use crate::sim::core::{Refusal, World};
use egui::Ui;
use std::collections::BTreeMap;
use std::marker::PhantomData;

/// What has been entered on the page but is not yet part of a world.
pub struct SettingsForm<S> {
    /// Values for the next new world, in the order in which they were given.
    waiting: Vec<(&'static str, Value)>,
    entries: BTreeMap<&'static str, Entry>,
    /// The live setting whose slider is being dragged: one drag is one undo.
    dragging: Option<&'static str>,
    of: PhantomData<S>,
}

impl<S> Default for SettingsForm<S> {
    fn default() -> Self {
        Self { waiting: Vec::new(), entries: BTreeMap::new(), dragging: None, of: PhantomData }
    }
}

impl<S: Settings> SettingsForm<S> {
    /// `current` with the waiting values put in; not yet checked together.
    pub fn over(&self, current: &S) -> Result<S, Refusal> {
        let mut settings = current.clone();
        self.waiting.iter().try_for_each(|(key, value)| settings.set(key, value.clone()))?;
        Ok(settings)
    }

    fn entry(&mut self, key: &'static str) -> &mut Entry {
        self.entries.entry(key).or_default()
    }
}

impl<W: World> Session<W> {
    /// Presets, then every setting. It fills the rest of a side panel, and scrolls by itself.
    pub fn settings_page(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let shown = self.next_settings().unwrap_or_else(|_| self.world().settings().clone());
        let footer = egui::TopBottomPanel::bottom(ui.id().with("waiting"))
            .frame(egui::Frame::new().inner_margin(egui::Margin { top: 8, ..Default::default() }));
        if self.form.waiting.is_empty() {
            // The fields below keep their identities, and so the focus, when the footer appears.
            ui.skip_ahead_auto_ids(1);
        } else {
            footer.show_inside(ui, |ui| self.offer_new_world(ui, desk, &shown));
        }
        widgets::scrolling(ui, "settings", |ui| {
            self.presets(ui, desk);
            for (applies, title) in
                [(Applies::Live, "Change at any time"), (Applies::NewWorld, "These need a new world")]
            {
                let mut table =
                    W::Settings::TABLE.iter().filter(|setting| setting.applies == applies).peekable();
                if table.peek().is_some() {
                    widgets::section(ui, title);
                }
                for setting in table {
                    ui.set_opacity(if shown.is_idle(setting.key) { 0.45 } else { 1.0 });
                    self.setting_row(ui, desk, setting, (setting.get)(&shown));
                }
                ui.set_opacity(1.0);
            }
            self.seed_row(ui);
        });
        if !ui.input(|input| input.pointer.any_down()) {
            self.form.dragging = None;
        }
    }

    fn offer_new_world(&mut self, ui: &mut Ui, desk: &mut Desk, settings: &W::Settings) {
        if let Err(refusal) = settings.check() {
            widgets::error(ui, refusal);
        }
        ui.horizontal(|ui| {
            if widgets::primary_button(
                ui,
                icon::SPARKLE,
                "New world",
                "Start a new world with these settings",
            )
            .clicked()
            {
                desk.report(self.reset());
            }
            if widgets::button(ui, "", "Discard", "Keep the settings of the present world").clicked() {
                self.form = SettingsForm::default();
            }
        });
    }

    fn presets(&mut self, ui: &mut Ui, desk: &mut Desk) {
        widgets::section(ui, "Presets");
        ui.horizontal_wrapped(|ui| {
            if let Some(settings) = widgets::presets(ui, self.world().settings(), "It starts a new world.") {
                desk.report(self.restart(settings, self.next_seed()));
            }
        });
    }

    fn seed_row(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            row_label(ui, "Seed", "The same seed and settings always give the same run");
            let (seed, tip) =
                (self.run().seed().to_string(), "Type a seed and press Enter to start that world");
            if let Some(text) = self.form.entry("seed").show(ui, "Seed", tip, seed, ui.available_width()) {
                let outcome = text.parse().and_then(|seed| self.restart(self.next_settings()?, seed));
                self.seed_locked |= self.form.entry("seed").settle(outcome).is_some();
            }
        });
        self.form.entry("seed").show_refusal(ui);
    }

    fn setting_row(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        setting: &'static Setting<W::Settings>,
        value: Value,
    ) {
        let when = if setting.applies == Applies::Live { "" } else { " It takes effect in a new world." };
        let tip = widgets::setting_tip(setting) + when;
        let row = ui.horizontal(|ui| {
            row_label(ui, setting.label, &tip);
            match (setting.kind, &value) {
                (Kind::File(kind), Value::Lines(lines)) => file(ui, desk, setting, kind, lines, &tip),
                _ => widgets::edit_value(ui, setting, &value, self.form.entry(setting.key), &tip),
            }
        });
        if let Some(given) = row.inner {
            let dragged = ui.input(|input| input.pointer.any_down());
            let outcome =
                given.and_then(|new| if new == value { Ok(()) } else { self.change(setting, new, dragged) });
            self.form.entry(setting.key).settle(outcome);
        }
        self.form.entry(setting.key).show_refusal(ui);
    }

    fn change(
        &mut self,
        setting: &'static Setting<W::Settings>,
        value: Value,
        dragged: bool,
    ) -> Result<(), Refusal> {
        if setting.applies == Applies::Live {
            let joined = self.form.dragging == Some(setting.key);
            self.driver.apply(W::tune(setting.key, value), joined)?;
            self.form.dragging = dragged.then_some(setting.key);
        } else {
            setting.kind.check(setting.key, &value)?;
            self.form.waiting.retain(|(key, _)| *key != setting.key);
            self.form.waiting.push((setting.key, value));
        }
        Ok(())
    }
}

fn file<S>(
    ui: &mut Ui,
    desk: &mut Desk,
    setting: &Setting<S>,
    kind: FileKind,
    lines: &Lines,
    tip: &str,
) -> Option<Result<Value, Refusal>> {
    let open = ui.button(widgets::caption(icon::FOLDER_OPEN, "Load…"));
    if widgets::named(open, &format!("Load {}", setting.label.to_lowercase()), tip).clicked() {
        desk.ask_to_open(setting.key, &format!("Load {}", setting.label.to_lowercase()));
    }
    if let Some(path) = desk.take_opened(setting.key) {
        return Some(read_file(setting.kind, &path).map_err(|error| Refusal::new(error.sentence)));
    }
    if lines.is_empty() {
        widgets::muted(ui, if matches!(kind, FileKind::Map(_)) { "none" } else { "built in" });
        return None;
    }
    let cleared = widgets::from_right(ui, |ui| {
        let cleared = widgets::quiet_button(
            ui,
            false,
            icon::X,
            &format!("Forget {}", setting.label.to_lowercase()),
            "Do without this file",
        );
        let noun = if kind == FileKind::Names { "name" } else { "row" };
        ui.add(
            egui::Label::new(
                egui::RichText::new(counted(lines.len() as u64, noun)).size(12.0).color(theme::MUTED),
            )
            .truncate(),
        );
        cleared.clicked()
    });
    cleared.then(|| Ok(Value::Lines(Lines::default())))
}
