//! The meadow's own controls under the world: the grid's size, MoveOrigin and the radius.

use super::pages::{OriginForm, grid_size};
use super::viewer::{MeadowPage, Viewer};
use egui::Ui;
use engine::number::{exact, real};
use meadow::{Command, Meadow, Offset};
use ui::services::Services;
use ui::session::{BarPlace, Session};
use ui::widgets::{self, Entry, icon};

const RADIUS_STEP: f64 = 5.0;

/// What has been typed into the bar.
#[derive(Default)]
pub struct Bar {
    origin: OriginForm,
    radius: Entry,
}

impl Bar {
    pub fn ui(
        &mut self,
        place: BarPlace,
        ui: &mut Ui,
        session: &mut Session<Meadow>,
        viewer: &mut Viewer,
        services: &mut Services,
    ) {
        let focus = ui::focus::get(ui);
        if place == BarPlace::Beside && focus.is_none() {
            widgets::group(ui, "grid", |ui| grid_size(ui, session, services));
            widgets::group(ui, "origin", |ui| self.origin(ui, session, services));
        }
        // A lesson's page that lists who is near needs the radius.
        if place == BarPlace::Beside && focus.is_none_or(|focus| focus.page() == Some(MeadowPage::Nearby)) {
            widgets::group(ui, "radius", |ui| self.radius(ui, session.world(), viewer));
        }
    }

    fn origin(&mut self, ui: &mut Ui, session: &mut Session<Meadow>, services: &mut Services) {
        let tip = "MoveOrigin: put the corner from which positions are measured somewhere else";
        let menu = widgets::menu_button(ui, "Move origin", "Move origin", tip);
        widgets::pop_up(&menu, |ui| {
            origin_arrows(ui, session, services);
            self.origin.ui(ui, session);
        });
    }

    fn radius(&mut self, ui: &mut Ui, meadow: &Meadow, viewer: &mut Viewer) {
        let tip = "FindWithinDistance: mark and list everyone this near to the origin, height included";
        widgets::muted(ui, "Radius").on_hover_text(tip);
        let smaller =
            widgets::icon_button(ui, icon::MINUS, "Smaller radius", "Make the radius 5 less").clicked();
        let typed = self.radius.show(ui, "Radius field", tip, exact(viewer.radius), 50.0);
        let larger =
            widgets::icon_button(ui, icon::PLUS, "Larger radius", "Make the radius 5 more").clicked();
        let stepped = (smaller || larger)
            .then(|| Ok((viewer.radius + if larger { RADIUS_STEP } else { -RADIUS_STEP }).max(0.0)));
        let asked = stepped.or(typed.map(|text| real("radius", &text)));
        let checked = asked.map(|radius| radius.and_then(|radius| meadow.within(radius).map(|_| radius)));
        if let Some(radius) = checked.and_then(|radius| self.radius.settle(radius)) {
            viewer.radius = radius;
            viewer.drawer.turn_to(MeadowPage::Nearby);
        }
        self.radius.float_refusal(ui);
    }
}

/// In the bar these would pass for a way to steer an animal, so they stand in the menu, after what they do.
fn origin_arrows(ui: &mut Ui, session: &mut Session<Meadow>, services: &mut Services) {
    let cell = session.world().grid().cell_size();
    widgets::muted(ui, "Move the origin by one cell");
    ui.horizontal(|ui| {
        for (mark, way, [dx, dy]) in [
            (icon::ARROW_LEFT, "left", [-cell, 0.0]),
            (icon::ARROW_RIGHT, "right", [cell, 0.0]),
            (icon::ARROW_UP, "up", [0.0, -cell]),
            (icon::ARROW_DOWN, "down", [0.0, cell]),
        ] {
            let by = Offset { dx, dy, dz: 0.0 };
            let tip = format!("Move the origin one cell {way}: every position changes by {}", -by);
            if widgets::icon_button(ui, mark, &format!("Origin {way}"), &tip).clicked() {
                services.report(session.driver.apply_gliding(Command::Origin { by }));
            }
        }
    });
    widgets::muted(ui, "Or by any distance");
}
