//! The form that describes a sweep of one scene.

mod dial;
mod fixed;
mod runs;
mod vary;

use crate::scene::{AnyScene, FirstSweep, Start};
use dial::Dial;
use egui::Ui;
use engine::settings::{AnySettings, Kind, Setting};
use engine::{Refusal, Seed};
use lab::{Request, Results};
use runs::Runs;
use std::collections::{BTreeMap, BTreeSet};
use ui::services::Services;
use ui::widgets::{self, Entry, icon};

/// What has been entered. Numbers are kept as typed, so that a refusal loses nothing.
pub struct Form {
    pub scene: &'static AnyScene,
    pub name: &'static str,
    /// The settings to offer first and second, if the world has them.
    usual_keys: [&'static str; 2],
    /// The world in the scene's own tab, when it was last seen.
    open_world: Option<Start>,
    settings: AnySettings,
    dials: Vec<Dial>,
    runs: Runs,
    entries: BTreeMap<String, Entry>,
    /// The species whose settings are unfolded.
    unfolded: BTreeSet<String>,
}

impl Form {
    /// A form that is ready to run.
    pub fn new(scene: &'static AnyScene, first: FirstSweep, seed: Seed) -> Self {
        let FirstSweep { name, settings, keys: usual_keys, repeats, steps, .. } = first;
        let runs = Runs::of(&Request::new(settings.clone(), repeats.into(), steps.into(), seed));
        let (dials, entries, unfolded) = Default::default();
        let mut form =
            Self { scene, name, usual_keys, open_world: None, settings, dials, runs, entries, unfolded };
        form.add_dial();
        form
    }

    /// Starts from the world in its scene's tab, unless that is as it was when it was last seen.
    pub fn see(&mut self, world: Start) {
        if self.open_world.as_ref() != Some(&world) {
            self.start_from(world.clone());
            self.expect(world);
        }
    }

    /// Notes what is in its scene's tab, as when a run from the chart goes there, without starting from it.
    pub fn expect(&mut self, world: Start) {
        self.open_world = Some(world);
    }

    /// Fills in the whole form.
    pub fn take(&mut self, request: &Request) {
        (self.settings, self.entries, self.runs) =
            (request.settings.clone(), BTreeMap::new(), Runs::of(request));
        self.dials =
            request.variations.iter().map(|variation| Dial::of(variation, &request.together)).collect();
    }

    pub fn request(&self) -> Result<Request, Refusal> {
        let mut request = self.runs.request(self.settings.clone())?;
        request.variations =
            self.dials.iter().map(|dial| dial.variation(&*self.settings)).collect::<Result<_, _>>()?;
        request.together = self.groups();
        request.every = request.every.or(Some(Results::usual_every(&request)));
        Ok(request)
    }

    /// Whether the user has said how often to record the counts.
    pub fn asks_for_series(&self) -> bool {
        self.runs.asks_for_series()
    }

    pub fn ui(&mut self, ui: &mut Ui, services: &mut Services) {
        widgets::section(ui, "Vary");
        self.dials(ui);
        widgets::section(ui, "Runs");
        self.runs.ui(ui, services, &self.settings);
        widgets::section(ui, "Keep fixed");
        self.starting_points(ui, services);
        self.fixed_rows(ui);
    }

    /// Takes other settings and another plan. A dial that would have nothing to do there gives way to one that has.
    fn start_from(&mut self, Start { settings, schedule }: Start) {
        let had_dials = !self.dials.is_empty();
        self.dials.retain(|dial| settings.get(&dial.key).is_some() && !settings.is_idle(&dial.key));
        (self.settings, self.entries) = (settings, BTreeMap::new());
        self.runs.plan(&schedule);
        if had_dials && self.dials.is_empty() {
            self.add_dial();
        }
    }
}

/// Whether a sweep could have any use for a setting. Files and lists come from a preset or a scenario, and
/// looks change no run.
fn is_offered(setting: &Setting) -> bool {
    !matches!(
        setting.kind,
        Kind::File(_) | Kind::Names | Kind::Colour | Kind::OrAuto(Kind::Colour | Kind::Choice(_))
    )
}

/// The species, or whatever else, that a dotted key belongs to.
fn owner(setting: &Setting) -> Option<&str> {
    setting.key.split_once('.').map(|(owner, _)| owner)
}

/// "Wolves: speed", since other species have a speed too.
fn full_label(setting: &Setting) -> String {
    match owner(setting).filter(|_| setting.label != setting.key) {
        Some(owner) => format!("{}: {}", engine::words::capitalised(owner), setting.label.to_lowercase()),
        None => setting.label.to_string(),
    }
}

/// A heading that shows or hides what follows it, and whether it was pressed.
fn fold(ui: &mut Ui, is_open: bool, name: &str, tip: &str) -> bool {
    let caption = widgets::caption(if is_open { icon::CARET_DOWN } else { icon::CARET_RIGHT }, name);
    let button = egui::Button::new((caption, egui::Atom::grow())).frame_when_inactive(false).truncate();
    widgets::named(ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0))), name, tip).clicked()
}
