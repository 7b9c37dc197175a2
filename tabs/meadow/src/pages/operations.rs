//! Every operation under its own name, on one page.

use super::animals::AnimalList;
use super::by_number::ByNumber;
use super::fields::OffsetFields;
use super::grid_size::grid_size;
use super::printout::Printout;
use crate::viewer::{MeadowPage, Viewer};
use egui::{RichText, Ui};
use engine::Refusal;
use meadow::{Command, Meadow};
use ui::services::Services;
use ui::session::Session;
use ui::theme;
use ui::widgets::{self, icon};

/// The fields of MoveOrigin.
#[derive(Default)]
pub struct OriginForm {
    by: OffsetFields,
    refusal: Option<Refusal>,
}

impl OriginForm {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<Meadow>) {
        ui.horizontal(|ui| {
            let entered = self.by.show(ui, "Origin", 56.0, &mut self.refusal);
            if widgets::button(ui, "", "Apply", "Move the origin by dx, dy and dz").clicked() || entered {
                self.refusal = self
                    .by
                    .offset()
                    .and_then(|by| session.driver.apply_gliding(Command::Origin { by }))
                    .err();
            }
        });
        self.refusal.iter().for_each(|refusal| widgets::error(ui, refusal));
        widgets::note(ui, "Every position changes by the opposite. You can also drag the origin itself.");
    }
}

/// The page's forms, and what it has printed.
#[derive(Default)]
pub struct Operations {
    origin: OriginForm,
    by_number: ByNumber,
    printout: Option<Printout>,
}

impl Operations {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        session: &mut Session<Meadow>,
        viewer: &mut Viewer,
        services: &mut Services,
        list: &mut AnimalList,
    ) {
        ui.horizontal_wrapped(|ui| {
            let tip = "Everyone moves by a random amount, at most 1 on each axis. No time passes.";
            if widgets::button(ui, icon::WIND, "MoveAndUpdate", tip).clicked() {
                services.report(session.driver.apply_gliding(Command::Wander));
            }
            for (page, mark, name, tip) in [
                (
                    MeadowPage::Nearby,
                    icon::TARGET,
                    "FindWithinDistance",
                    "List everyone within the radius, nearest first",
                ),
                (
                    MeadowPage::Add,
                    icon::PLUS_CIRCLE,
                    "Add an animal",
                    "Create a cat or a snake, with any name and body",
                ),
                (
                    MeadowPage::Inspect,
                    icon::PENCIL_SIMPLE,
                    "Set or remove",
                    "Edit, place or remove the selected animal",
                ),
            ] {
                if widgets::button(ui, mark, name, tip).clicked() {
                    viewer.drawer.page = page;
                }
            }
            for (question, mark, name, tip) in [
                (
                    "grid",
                    icon::GRID_FOUR,
                    "Print the grid",
                    "Every cell's ID and count, laid out as the grid",
                ),
                (
                    "list",
                    icon::LIST_NUMBERS,
                    "List every animal",
                    "Every animal with every property, in ID order",
                ),
            ] {
                if widgets::button(ui, mark, name, tip).clicked() {
                    self.printout = Some(Printout::new(name, question, session));
                }
            }
            if widgets::button(ui, icon::SHUFFLE, "Shuffle", "List the animals in random order").clicked() {
                list.shuffle(&*session.host);
                viewer.drawer.page = MeadowPage::Animals;
            }
        });
        heading(ui, "MoveOrigin");
        self.origin.ui(ui, session);
        heading(ui, "Move by ID");
        self.by_number.move_by_id(ui, session, viewer);
        heading(ui, "GetCellID");
        self.by_number.cells(ui, session, viewer);
        ui.add_space(4.0);
        ui.horizontal(|ui| grid_size(ui, session, services));
        self.printout.take_if(|printout| !printout.ui(ui, services));
    }
}

/// These names are known by their capitals, which a section's title would lose.
fn heading(ui: &mut Ui, name: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(name).font(theme::bold(13.5)));
}
