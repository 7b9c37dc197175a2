//! The buttons for the grid's size, which the bar and the Operations page both have.

use egui::Ui;
use meadow::{Command, Meadow};
use ui::services::Services;
use ui::session::Session;
use ui::widgets::{self, icon};

const SIZES: [u32; 6] = [5, 8, 10, 16, 32, 64];

pub fn grid_size(ui: &mut Ui, session: &mut Session<Meadow>, services: &mut Services) {
    let size = session.world().grid().size();
    let offer = |ui: &mut Ui, side: u32, mark, name, tip| {
        let button =
            widgets::when(ui, (2..=1024).contains(&side), |ui| widgets::icon_button(ui, mark, name, tip));
        button.clicked().then_some(side)
    };
    widgets::bar_label(ui, "Grid size");
    let smaller = offer(
        ui,
        size - 1,
        icon::MINUS,
        "Smaller grid",
        "One cell less a side. The animals stay where they are.",
    );
    let menu = widgets::menu_button(ui, format!("{size}×{size}"), "Grid size", "Choose a size for the grid");
    let larger = offer(
        ui,
        size + 1,
        icon::PLUS,
        "Larger grid",
        "One cell more a side. The animals stay where they are.",
    );
    let chosen = widgets::pop_up(&menu, |ui| sizes(ui, session, services)).flatten();
    if let Some(size) = smaller.or(larger).or(chosen).filter(|&new| new != size) {
        services.report(session.apply(Command::Resize { size }));
    }
}

/// The menu of sizes, and the one that was clicked.
fn sizes(ui: &mut Ui, session: &mut Session<Meadow>, services: &mut Services) -> Option<u32> {
    let size = session.world().grid().size();
    let row = ui.horizontal(|ui| {
        let mut is_clicked = |side: u32| {
            let name = format!("{side}×{side}");
            let button = |ui: &mut Ui| {
                widgets::icon_toggle(ui, side == size, &side.to_string(), &name, &format!("A grid of {name}"))
            };
            widgets::fixed(ui, 38.0, button).clicked()
        };
        SIZES.into_iter().filter(|&side| is_clicked(side)).last()
    });
    widgets::note(ui, "The animals stay where they are, and Undo takes it back.");
    let (text, tip) =
        (format!("New {size}×{size} world"), "Start again, with as many animals as suit this size");
    if widgets::button(ui, icon::SPARKLE, &text, tip).clicked() {
        services.report(session.next_settings().and_then(|settings| session.restart_as_it_was(settings)));
        ui.close();
    }
    row.inner
}
