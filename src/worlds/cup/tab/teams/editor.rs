//! The form in which one team is edited.

use super::ratings::{self, Marks};
use crate::worlds::cup::picture::Kit;
use crate::worlds::cup::tab::parts;
use crate::worlds::cup::tab::stage::figure;
use cup::{Command, Cup, Quality, Rating, Shirt, Skill, TEAM_COUNTS, Team, TeamId};
use egui::{Sense, Ui, vec2};
use engine::Refusal;
use engine::words::capitalised;
use ui::session::Session;
use ui::widgets::{self, icon};

pub struct Editor {
    id: TeamId,
    draft: Team,
    refusal: Option<Refusal>,
}

/// How an edit ends.
pub enum Exit {
    Closed,
    Remove(TeamId),
}

impl Editor {
    pub fn new(cup: &Cup, id: TeamId) -> Self {
        Self { id, draft: cup.team(id).clone(), refusal: None }
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<Cup>) -> Option<Exit> {
        parts::card(ui, |ui| {
            ui.horizontal(|ui| {
                let (square, _) = ui.allocate_exact_size(vec2(30.0, 30.0), Sense::hover());
                figure::shirt(
                    ui.painter(),
                    square.center(),
                    square.width(),
                    Kit::of(session.world(), self.id),
                );
                let faulty =
                    self.refusal.as_ref().is_some_and(|refusal| refusal.key.as_deref() == Some("team"));
                widgets::text_field(ui, "Team name", &mut self.draft.name, "The team's name", 280.0, faulty)
                    .on_hover_text("The team's name");
            });
            widgets::section(ui, "The team");
            egui::Grid::new("qualities").spacing([14.0, 0.0]).show(ui, |ui| {
                Quality::ALL.iter().for_each(|quality| _ = widgets::muted(ui, capitalised(quality.word())));
                ui.end_row();
                for &quality in Quality::ALL {
                    let style = if quality <= Quality::Star { Marks::Stars } else { Marks::Pips };
                    rate(ui, quality.word(), &mut self.draft[quality], style);
                }
            });
            widgets::section(ui, "The players");
            egui::Grid::new("players").spacing([14.0, 6.0]).show(ui, |ui| self.players(ui));
            ui.add_space(6.0);
            self.refusal.iter().for_each(|refusal| widgets::error(ui, refusal));
            ui.horizontal(|ui| self.buttons(ui, session)).inner
        })
    }

    fn players(&mut self, ui: &mut Ui) {
        for heading in ["role", "name"].into_iter().chain(Skill::WORDS.iter().copied()) {
            widgets::muted(ui, capitalised(heading));
        }
        ui.end_row();
        for (shirt, player) in Shirt::ALL.into_iter().zip(&mut self.draft.players) {
            let (label, name) = (format!("Player {}", shirt.number()), player.person.name.to_mut());
            ui.label(capitalised(shirt.role().word()));
            let faulty = self.refusal.is_some() && name.trim().is_empty();
            widgets::text_field(ui, &label, name, "A name", 170.0, faulty).on_hover_text("The player's name");
            for &skill in Skill::ALL {
                rate(
                    ui,
                    &format!("player {} {skill}", shirt.number()),
                    &mut player.skills[skill],
                    Marks::Pips,
                );
            }
            ui.end_row();
        }
    }

    fn buttons(&mut self, ui: &mut Ui, session: &mut Session<Cup>) -> Option<Exit> {
        if widgets::primary_button(ui, icon::CHECK, "Keep changes", "Put the team into the cup as it is here")
            .clicked()
        {
            let team = session.world().team(self.id).name.clone();
            match session.apply(Command::Edit { team, with: Box::new(self.draft.clone()) }) {
                Ok(()) => return Some(Exit::Closed),
                Err(refusal) => self.refusal = Some(refusal),
            }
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

fn rate(ui: &mut Ui, name: &str, rating: &mut Rating, style: Marks) {
    let (rect, _) = ui.allocate_exact_size(vec2(85.0, 22.0), Sense::hover());
    *rating = ratings::rater(ui, rect, name, *rating, style).unwrap_or(*rating);
}
