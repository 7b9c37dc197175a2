//! The Food web tab.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod about;
mod art;
mod balancing;
mod diagram;
mod diets;
mod editor;
mod field;
mod genes;
mod kit;
mod pages;
mod parts;
mod rules;
mod script;
mod stage;
mod viewer;

use foodweb::FoodWeb;
use tab::{About, AnySession, Tab, TabLabel, WorldTab, exports};
use ui::services::{Export, Services};
use ui::session::{BarPlace, Opening, Pace, Session};
use ui::widgets::{self, icon};
use viewer::{TabContext, Viewer};
use worlds::Scene;

/// For a web that is none of the presets, which have their own.
const STEPS_A_SECOND: f64 = 10.0;

/// The web's run, and all that the viewer has set up round it.
pub struct WebTab {
    session: Session<FoodWeb>,
    viewer: Viewer,
    pages: pages::Pages,
    stage: stage::Stage,
    diets: Option<diets::DietsDialog>,
}

impl WorldTab for WebTab {
    type World = FoodWeb;
    const LABEL: TabLabel = TabLabel {
        icon: icon::PAW_PRINT,
        name: FoodWeb::TITLE,
        tip: "Your own plants and animals: who eats whom, and how they evolve",
        key: '5',
    };

    fn new(opening: Opening<FoodWeb>) -> Self {
        let session = Session::new(opening, Pace::even(STEPS_A_SECOND));
        Self {
            session,
            viewer: Viewer::default(),
            pages: pages::Pages::default(),
            stage: stage::Stage::default(),
            diets: None,
        }
    }
}

impl Tab for WebTab {
    fn ui(&mut self, ui: &mut egui::Ui, services: &mut Services) {
        let Self { session, viewer, pages, stage, diets } = self;
        session.controls(ui, services, |place, ui, _, _| {
            if place == BarPlace::Beside {
                widgets::group(ui, "zoom", |ui| viewer.camera.buttons(ui, 2.0));
                if viewer.paint.is_some() {
                    widgets::group(ui, "brush", |ui| {
                        widgets::muted(ui, "Brush");
                        viewer.brush.size_slider(ui);
                    });
                }
            }
        });
        viewer.keep_up_with(ui, session);
        let mut context = TabContext { session, services, viewer };
        pages.ui(ui, &mut context);
        stage.ui(ui, &mut context);
        diets::tend(ui, diets, &mut context);
    }

    fn take_table(&mut self, source: tables::Source) {
        self.diets = Some(diets::DietsDialog::new(source));
    }

    fn about(&self) -> &'static About {
        &about::ABOUT
    }

    fn introduce(&mut self, introduction: tab::Introduction) {
        self.viewer.introduce(introduction, &mut self.session);
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        Some(&mut self.session)
    }

    fn exports(&self) -> Vec<Export> {
        field::exports(self.session.run())
            .into_iter()
            .chain(exports::of_habitat(self.session.run()))
            .collect()
    }

    fn probe(&self) -> serde_json::Value {
        use engine::World;
        use serde_json::json;
        let (web, mut probe) = (self.session.world(), self.stage.probe());
        let mut animals: Vec<_> = web.animals_in(0..web.width(), 0..web.height()).take(1000).collect();
        animals.sort_by_key(|one| (one.species, one.age()));
        probe["species"] = web.settings().cast().map(|(_, species)| species.name.clone()).collect();
        probe["animals"] = animals.iter().take(20).map(|one| json!(one.position())).collect();
        probe["picked"] = json!(self.viewer.picked.as_ref().map(|picked| picked.animal.cell()));
        probe["rules"] =
            web.settings().rules.iter().map(|rule| rules::sentence_of(web.settings(), rule)).collect();
        probe["samples"] = json!(web.notebook().samples());
        probe["histograms"] = json!(self.pages.histograms());
        probe
    }
}
