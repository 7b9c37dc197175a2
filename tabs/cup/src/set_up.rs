//! The choices before a cup begins.

use super::showing::Showing;
use super::{own_team, strip};
use cup::{Command, Cup, Factor};
use egui::{Rect, RichText, Ui};
use engine::run::Run;
use engine::words::capitalised;
use ui::services::Services;
use ui::session::Session;
use ui::theme;
use ui::widgets::{self, icon};

/// The steps, for the side panel.
pub fn ui(ui: &mut Ui, showing: &Showing, session: &mut Session<Cup>, services: &mut Services) {
    let (cup, picked) = (&*showing.cup, showing.own_team);
    step(ui, 1, "Your team", "You take its penalties and dive for its keeper.");
    let name = |team: Option<_>| team.map_or("None: only watch", |id| &cup.team(id).name);
    let menu = egui::ComboBox::from_id_salt("your team").width(ui.available_width()).height(320.0).truncate();
    let menu = widgets::drop_down(ui, menu.selected_text(name(picked)), |ui| {
        for team in [None].into_iter().chain(cup.ids().map(Some)) {
            if ui.selectable_label(team == picked, name(team)).clicked() {
                services.report(own_team::choose(session, team));
            }
        }
    });
    widgets::named(menu, "Your team", "The team whose penalties you take and save");

    step(
        ui,
        2,
        "Pick the weighted factor",
        "Luck makes it count for more in some teams and less in others. You see how much at the end.",
    );
    ui.horizontal_wrapped(|ui| {
        let faces = [
            (icon::LIGHTNING, "counter-attacks"),
            (icon::BARBELL, "crosses and long shots"),
            (icon::HANDSHAKE, "passing moves"),
        ];
        for (&factor, (icon, helps)) in Factor::ALL.iter().zip(faces) {
            let (is_picked, tip) =
                (cup.choices().factor == Some(factor), format!("Multiply each team's {factor}, which drives {helps}, by a hidden 0.5 to 1.5. If you pick none, the computer picks."));
            if widgets::toggle(ui, is_picked, icon, &capitalised(factor.word()), &tip).clicked() {
                services.report(session.apply(Command::Weigh((!is_picked).then_some(factor))));
            }
        }
    });

    step(ui, 3, "Rate the teams", "Click the stars on a team's card, or keep those that it has.");
    ui.add_space(4.0);
}

/// The strip under every page of the set-up, which leads into the cup.
pub fn way_in(
    ui: &mut Ui,
    rect: Rect,
    showing: &Showing,
    session: &mut Session<Cup>,
    services: &mut Services,
) {
    let words = match showing.own_team.map(|id| &showing.cup.team(id).name) {
        Some(name) => format!("You play as {name}: you take its penalties and dive for its keeper."),
        None => "You only watch. Press Play as on a team's card to take its penalties.".to_owned(),
    };
    ui.painter().rect_filled(rect, 0, theme::colours().accent_dim);
    strip::show(ui, rect, &words, |ui| {
        let tip = match showing.own_team {
            Some(_) => "A warm-up shoot-out, then the first match (Space)",
            None => "Go to the first match (Space)",
        };
        if widgets::primary_button(ui, icon::PLAY, "Begin the cup", tip).clicked() {
            session.start();
        }
        let tip = "Have no team, and leave every penalty to the computer";
        if showing.own_team.is_some() && widgets::button(ui, icon::EYE, "Only watch", tip).clicked() {
            services.report(own_team::choose(session, None));
        }
    });
}

/// The commands that end the set-up, with the team that is shown as the user's.
pub fn opening(run: &Run<Cup>) -> Vec<Command> {
    let picked = own_team::of(run).filter(|_| !own_team::is_settled(run));
    let play = picked.map(|id| Command::Play(Some(run.world().team(id).name.clone())));
    play.into_iter().chain((!run.world().choices().begun).then_some(Command::Begin)).collect()
}

fn step(ui: &mut Ui, number: u8, title: &str, guidance: &str) {
    ui.add_space(8.0);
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
