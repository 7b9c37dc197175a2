//! The form in which one team is edited.

use super::ratings::{self, Marks};
use crate::parts;
use crate::stage::figure;
use cup::{Command, Cup, Quality, Rating, Shirt, Skill, TEAM_COUNTS, Team, TeamId};
use egui::{Response, Sense, Ui, vec2};
use engine::Refusal;
use engine::words::capitalised;
use ui::session::Session;
use ui::widgets::{self, icon};
use worlds::cup::picture::Kit;

/// A team as it has been edited so far.
pub struct Editor {
    id: TeamId,
    draft: Team,
    /// The user has tried to keep the draft, so its faults are shown until they are mended.
    was_submitted: bool,
}

/// How an edit ends.
pub enum Exit {
    Closed,
    Remove(TeamId),
}

impl Editor {
    pub fn new(cup: &Cup, id: TeamId) -> Self {
        Self { id, draft: cup.team(id).clone(), was_submitted: false }
    }

    /// Puts the draft into the cup, and tells whether it went in. If not, the form says why.
    pub fn submit(&mut self, session: &mut Session<Cup>) -> bool {
        self.was_submitted = true;
        let team = session.world().team(self.id);
        *team == self.draft
            || session
                .apply(Command::Edit { team: team.name.clone(), with: Box::new(self.draft.clone()) })
                .is_ok()
    }

    fn fault(&self, cup: &Cup) -> Option<Refusal> {
        let rivals = cup.ids().filter(|&id| id != self.id).map(|id| cup.team(id));
        self.draft.checked(rivals).err().filter(|_| self.was_submitted)
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<Cup>) -> Option<Exit> {
        let fault = self.fault(session.world());
        let (of_team, of_player): (Vec<_>, Vec<_>) =
            fault.iter().partition(|fault| fault.key.as_deref() == Some("team"));
        parts::card(ui, |ui| {
            let name = ui.horizontal(|ui| {
                let (square, _) = ui.allocate_exact_size(vec2(30.0, 30.0), Sense::hover());
                figure::shirt(
                    ui.painter(),
                    square.center(),
                    square.width(),
                    Kit::of(session.world(), self.id),
                );
                name_field(
                    ui,
                    ("Team name", "The team's name"),
                    &mut self.draft.name,
                    280.0,
                    !of_team.is_empty(),
                )
            });
            of_team.iter().for_each(|refusal| widgets::error(ui, refusal));
            widgets::section(ui, "The team");
            egui::Grid::new("qualities").spacing([14.0, 0.0]).show(ui, |ui| {
                Quality::ALL.iter().for_each(|quality| _ = widgets::muted(ui, capitalised(quality.word())));
                ui.end_row();
                for &quality in Quality::ALL {
                    let style = if quality <= Quality::Star { Marks::Stars } else { Marks::Pips };
                    rate(ui, quality.word(), &mut self.draft[quality], style, 85.0);
                }
            });
            widgets::section(ui, "The players");
            let marks_width = ((ui.available_width() - 300.0) / 4.0).clamp(60.0, 85.0);
            let players =
                egui::Grid::new("players").spacing([14.0, 6.0]).show(ui, |ui| self.players(ui, marks_width));
            of_player.iter().for_each(|refusal| widgets::error(ui, refusal));
            ui.add_space(6.0);
            let exit = ui.horizontal(|ui| self.buttons(ui, session)).inner;
            let entered = name.inner.or(players.inner);
            if entered.is_some() && self.submit(session) {
                return Some(Exit::Closed);
            }
            // A refused name keeps the focus, to be typed again.
            entered.inspect(Response::request_focus);
            if self.fault(session.world()) != fault {
                ui.ctx().request_repaint();
            }
            exit
        })
    }

    /// Returns the field in which Enter was pressed, if any.
    fn players(&mut self, ui: &mut Ui, marks_width: f32) -> Option<Response> {
        for heading in ["role", "name"].into_iter().chain(Skill::WORDS.iter().copied()) {
            widgets::muted(ui, capitalised(heading));
        }
        ui.end_row();
        let mut entered = None;
        for (shirt, player) in Shirt::ALL.into_iter().zip(&mut self.draft.players) {
            let (label, name) = (format!("Player {}", shirt.number()), player.person.name.to_mut());
            ui.label(capitalised(shirt.role().word()));
            let faulty = self.was_submitted && cup::tidy_name("player", name).is_err();
            entered = name_field(ui, (&label, "The player's name"), name, 170.0, faulty).or(entered);
            for &skill in Skill::ALL {
                let label = format!("player {} {skill}", shirt.number());
                rate(ui, &label, &mut player.skills[skill], Marks::Pips, marks_width);
            }
            ui.end_row();
        }
        entered
    }

    fn buttons(&mut self, ui: &mut Ui, session: &mut Session<Cup>) -> Option<Exit> {
        let tip = "Put the team into the cup as it is here (Enter)";
        if widgets::primary_button(ui, icon::CHECK, "Keep changes", tip).clicked() && self.submit(session) {
            return Some(Exit::Closed);
        }
        if widgets::button(ui, "", "Cancel", "Leave the team as it was").clicked() {
            return Some(Exit::Closed);
        }
        let can_go = session.world().teams().len() > *TEAM_COUNTS.start();
        let tip = "Take this team out of the cup, which needs at least four";
        let remove = widgets::from_right(ui, |ui| {
            widgets::when(ui, can_go, |ui| widgets::button(ui, icon::TRASH, "Remove team", tip))
        });
        remove.clicked().then_some(Exit::Remove(self.id))
    }
}

/// Returns the field if Enter was pressed in it.
fn name_field(
    ui: &mut Ui,
    (name, tip): (&str, &str),
    text: &mut String,
    width: f32,
    faulty: bool,
) -> Option<Response> {
    let field = widgets::text_field(ui, name, text, tip, width, faulty).on_hover_text(tip);
    widgets::was_entered(&field).then_some(field)
}

fn rate(ui: &mut Ui, name: &str, rating: &mut Rating, style: Marks, width: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 22.0), Sense::hover());
    *rating = ratings::rater(ui, rect, name, *rating, style).unwrap_or(*rating);
}
