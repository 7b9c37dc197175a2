//! The Ocean tab.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod about;
mod brush;
mod overlay;
mod size;
mod view;

use brush::Brush;
use ocean::{Content, Ocean, Place};
use tab::{About, AnySession, Tab, TabLabel, WorldTab, exports};
use ui::cells::Cursor;
use ui::cycles::Cycles;
use ui::graph::Graph;
use ui::services::{Export, Services};
use ui::session::{BarPlace, Opening, Pace, Session};
use ui::stage::{Banner, Drawer};
use ui::widgets::{self, icon};
use ui::{keys, theme};
use view::View;
use worlds::Scene;
use worlds::ocean::OceanPage;

const STEPS_A_SECOND: f64 = 30.0;
/// About six of the default ocean's cycles.
const STEPS_ON_THE_GRAPH: u32 = 800;
const FLOATING_GRAPH_WIDTH: f32 = 380.0;

const PAGES: [(OceanPage, &str, &str, &str); 3] = [
    (OceanPage::Settings, icon::SLIDERS_HORIZONTAL, "Settings", "Presets, rules and the size of the ocean"),
    (OceanPage::History, icon::CLOCK_COUNTER_CLOCKWISE, "History", "Your changes, and the other futures"),
    (OceanPage::Cycles, icon::WAVE_SINE, "Cycles", "Sharks against fish, the period and the lag"),
];

/// The ocean's run, and all that the viewer has set up round it.
pub struct OceanTab {
    session: Session<Ocean>,
    view: View,
    brush: Brush,
    cursor: Cursor,
    graph: Graph,
    cycles: Cycles,
    drawer: Drawer<OceanPage>,
    banner: Banner,
    /// The width and height that the camera and the brush were set up for.
    size: [u32; 2],
}

impl OceanTab {
    fn controls(&mut self, ui: &mut egui::Ui, services: &mut Services) {
        let Self { session, view, brush, .. } = self;
        let is_focused = ui::focus::get(ui).is_some();
        session.controls(ui, services, |place, ui, session, services| match place {
            BarPlace::Beside if is_focused => widgets::group(ui, "zoom", |ui| view.zoom_controls(ui)),
            BarPlace::Below if is_focused => brush.put_down(),
            BarPlace::Beside => {
                widgets::group(ui, "size", |ui| size::controls(ui, session, services));
                widgets::group(ui, "zoom", |ui| view.zoom_controls(ui));
            }
            BarPlace::Below => {
                widgets::group(ui, "brush", |ui| brush.controls(ui));
                if !widgets::is_cramped(ui) {
                    widgets::group(ui, "cull", |ui| session.cull_controls(ui, services));
                }
            }
        });
    }

    fn side_panel(&mut self, ui: &mut egui::Ui, services: &mut Services) {
        // Until the ocean has been shown, the panel is open only where there is room for both.
        self.drawer.is_open &= self.size != [0; 2] || !widgets::is_cramped(ui);
        self.drawer.show(ui, "ocean", &PAGES, |ui, page| match page {
            OceanPage::Settings => self.session.settings_page(ui, services),
            OceanPage::History => widgets::scrolling(ui, "history", |ui| {
                if widgets::is_cramped(ui) {
                    ui.horizontal(|ui| self.session.cull_controls(ui, services));
                }
                self.session.history_page(ui);
            }),
            OceanPage::Cycles => {
                widgets::scrolling(ui, "cycles", |ui| self.cycles.ui(ui, &mut self.session, services))
            }
        });
    }

    /// The ocean itself, with what floats over it. Returns the room that it had.
    fn stage(&mut self, ui: &mut egui::Ui, services: &mut Services) -> egui::Rect {
        let size = [self.session.world().width(), self.session.world().height()];
        if std::mem::replace(&mut self.size, size) != size {
            self.view.fit();
            self.brush.tip.size_for(size);
        }
        let response = ui.allocate_response(ui.available_size(), egui::Sense::CLICK | egui::Sense::DRAG);
        let viewport = self.view.aim(&response, size, !self.brush.is_in_hand());
        let keyed_to = self.cursor.update(ui.ctx(), &viewport);
        if let Some(content) = self.brush.content() {
            let mut lay = |dab| brush::lay(content, dab, &mut self.session, services);
            self.brush.tip.follow(&response, &viewport, &mut lay);
            if let Some(cell) = keyed_to.filter(|_| keys::pressed(ui.ctx(), egui::Key::Enter)) {
                lay(self.brush.tip.dab(cell));
                ui.ctx().request_repaint();
            }
        }
        let (painter, ocean) = (ui.painter_at(response.rect), self.session.world());
        self.view.paint(&painter, &viewport, ocean, self.session.driver.revision());
        if let Some([x, y]) =
            keyed_to.or(response.hover_pos().and_then(|pointer| viewport.cell_under(pointer)))
        {
            viewport.outline(
                &painter,
                [x, y],
                if self.brush.is_in_hand() { self.brush.tip.radius } else { 0 },
            );
            overlay::cell_card(ui, &viewport, ocean, Place { x, y });
        }
        viewport.locator(&painter, theme::colour(worlds::ocean::picture::colour(Content::Water)));
        overlay::losses(ui, viewport.room, &mut self.banner, &mut self.session);
        response.rect
    }
}

impl WorldTab for OceanTab {
    type World = Ocean;
    const LABEL: TabLabel = TabLabel {
        icon: icon::FISH,
        name: Ocean::TITLE,
        tip: "Fish and sharks on a torus: Wa-Tor",
        key: '2',
    };

    fn new(opening: Opening<Ocean>) -> Self {
        Self {
            session: Session::new(opening, Pace::even(STEPS_A_SECOND)),
            view: View::default(),
            brush: Brush::default(),
            cursor: Cursor::default(),
            graph: Graph::docked(STEPS_ON_THE_GRAPH),
            cycles: Cycles::default(),
            drawer: Drawer::open(OceanPage::Settings),
            banner: Banner::default(),
            size: [0; 2],
        }
    }
}

impl Tab for OceanTab {
    fn ui(&mut self, ui: &mut egui::Ui, services: &mut Services) {
        self.controls(ui, services);
        self.side_panel(ui, services);
        self.graph.dock(ui, &mut self.session);
        let room =
            egui::CentralPanel::default().frame(theme::stage()).show(ui, |ui| self.stage(ui, services)).inner;
        self.graph.float(ui, &mut self.session, room, FLOATING_GRAPH_WIDTH);
        self.drawer.button(ui, room);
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
        self.view.probe()
    }
}
