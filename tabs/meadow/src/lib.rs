//! The Meadow tab.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod about;
mod bar;
mod pages;
mod story;
mod view;
mod viewer;

use engine::predation::{PREDATOR, PREY};
use meadow::{Meadow, Species};
use tab::{About, AnySession, Tab, TabLabel, WorldTab, exports};
use ui::services::{Export, Services};
use ui::session::{Opening, Pace, Session};
use ui::widgets::icon;
use viewer::Viewer;
use worlds::Scene;

/// The snakes first fall after about 1,400 steps, which at this speed is within a minute.
const STEPS_A_SECOND: f64 = 30.0;

/// The meadow's run, and all that the viewer has set up round it.
pub struct MeadowTab {
    session: Session<Meadow>,
    viewer: Viewer,
    bar: bar::Bar,
    pages: pages::MeadowSidePanel,
    view: view::View,
}

impl WorldTab for MeadowTab {
    type World = Meadow;
    const LABEL: TabLabel = TabLabel {
        icon: icon::CAT,
        name: Meadow::TITLE,
        tip: "Named cats and snakes that you can click, move and query",
        key: '1',
    };

    fn new(opening: Opening<Meadow>) -> Self {
        let mut session = Session::new(opening, Pace::even(STEPS_A_SECOND));
        session.adjust_settings = |before, settings| settings.in_proportion_to(before);
        Self {
            session,
            viewer: Viewer::default(),
            bar: bar::Bar::default(),
            pages: pages::MeadowSidePanel::default(),
            view: view::View::default(),
        }
    }
}

impl Tab for MeadowTab {
    fn ui(&mut self, ui: &mut egui::Ui, services: &mut Services) {
        let Self { session, viewer, bar, pages, view } = self;
        session.controls(ui, services, |place, ui, session, services| {
            bar.ui(place, ui, session, viewer, services)
        });
        viewer.keep_up_with(session);
        pages.ui(ui, session, viewer, services);
        view.ui(ui, session, viewer, services);
    }

    fn about(&self) -> &'static About {
        &about::ABOUT
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        Some(&mut self.session)
    }

    fn exports(&self) -> Vec<Export> {
        exports::of_habitat(self.session.run())
    }

    fn probe(&self) -> serde_json::Value {
        use serde_json::json;
        let (meadow, viewer) = (self.session.world(), &self.viewer);
        let animals = meadow.animals().iter().take(200).map(|animal| {
            let at = animal.position();
            json!({"id": animal.id(), "name": animal.name(), "at": [at.x, at.y, at.z], "cell": meadow.cell_of(animal), "route": animal.route().count()})
        });
        json!({
            "size": meadow.grid().size(), "animals": animals.collect::<Vec<_>>(), "hedges": meadow.hedges().collect::<Vec<_>>(),
            "selected": viewer.selected, "held": viewer.holding, "radius": viewer.radius, "found": meadow.within(viewer.radius).map_or(0, |found| found.len()), "view": self.view.room(),
            "lens": self.view.lens().map(|lens| [lens.origin.x, lens.origin.y, lens.scale]),
        })
    }
}

/// A species' colour, as the graph has it.
fn colour_of(species: Species) -> egui::Color32 {
    ui::figures::line_colour([PREY, PREDATOR][species as usize])
}
