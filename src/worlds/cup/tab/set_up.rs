//! The steps before a cup begins.

use cup::{Command, Cup, Factor};
use egui::{RichText, Ui};
use engine::words::capitalised;
use ui::services::Services;
use ui::session::Session;
use ui::theme;
use ui::widgets::{self, icon};

pub fn ui(ui: &mut Ui, session: &mut Session<Cup>, services: &mut Services) {
    let cup = session.run().snapshot();
    let mut command = None;
    step(
        ui,
        1,
        "Rate the teams",
        "Give each a reputation and a star rating on its card, or keep those that it has.",
    );

    step(
        ui,
        2,
        "Pick the weighted factor",
        "It gets a hidden weight of 0.5 to 1.5 for each team. If you pick none, the computer does.",
    );
    ui.horizontal(|ui| {
        let faces = [
            (icon::LIGHTNING, "counter-attacks"),
            (icon::BARBELL, "crosses and long shots"),
            (icon::HANDSHAKE, "passing moves"),
        ];
        for (&factor, (icon, helps)) in Factor::ALL.iter().zip(faces) {
            let (is_picked, tip) =
                (cup.choices().factor == Some(factor), format!("Weight {factor}, which also drives {helps}"));
            if widgets::toggle(ui, is_picked, icon, &capitalised(factor.word()), &tip).clicked() {
                command = Some(Command::Weigh((!is_picked).then_some(factor)));
            }
        }
    });

    step(ui, 3, "Pick your team", "You take its penalties and dive for its keeper.");
    let picked = cup.choices().team;
    let menu = egui::ComboBox::from_id_salt("your team").width(ui.available_width()).height(320.0).truncate();
    let menu = menu.selected_text(picked.map_or("Only watch", |id| &cup.team(id).name));
    let menu = widgets::drop_down(ui, menu, |ui| {
        for team in [None].into_iter().chain(cup.ids().map(Some)) {
            let name = team.map(|id| cup.team(id).name.clone());
            if ui.selectable_label(team == picked, name.as_deref().unwrap_or("Only watch")).clicked()
                && team != picked
            {
                command = Some(Command::Play(name));
            }
        }
    });
    widgets::named(menu, "Your team", "The team whose penalties you take and save");

    ui.add_space(8.0);
    let wide = egui::Layout::centered_and_justified(egui::Direction::LeftToRight);
    let begin = ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 36.0), wide, |ui| {
        widgets::primary_button(ui, icon::PLAY, "Begin the cup", "Go to the first match (Space)")
    });
    if let Some(command) = command {
        services.report(session.apply(command));
    } else if begin.inner.clicked() {
        session.start();
    }
    ui.add_space(4.0);
}

fn step(ui: &mut Ui, number: u8, title: &str, guidance: &str) {
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(20.0), egui::Sense::hover());
        ui.painter().circle_filled(rect.center(), 10.0, theme::colours().accent_dim);
        ui.painter().text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            number,
            theme::bold(12.0),
            theme::colours().accent,
        );
        ui.label(RichText::new(title).font(theme::bold(14.0)));
    });
    ui.add_space(-5.0);
    widgets::note(ui, guidance);
}
