//! The Lab tab: a form, and the chart that its sweep fills in.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod about;
mod bar;
mod earlier;
mod entry;
mod experiment;
mod form;
mod outputs;
mod pairing;
mod remote;
mod spots;
mod view;

pub use earlier::{TABLE, outline};
pub use form::KeptForm;

use egui::Ui;
use engine::{Refusal, Seed};
use experiment::Experiment;
use form::Form;
use lab::{Plan, Request, Results};
use std::sync::Arc;
use std::time::Duration;
use tab::{About, AnySession, Tab, TabLabel, WorldTabs};
use tables::write::CsvStyle;
use ui::host::Host;
use ui::keeper::WorkId;
use ui::services::{Export, Services};
use ui::theme;
use ui::widgets::{self, icon};
use view::View;
use worlds::Start;

/// Drawing more often while the runs go on would only take a core from them.
const REFRESH: Duration = Duration::from_millis(100);
/// A frame costs far more in a browser that draws in software.
const BROWSER_REFRESH: Duration = Duration::from_millis(400);

/// What the keeper calls the Lab's two kinds of work.
pub const SWEEP: &str = "sweep";
pub const FORM: &str = "form";

pub const LABEL: TabLabel =
    TabLabel { icon: icon::FLASK, name: "Lab", tip: "Many runs at once, from a form", key: '4' };

/// The forms, the sweep on show, and those before it.
pub struct LabTab {
    /// One for each world that can be swept, and the one on show.
    forms: Vec<Form>,
    current: usize,
    /// In a narrow window, the form can give its room to the chart.
    is_form_away: bool,
    /// The run that a click on the chart asked for.
    to_watch: Option<(Start, Seed)>,
    /// What the form asked for when it was last read, and what came of checking that.
    asked: Option<Result<Request, Refusal>>,
    planned: Result<Arc<Plan>, Refusal>,
    /// What the chart shows. Until it has been started, it follows the form.
    experiment: Option<Experiment>,
    /// Those that it showed before, the latest first.
    earlier: Vec<Experiment>,
    view: View,
    tables: pairing::Tables,
    /// That of the window's tables, for the command.
    style: CsvStyle,
}

impl LabTab {
    pub fn new(worlds: WorldTabs, host: &dyn Host) -> Self {
        let mut firsts: Vec<_> =
            worlds.scenes.0.iter().filter_map(|scene| Some(((scene.first_sweep)()?, scene))).collect();
        firsts.sort_by_key(|(first, _)| first.rank);
        Self {
            forms: firsts
                .into_iter()
                .map(|(first, scene)| Form::new(scene, worlds.label(scene.name), first, host.draw_seed()))
                .collect(),
            current: 0,
            is_form_away: false,
            to_watch: None,
            asked: None,
            planned: Err(Refusal::new("The form has not been read.")),
            experiment: None,
            earlier: Vec::new(),
            view: View::default(),
            tables: pairing::Tables::default(),
            style: CsvStyle::default(),
        }
    }

    /// Each form and each sweep that it has.
    pub fn work_ids(&self) -> impl Iterator<Item = WorkId> {
        let sweeps = self.experiment.iter().chain(&self.earlier).map(|sweep| sweep.id);
        sweeps.chain(self.forms.iter().map(Form::work_id))
    }

    fn page_of(&self, scene: &str) -> Option<usize> {
        self.forms.iter().position(|form| form.scene.name == scene)
    }

    /// Cancels the sweep that is running, if its plan `is_unwanted`.
    pub fn cancel_if(&self, is_unwanted: impl Fn(&Plan) -> bool) {
        self.experiment
            .iter()
            .filter(|shown| shown.is_running() && is_unwanted(shown.results.plan()))
            .for_each(Experiment::cancel);
    }

    pub fn is_running(&self) -> bool {
        self.experiment.as_ref().is_some_and(Experiment::is_running)
    }

    fn form(&mut self, ui: &mut Ui, services: &mut Services) {
        let pages = self.forms.iter().enumerate();
        let pages = pages.map(|(page, form)| (page, form.label.icon, form.name, form.label.tip));
        widgets::pages(ui, &mut self.current, &pages.collect::<Vec<_>>());
        if let Some(form) = self.forms.get_mut(self.current) {
            widgets::scrolling(ui, form.scene.name, |ui| form.ui(ui, services));
        }
    }

    /// Plans what the form says, and returns whether that has changed.
    fn read_form(&mut self, services: &mut Services) -> bool {
        let Some(form) = self.forms.get(self.current) else { return false };
        let (request, scene) = (form.request(), form.scene.name);
        if self.asked.as_ref() == Some(&request) {
            return false;
        }
        self.planned = request.clone().and_then(Results::plan_for).map(Arc::new);
        self.asked = Some(request);
        if !self.is_running() && self.experiment.as_ref().is_none_or(|shown| shown.scene() != scene) {
            let latest = self.earlier.iter().position(|earlier| earlier.scene() == scene);
            let latest = latest.map(|place| self.earlier.remove(place));
            self.present(latest, services);
        }
        let has_begun =
            self.is_running() || self.experiment.as_ref().is_some_and(|shown| shown.results.done() > 0);
        if let (Ok(plan), false) = (&self.planned, has_begun) {
            self.present(Some(Experiment::new(Results::new(Arc::clone(plan)))), services);
        }
        true
    }

    fn chart(&mut self, ui: &mut Ui, services: &mut Services) {
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                self.earlier_menu(ui, services);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    self.experiment.iter().for_each(|shown| self.view.choices(ui, shown.results.plan()));
                });
            });
        });
        let Some(shown) = &mut self.experiment else { return };
        self.view.formula_row(ui, shown.results.plan());
        let Some((start, seed)) = spots::show(ui, services, shown, &self.view) else { return };
        if let Some(page) = self.page_of(start.settings.scene()) {
            self.forms[page].expect(start.clone());
        }
        self.to_watch = Some((start, seed));
        ui.request_repaint();
    }
}

impl Tab for LabTab {
    fn ui(&mut self, ui: &mut Ui, services: &mut Services) {
        egui::Panel::bottom("lab controls").frame(theme::panel()).show(ui, |ui| self.bar(ui, services));
        if ui::focus::get(ui).is_some() || (self.is_form_away && widgets::is_cramped(ui)) {
            ui.skip_ahead_auto_ids(1);
        } else {
            ui::sheet::side_panel(ui, "lab", |ui| self.form(ui, services));
        }
        if self.read_form(services) {
            ui.request_repaint();
        }
        let margin = if widgets::is_cramped(ui) {
            egui::Margin::symmetric(10, 6)
        } else {
            egui::Margin::symmetric(18, 12)
        };
        egui::CentralPanel::default().frame(theme::stage().inner_margin(margin)).show(ui, |ui| {
            ui::regions::start(ui);
            self.chart(ui, services);
        });
        if self.is_running() {
            ui.request_repaint_after(if services.host.has_threads() { REFRESH } else { BROWSER_REFRESH });
        }
    }

    fn about(&self) -> &'static About {
        &about::ABOUT
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        None
    }

    fn exports(&self) -> Vec<Export> {
        let of_sweep =
            self.experiment.iter().flat_map(|shown| outputs::all(&shown.results, &self.view, &self.tables));
        of_sweep
            .chain(self.forms.get(self.current).map(|form| outputs::world(form.settings().clone())))
            .collect()
    }

    fn probe(&self) -> serde_json::Value {
        let shown = self.experiment.as_ref().map(|shown| &shown.results);
        serde_json::json!({
            "running": self.is_running(),
            "done": shown.map(|shown| shown.done()),
            "runs": shown.map(|shown| shown.plan().runs()),
            "command": self.command(),
        })
    }
}
