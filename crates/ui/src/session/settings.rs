//! The Settings page, made from a world's table of settings.

use super::Session;
use crate::services::Services;
use crate::theme;
use crate::widgets::{self, Entry, icon, row_label};
use egui::Ui;
use engine::settings::{Applies, Declared, FileKind, Kind, Lines, Setting, Settings, Value};
use engine::words::counted;
use engine::{AnySettings, Refusal, World};
use std::collections::BTreeMap;

/// What has been entered on the page but is not yet part of a world.
#[derive(Default)]
pub struct SettingsForm {
    /// Values for the next new world, in the order in which they were given.
    pub(super) waiting: Vec<(String, Value)>,
    /// The last of them was given at step 0, and is meant for this world's start.
    pub(super) is_for_the_start: bool,
    entries: BTreeMap<String, Entry>,
    /// The live setting whose slider is being dragged: one drag is one undo.
    dragging: Option<String>,
    pub(super) draft: Option<super::curve::Draft>,
}

impl SettingsForm {
    /// `current` with the waiting values put in; not yet checked together.
    pub fn over<S: Settings + Clone>(&self, current: &S) -> Result<S, Refusal> {
        let mut settings = current.clone();
        self.waiting_for(current).try_for_each(|(key, value)| settings.revise(key, value.clone()))?;
        Ok(settings)
    }

    /// A value for something that has been removed since waits on, in case that is undone.
    pub(super) fn waiting_for<'a>(
        &'a self,
        current: &'a impl Settings,
    ) -> impl Iterator<Item = &'a (String, Value)> {
        self.waiting.iter().filter(|(key, _)| !key.contains('.') || current.get(key).is_some())
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub(super) fn entry(&mut self, key: &str) -> &mut Entry {
        self.entries.entry(key.to_owned()).or_default()
    }
}

impl<W: World> Session<W> {
    /// Presets, then every setting. It fills the rest of a side panel, and scrolls by itself.
    pub fn settings_page(&mut self, ui: &mut Ui, services: &mut Services) {
        self.settings_page_of(ui, services, |_| true);
    }

    /// As [`Session::settings_page`], for a scene that shows some of its settings elsewhere.
    pub fn settings_page_of(
        &mut self,
        ui: &mut Ui,
        services: &mut Services,
        is_wanted: fn(&Setting) -> bool,
    ) {
        self.offer_waiting_settings(ui, services);
        let (shown, defaults) = (self.shown_settings(), W::Settings::default());
        let later = if self.is_at_start() { "At the start" } else { "These need a new world" };
        widgets::scrolling(ui, "settings", |ui| {
            self.presets(ui, services);
            let mut values = shown.values();
            // A setting that only brings an old rule back is not offered, but is shown while it is in force.
            values.retain(|(own, value)| {
                !shown.has_former_value(&own.key) || defaults.get(&own.key).as_ref() != Some(value)
            });
            for (applies, title) in [(Applies::Live, "Change at any time"), (Applies::NewWorld, later)] {
                let mut table = values
                    .iter()
                    .filter(|(setting, _)| {
                        setting.applies == applies
                            && !matches!(setting.kind, Kind::Curve(_))
                            && is_wanted(setting)
                    })
                    .peekable();
                if table.peek().is_some() {
                    widgets::section(ui, title);
                }
                for (setting, value) in table {
                    ui.set_opacity(if shown.is_idle(&setting.key) { 0.45 } else { 1.0 });
                    self.setting_row(ui, services, setting, value.clone());
                }
                ui.set_opacity(1.0);
            }
            self.seed_row(ui);
        });
    }

    /// Only the settings with these keys, each under the name of whatever it belongs to.
    pub fn offer_settings(&mut self, ui: &mut Ui, services: &mut Services, keys: &[String]) {
        let (shown, mut last_owner) = (self.shown_settings(), None);
        for key in keys.iter().map(|key| shown.present_key(key)) {
            let Some((setting, value)) = shown.setting(&key).ok().zip(shown.get(&key)) else { continue };
            let owner = key.split_once('.').map(|(owner, _)| owner.to_owned());
            if let Some(owner) = owner.as_ref().filter(|_| last_owner != owner) {
                widgets::section(ui, &engine::words::capitalised(owner));
            }
            last_owner = owner;
            self.setting_row(ui, services, &setting, value);
        }
        if self.form.has_waiting() && !keys.is_empty() && !self.takes_up_waiting() {
            self.offer_new_world(ui, services);
        }
    }

    /// A footer that offers a new world, while any setting waits for one. Call it before the rest of a page.
    pub fn offer_waiting_settings(&mut self, ui: &mut Ui, services: &mut Services) {
        let footer = egui::Panel::bottom(ui.id().with("waiting"))
            .frame(egui::Frame::new().inner_margin(egui::Margin { top: 8, ..Default::default() }));
        if self.form.waiting.is_empty() || self.takes_up_waiting() {
            // The fields below keep their identities, and so the focus, when the footer appears.
            ui.skip_ahead_auto_ids(1);
        } else {
            footer.show(ui, |ui| self.offer_new_world(ui, services));
        }
    }

    /// Keeps the values that wait under `OLD.KEY` for what is now called `new`.
    pub fn rename_waiting_settings(&mut self, old: &str, new: &str) {
        for (key, _) in &mut self.form.waiting {
            if let Some((_, rest)) = key.split_once('.').filter(|(name, _)| *name == old) {
                *key = format!("{new}.{rest}");
            }
        }
    }

    /// The row of one setting, whose controls come from `edit`: it gets the value, the field's state and the
    /// tooltip, and returns what the user gave.
    pub fn edit_setting(
        &mut self,
        ui: &mut Ui,
        setting: &Setting,
        edit: impl FnOnce(&mut Ui, &Value, &mut Entry, &str) -> Option<Result<Value, Refusal>>,
    ) {
        let waiting = self.form.waiting.iter().find(|(key, _)| *key == setting.key);
        if let Some(value) =
            waiting.map(|(_, value)| value.clone()).or_else(|| self.world().settings().get(&setting.key))
        {
            self.row(ui, setting, value, edit);
        }
    }

    /// Those in force, with the values that wait.
    fn shown_settings(&self) -> W::Settings {
        let now = self.world().settings();
        self.suited(now.clone()).unwrap_or_else(|_| now.clone())
    }

    fn offer_new_world(&mut self, ui: &mut Ui, services: &mut Services) {
        if let Err(refusal) = self.form.over(self.world().settings()).and_then(|settings| settings.check()) {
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
                services.report(self.reset());
            }
            if widgets::button(ui, "", "Discard", "Keep the settings of the present world").clicked() {
                self.form = SettingsForm::default();
            }
        });
    }

    fn presets(&mut self, ui: &mut Ui, services: &mut Services) {
        if self.is_in_a_lesson() {
            return;
        }
        widgets::section(ui, "Presets");
        ui.horizontal_wrapped(|ui| {
            if let Some(mut settings) = widgets::presets(
                ui,
                &AnySettings::new::<W>(self.world().settings().clone()),
                "It starts a new world.",
            ) {
                settings.keep_names_of(self.world().settings());
                services.report(self.restart(settings.of::<W>().clone(), self.next_seed()));
            }
        });
    }

    pub(super) fn seed_row(&mut self, ui: &mut Ui) {
        if self.is_in_a_lesson() {
            return widgets::note(ui, format!("Your world has the seed {}.", self.run().seed()));
        }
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

    fn setting_row(&mut self, ui: &mut Ui, services: &mut Services, setting: &Setting, value: Value) {
        self.row(ui, setting, value, |ui, value, entry, tip| match (setting.kind, value) {
            (Kind::File(kind), Value::Lines(lines)) => file(ui, services, setting, kind, lines, tip),
            _ => widgets::edit_value(ui, setting, value, entry, tip),
        });
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        setting: &Setting,
        value: Value,
        edit: impl FnOnce(&mut Ui, &Value, &mut Entry, &str) -> Option<Result<Value, Refusal>>,
    ) {
        let is_at_once = setting.applies == Applies::Live || self.is_at_start();
        let when = if is_at_once { "" } else { " It takes effect in a new world." };
        let tip = widgets::setting_tip(setting) + when;
        let row = ui.horizontal(|ui| {
            widgets::setting_label(ui, setting, &tip);
            edit(ui, &value, self.form.entry(&setting.key), &tip)
        });
        let dragged = ui.input(|input| input.pointer.any_down());
        if let Some(given) = row.inner {
            let outcome =
                given.and_then(|new| if new == value { Ok(()) } else { self.change(setting, new, dragged) });
            self.form.entry(&setting.key).settle(outcome);
        }
        self.form.dragging.take_if(|key| !dragged && *key == setting.key);
        self.form.entry(&setting.key).show_refusal(ui);
        self.curve_of(ui, setting, row.response.rect);
    }

    fn change(&mut self, setting: &Setting, value: Value, dragged: bool) -> Result<(), Refusal> {
        if setting.applies == Applies::Live && !self.is_slow_to_remake() {
            let joined = self.form.dragging.as_deref() == Some(&setting.key);
            self.edit(W::tune(&setting.key, value), joined)?;
            self.form.waiting.retain(|(key, _)| *key != setting.key);
            self.form.dragging = dragged.then(|| setting.key.to_string());
        } else {
            setting.kind.check(&setting.key, &value)?;
            self.form.waiting.retain(|(key, _)| *key != setting.key);
            self.form.waiting.push((setting.key.to_string(), value));
            self.form.is_for_the_start = self.is_at_start();
        }
        Ok(())
    }
}

fn file(
    ui: &mut Ui,
    services: &mut Services,
    setting: &Setting,
    kind: FileKind,
    lines: &Lines,
    tip: &str,
) -> Option<Result<Value, Refusal>> {
    let open = ui.button(widgets::caption(icon::FOLDER_OPEN, "Load…"));
    if widgets::named(open, &format!("Load {}", setting.label.to_lowercase()), tip).clicked() {
        services.ask_to_load(&setting.key, &format!("Load {}", setting.label.to_lowercase()), kind);
    }
    if let Some(loaded) = services.take_loaded(&setting.key) {
        return Some(loaded.map(Value::Lines));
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
        let noun = if matches!(kind, FileKind::Names) { "name" } else { "row" };
        ui.add(
            egui::Label::new(
                egui::RichText::new(counted(lines.len() as u64, noun))
                    .font(theme::regular(12.0))
                    .color(theme::colours().muted),
            )
            .truncate(),
        );
        cleared.clicked()
    });
    cleared.then(|| Ok(Value::Lines(Lines::default())))
}
