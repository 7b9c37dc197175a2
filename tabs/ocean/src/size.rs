//! The buttons for the ocean's size. Each starts a new ocean that is as full as this one was at first.

use egui::Ui;
use engine::Refusal;
use engine::settings::{Amount, Settings, Value};
use ocean::Ocean;
use ui::services::Services;
use ui::session::Session;
use ui::widgets::{self, icon};

const SIZES: [[u32; 2]; 6] = [[40, 30], [80, 60], [160, 120], [320, 240], [640, 480], [1280, 960]];

pub fn controls(ui: &mut Ui, session: &mut Session<Ocean>, services: &mut Services) {
    let size = [session.world().width(), session.world().height()];
    let name = |[width, height]: [u32; 2]| format!("{width}×{height}");
    let offer = |ui: &mut Ui, other: [u32; 2], mark, what| {
        widgets::icon_button(ui, mark, what, &format!("Start a new ocean of {}", name(other)))
            .clicked()
            .then_some(other)
    };
    widgets::bar_label(ui, "Size");
    let smaller = offer(ui, size.map(|side| (side / 2).max(side.min(4))), icon::MINUS, "Smaller ocean");
    let menu = widgets::menu_button(ui, name(size), "Ocean size", "Start a new ocean of another size");
    let larger = offer(ui, size.map(|side| side * 2), icon::PLUS, "Larger ocean");
    let sizes = |ui: &mut Ui| {
        let mut is_clicked = |other| {
            widgets::toggle(ui, other == size, "", &name(other), "Start a new ocean of this size").clicked()
        };
        SIZES.into_iter().filter(|&other| is_clicked(other)).last()
    };
    let chosen = widgets::pop_up(&menu, |ui| ui.horizontal_wrapped(sizes).inner).flatten();
    if let Some(size) = smaller.or(larger).or(chosen).filter(|&other| other != size) {
        services.report(resize(session, size));
    }
}

fn resize(session: &mut Session<Ocean>, [width, height]: [u32; 2]) -> Result<(), Refusal> {
    let mut settings = session.next_settings()?;
    let growth = f64::from(width) * f64::from(height) / f64::from(settings.cells());
    settings.revise("width", Value::Whole(width))?;
    settings.revise("height", Value::Whole(height))?;
    for amount in [&mut settings.fish, &mut settings.sharks] {
        if let Amount::Count(count) = amount {
            *count = (f64::from(*count) * growth) as u32;
        }
    }
    session.restart_as_it_was(settings)
}
