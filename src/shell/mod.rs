//! The top bar, and the tabs under it.

mod bar;
mod chart_design;
mod class;
mod counts;
mod explore;
mod help;
mod keeping;
mod kept;
mod lab;
mod launching;
mod lessons;
mod preferences;
mod resume;
mod sharing;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use engine::recipe::Recipe;
use help::Help;
use lab_tab::LabTab;
use launching::Arrival;
use preferences::Preferences;
use resume::Resume;
use tab::{AnySession, Tab, TabLabel, WorldTabs};
use ui::services::Services;
use ui::{keys, theme};
use worlds::{Launch, Scenes};

/// A tab.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// By its place among the scenes.
    World(usize),
    Lab,
    Counts,
    Class,
}

/// All that is in the window.
pub struct Shell {
    scenes: Scenes,
    world_tabs: WorldTabs,
    /// One for each scene. Each is made when it is first shown.
    tabs: Vec<Option<Box<dyn Tab>>>,
    lab: Option<LabTab>,
    counts: counts_tab::Counts,
    counts_work: keeping::CountsWork,
    lessons: lessons::Lessons,
    current: Place,
    /// The world that was last on show.
    last_world: usize,
    chart_design: Option<chart_design::Designer>,
    services: Services,
    help: Option<Help>,
    gallery: explore::Gallery,
    pub preferences: Preferences,
    resume: Resume,
    sharing: sharing::Sharing,
    /// Work that is being read or built, in the order in which it was asked for.
    arrivals: Vec<Arrival>,
    /// The window as it was in the last frame.
    screen: egui::Rect,
}

impl Shell {
    pub fn new(world_tabs: WorldTabs, launch: Launch, services: Services) -> Self {
        let scenes = world_tabs.scenes;
        let mut shell = Self {
            scenes,
            world_tabs,
            tabs: scenes.0.iter().map(|_| None).collect(),
            lab: None,
            counts: counts_tab::Counts::default(),
            counts_work: keeping::CountsWork::default(),
            lessons: lessons::Lessons::default(),
            current: Place::World(0),
            last_world: 0,
            chart_design: None,
            preferences: Preferences::recall(&*services.host),
            resume: Resume::new(services.host.now()),
            services,
            help: None,
            gallery: explore::Gallery::default(),
            sharing: sharing::Sharing::default(),
            arrivals: Vec::new(),
            screen: egui::Rect::ZERO,
        };
        shell.launch(launch);
        shell
    }

    pub fn ui(&mut self, ui: &mut egui::Ui) {
        // A floating card is placed by its size in the last frame, so it needs one more after a resize.
        if std::mem::replace(&mut self.screen, ui.content_rect()) != self.screen {
            ui.request_repaint();
        }
        self.preferences.begin_frame(ui, &mut self.services);
        ui::regions::begin_frame(ui);
        theme::suit_the_window(ui);
        if theme::LEAST_ROOMS.iter().all(|&least| (ui.content_rect().size() - least).min_elem() < -0.5) {
            egui::CentralPanel::default()
                .show(ui, |ui| ui.label(egui::RichText::new("Make the window larger.").size(28.0)));
            return;
        }
        self.bar(ui);
        ui::regions::start(ui);
        let picked: Vec<_> = std::iter::from_fn(|| self.services.take_opened(bar::OPEN)).collect();
        self.open_files(picked.into_iter().rev().collect());
        self.look_in_on_arrivals();
        self.tend_lab(ui);
        self.tend_counts(ui);
        self.lesson_panel(ui);
        if let (Some(tab), services) = self.tab_and_services() {
            tab.session().into_iter().for_each(|session| session.begin_frame(ui, services));
            tab.ui(ui, services);
            tab.session().into_iter().for_each(|session| session.keep(&mut services.keeper, false));
            let about = tab.about();
            self.help.take_if(|help| !help.ui(ui, about));
        }
        self.chart_design.take_if(|designer| !designer.ui(ui, &mut self.services));
        self.tend_lessons(ui);
        self.explore(ui);
        self.keep_the_rest();
        self.tend_resume(ui);
        self.sharing.ui(ui, &mut self.services);
        self.services.ui(ui);
        ui::sheet::end_frame(ui);
        keys::end_frame(
            ui,
            self.services.has_dialog() || ui.memory(|memory| memory.top_modal_layer().is_some()),
        );
        if self.is_busy() {
            ui.request_repaint();
        }
    }

    /// Whether the picture will change with no more input.
    pub fn is_busy(&mut self) -> bool {
        self.services.is_busy()
            || !self.arrivals.is_empty()
            || self.resume.is_busy()
            || self.counts.is_busy()
            || self.lessons.is_busy()
            || self.session().is_some_and(|session| session.is_busy())
    }

    /// For the host's own news.
    #[cfg(target_family = "wasm")]
    pub fn services(&mut self) -> &mut Services {
        &mut self.services
    }

    /// The tabs on offer. That of the counts comes with the first table, and the class with its hand-ins.
    fn labels(&self) -> Vec<(Place, TabLabel)> {
        let worlds = self
            .scenes
            .0
            .iter()
            .enumerate()
            .map(|(slot, scene)| (Place::World(slot), self.world_tabs.label(scene.name)));
        let counts = self.counts.tab.as_ref().map(|_| (Place::Counts, counts_tab::LABEL));
        let class = self.lessons.class.as_ref().map(|_| (Place::Class, lessons_tab::class::LABEL));
        worlds.chain([(Place::Lab, lab_tab::LABEL)]).chain(counts).chain(class).collect()
    }

    fn tab_and_services(&mut self) -> (Option<&mut (dyn Tab + 'static)>, &mut Services) {
        let tab = match self.current {
            Place::World(slot) => self.tabs[slot].as_deref_mut(),
            Place::Lab => self.lab.as_mut().map(|lab| lab as _),
            Place::Class => self.lessons.class.as_mut().map(|class| class as _),
            Place::Counts => self.counts.tab.as_mut().map(|counts| counts as _),
        };
        (tab, &mut self.services)
    }

    fn tab(&mut self) -> Option<&mut (dyn Tab + 'static)> {
        self.tab_and_services().0
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        self.tab()?.session()
    }

    fn show(&mut self, place: Place) {
        match place {
            Place::World(slot) if self.tabs[slot].is_none() => {
                let seed = self.services.host.draw_seed();
                let launch = Launch::of_recipe(&self.scenes.0[slot], &Recipe::default(), seed);
                self.services.report(launch).into_iter().for_each(|launch| self.launch(launch));
            }
            Place::Lab => self.show_lab(),
            _ if place == self.current => {}
            _ => {
                self.turn_to(place);
                self.session().into_iter().for_each(|session| session.set_visible(true));
            }
        }
    }

    /// Lets the world on show wait, and puts another tab in its place.
    fn turn_to(&mut self, place: Place) {
        let (tab, services) = self.tab_and_services();
        if let Some(session) = tab.and_then(|tab| tab.session()) {
            session.set_visible(false);
            session.keep(&mut services.keeper, true);
        }
        self.current = place;
        if let Place::World(slot) = place {
            self.last_world = slot;
        }
    }

    /// What tests can see of the window: the tab, its run, and what the tab adds.
    #[cfg(any(test, feature = "internals"))]
    pub fn probe(&mut self) -> serde_json::Value {
        let name =
            self.labels().into_iter().find(|&(place, _)| place == self.current).map(|(_, label)| label.name);
        let (busy, lesson) = (self.is_busy(), self.lessons.probe());
        let Some(tab) = self.tab() else { return serde_json::Value::Null };
        let run = tab.session().map(|session| session.probe());
        serde_json::json!({"tab": name, "busy": busy, "run": run, "scene": tab.probe(), "lesson": lesson})
    }
}
