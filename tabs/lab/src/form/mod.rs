//! The form that describes a sweep of one scene.

mod dial;
mod fixed;
mod kept;
mod planned;
mod runs;
mod vary;

pub use kept::KeptForm;

use dial::Dial;
use egui::Ui;
use engine::settings::{Kind, Setting};
use engine::{AnySettings, Digest, Digester, Refusal, Seed};
use lab::{Request, Results};
use runs::Runs;
use std::collections::{BTreeMap, BTreeSet};
use tab::TabLabel;
use ui::keeper::WorkId;
use ui::services::Services;
use ui::widgets::{self, Entry, icon};
use worlds::{AnyScene, FirstSweep, Start};

/// How far a form is the user's own.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// They have done nothing with it, so it follows the world in its scene's tab.
    Following,
    /// It is that of a sweep or of a lesson, which can give it again.
    Given,
    /// They have changed it so many times since.
    Edited(u64),
}

/// What has been entered. Numbers are kept as typed, so that a refusal loses nothing.
pub struct Form {
    pub scene: &'static AnyScene,
    /// That of its scene's tab.
    pub label: TabLabel,
    pub name: &'static str,
    /// The settings to offer first and second, if the world has them.
    usual_keys: [&'static str; 2],
    /// The world in the scene's own tab, when it was last seen.
    open_world: Option<Start>,
    /// That world has changed, and the form has not taken it.
    is_behind: bool,
    standing: Standing,
    id: WorkId,
    settings: AnySettings,
    dials: Vec<Dial>,
    runs: Runs,
    entries: BTreeMap<String, Entry>,
    /// The species whose settings are unfolded.
    unfolded: BTreeSet<String>,
}

impl Form {
    /// A form that is ready to run.
    pub fn new(scene: &'static AnyScene, label: TabLabel, first: FirstSweep, seed: Seed) -> Self {
        let FirstSweep { name, settings, keys: usual_keys, repeats, steps, .. } = first;
        let runs = Runs::of(&Request::new(settings.clone(), repeats.into(), steps.into(), seed));
        let (dials, entries, unfolded) = Default::default();
        let mut form = Self {
            scene,
            label,
            name,
            usual_keys,
            open_world: None,
            is_behind: false,
            standing: Standing::Following,
            id: WorkId::fresh(),
            settings,
            dials,
            runs,
            entries,
            unfolded,
        };
        form.add_dial();
        form
    }

    pub fn settings(&self) -> &AnySettings {
        &self.settings
    }

    pub fn follows_its_world(&self) -> bool {
        self.standing == Standing::Following
    }

    /// Is shown the world in its scene's tab. If that has changed, it starts from it or offers to.
    pub fn see(&mut self, world: Start) {
        if self.open_world.as_ref() != Some(&world) {
            self.is_behind = self.open_world.is_some() || world.settings != self.settings;
            if self.follows_its_world() {
                self.start_from(world.clone());
            }
            self.expect(world);
        }
    }

    /// Notes what is in its scene's tab, as when a run from the chart goes there, without starting from it.
    pub fn expect(&mut self, world: Start) {
        self.open_world = Some(world);
    }

    /// Fills in the whole form. What the user had in it stays under Resume.
    pub fn take(&mut self, request: &Request) {
        (self.standing, self.id, self.is_behind) = (Standing::Given, WorkId::fresh(), false);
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
        let (settings, typed) = (self.settings.clone(), self.typed());
        self.offer_its_world(ui);
        widgets::section(ui, "Vary");
        self.dials(ui);
        widgets::section(ui, "Runs");
        self.runs.ui(ui, services, &self.settings);
        widgets::section(ui, "Keep fixed");
        self.starting_points(ui, services);
        self.fixed_rows(ui);
        if settings != self.settings || typed != self.typed() {
            let edits = if let Standing::Edited(edits) = self.standing { edits } else { 0 };
            self.standing = Standing::Edited(edits + 1);
        }
    }

    /// It changes with all that is entered but the settings.
    fn typed(&self) -> Digest {
        Digester::default().value(&(&self.dials, &self.runs)).finish()
    }

    fn offer_its_world(&mut self, ui: &mut Ui) {
        let Some(world) = self.open_world.clone().filter(|_| self.is_behind) else {
            return ui.skip_ahead_auto_ids(1);
        };
        ui.horizontal(|ui| {
            widgets::note(ui, format!("The {} in its tab has changed.", self.scene.title.to_lowercase()));
            let tip = "Put its settings and its plan in this form";
            if widgets::from_right(ui, |ui| widgets::button(ui, "", "Take it", tip)).clicked() {
                self.start_from(world);
            }
        });
    }

    /// Takes other settings and another plan. A dial that would have nothing to do there gives way to one that has.
    fn start_from(&mut self, Start { settings, schedule }: Start) {
        let had_dials = !self.dials.is_empty();
        self.dials.retain(|dial| settings.get(&dial.key).is_some() && !settings.is_idle(&dial.key));
        (self.settings, self.entries, self.is_behind) = (settings, BTreeMap::new(), false);
        self.runs.plan(&schedule);
        if had_dials && self.dials.is_empty() {
            self.add_dial();
        }
    }
}

/// Whether a sweep could have any use for a setting. Files and lists come from a preset or a scenario, and
/// looks change no run.
fn is_offered(setting: &Setting) -> bool {
    !setting.kind.is_text()
        && !matches!(setting.kind, Kind::Colour | Kind::Or(_, Kind::Colour | Kind::Choice(_)))
}

/// The species, or whatever else, that a dotted key belongs to.
fn owner(setting: &Setting) -> Option<&str> {
    setting.key.split_once('.').map(|(owner, _)| owner)
}

/// A heading that shows or hides what follows it, and whether it was pressed.
fn fold(ui: &mut Ui, is_open: bool, name: &str, tip: &str) -> bool {
    let caption = widgets::caption(if is_open { icon::CARET_DOWN } else { icon::CARET_RIGHT }, name);
    let button = egui::Button::new((caption, egui::Atom::grow())).frame_when_inactive(false).truncate();
    widgets::named(ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0))), name, tip).clicked()
}
