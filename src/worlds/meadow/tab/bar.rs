//! The meadow's own controls under the world: the grid's size, MoveOrigin, the radius, Wander.

use super::pages::OffsetFields;
use super::viewer::{MeadowPage, Viewer};
use egui::Ui;
use engine::Refusal;
use engine::number::{exact, real};
use engine::settings::{Settings, Value};
use meadow::{Command, Meadow, Offset};
use ui::services::Services;
use ui::session::{BarPlace, Session};
use ui::widgets::{self, Entry, icon};

const SIZES: [u32; 6] = [5, 8, 10, 16, 32, 64];
const RADIUS_STEP: f64 = 5.0;

/// What has been typed into the bar.
#[derive(Default)]
pub struct Bar {
    keep_animals: bool,
    origin: OffsetFields,
    origin_refusal: Option<Refusal>,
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
        if place == BarPlace::Beside {
            widgets::divider(ui);
            return self.grid_size(ui, session, services);
        }
        ui.horizontal(|ui| {
            self.origin(ui, session);
            widgets::divider(ui);
            self.radius(ui, session.world(), viewer);
            widgets::divider(ui);
            let tip =
                "MoveAndUpdate: everyone moves by a random amount, at most 1 on each axis. No time passes.";
            if widgets::button(ui, icon::WIND, "Wander", tip).clicked() {
                services.report(session.driver.apply_gliding(Command::Wander));
            }
            if widgets::toggle(
                ui,
                viewer.hedging,
                icon::TREE,
                "Hedges",
                "Click or drag over cells to plant or clear hedges",
            )
            .clicked()
            {
                (viewer.hedging, viewer.holding) = (!viewer.hedging, false);
            }
        });
    }

    fn grid_size(&mut self, ui: &mut Ui, session: &mut Session<Meadow>, services: &mut Services) {
        let size = session.world().grid().size();
        let effect =
            if self.keep_animals { "the animals stay where they are" } else { "this starts a new world" };
        widgets::muted(ui, "Grid");
        ui.spacing_mut().item_spacing.x = 3.0;
        let smaller = widgets::when(ui, size > 2, |ui| {
            widgets::icon_button(ui, icon::MINUS, "Smaller grid", &format!("One cell less a side; {effect}"))
        });
        widgets::readout(ui, if size < 100 { 46.0 } else { 72.0 }, format!("{size}×{size}"));
        let larger = widgets::when(ui, size < 1024, |ui| {
            widgets::icon_button(ui, icon::PLUS, "Larger grid", &format!("One cell more a side; {effect}"))
        });
        let mut asked = smaller.clicked().then_some(size - 1).or(larger.clicked().then_some(size + 1));
        ui.add_space(5.0);
        for side in SIZES {
            let name = format!("{side}×{side}");
            if widgets::icon_toggle(
                ui,
                side == size,
                &side.to_string(),
                &name,
                &format!("A grid of {name}; {effect}"),
            )
            .clicked()
            {
                asked = Some(side);
            }
        }
        ui.add_space(5.0);
        let keep = ui.checkbox(&mut self.keep_animals, "Keep animals");
        keep.on_hover_text("Resize this world's grid, and do not start a new world");
        if let Some(size) = asked {
            services.report(self.resize(session, size));
        }
    }

    fn resize(&self, session: &mut Session<Meadow>, size: u32) -> Result<(), Refusal> {
        if self.keep_animals {
            return session.apply(Command::Resize { size }).map(drop);
        }
        let (mut settings, was_running) = (session.next_settings()?, session.driver.is_running());
        settings.set("size", Value::Whole(size))?;
        session.restart_then(settings, session.next_seed(), move |session| {
            session.driver.set_running(was_running);
            Ok(())
        })
    }

    fn origin(&mut self, ui: &mut Ui, session: &mut Session<Meadow>) {
        let cell = session.world().grid().cell_size();
        widgets::muted(ui, "Move origin")
            .on_hover_text("MoveOrigin: the grid stays, and every animal shifts the opposite way");
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 3.0);
        let mut asked = None;
        for (mark, way, [dx, dy, dz]) in [
            (icon::ARROW_LEFT, "left", [-cell, 0.0, 0.0]),
            (icon::ARROW_RIGHT, "right", [cell, 0.0, 0.0]),
            (icon::ARROW_UP, "up", [0.0, -cell, 0.0]),
            (icon::ARROW_DOWN, "down", [0.0, cell, 0.0]),
            ("z−", "lower", [0.0, 0.0, -cell]),
            ("z+", "higher", [0.0, 0.0, cell]),
        ] {
            let by = Offset { dx, dy, dz };
            let tip = format!("Move the origin one cell {way}: every animal shifts by {}", -by);
            if widgets::icon_button(ui, mark, &format!("Origin {way}"), &tip).clicked() {
                asked = Some(Ok(by));
            }
        }
        ui.add_space(5.0);
        let entered = self.origin.show(ui, "Origin", 46.0, &mut self.origin_refusal);
        ui.spacing_mut().item_spacing.x = spacing;
        if widgets::button(ui, "", "Apply", "Move the origin by dx, dy and dz").clicked() || entered {
            asked = Some(self.origin.offset());
        }
        if let Some(by) = asked {
            self.origin_refusal =
                by.and_then(|by| session.driver.apply_gliding(Command::Origin { by })).err();
        }
        self.origin_refusal.iter().for_each(|refusal| widgets::float_error(ui, refusal));
    }

    fn radius(&mut self, ui: &mut Ui, meadow: &Meadow, viewer: &mut Viewer) {
        let tip = "FindWithinDistance: mark and list everyone this near to the origin";
        let shown =
            viewer.measuring ^ widgets::toggle(ui, viewer.measuring, icon::TARGET, "Radius", tip).clicked();
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 3.0);
        let smaller =
            widgets::icon_button(ui, icon::MINUS, "Smaller radius", "Make the radius 5 less").clicked();
        let typed = self.radius.show(
            ui,
            "Radius field",
            "The distance from the origin, height included",
            exact(viewer.radius),
            54.0,
        );
        ui.spacing_mut().item_spacing.x = spacing;
        let larger =
            widgets::icon_button(ui, icon::PLUS, "Larger radius", "Make the radius 5 more").clicked();
        let stepped = (smaller || larger)
            .then(|| Ok((viewer.radius + if larger { RADIUS_STEP } else { -RADIUS_STEP }).max(0.0)));
        let asked = stepped.or(typed.map(|text| real("radius", &text)));
        let checked = asked.map(|radius| radius.and_then(|radius| meadow.within(radius).map(|_| radius)));
        let radius = checked.and_then(|radius| self.radius.settle(radius));
        if radius.is_some() || (shown && !viewer.measuring) {
            viewer.page = MeadowPage::Nearby;
        }
        (viewer.radius, viewer.measuring) = (radius.unwrap_or(viewer.radius), shown || radius.is_some());
        self.radius.float_refusal(ui);
    }
}
