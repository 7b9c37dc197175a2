//! The stage on which a match is acted out. It only reads what the engine decided.

mod direction;
pub mod figure;
pub mod goal_mouth;
mod ground;
mod moves;
pub mod pitch;
mod pose;
pub mod stadium;
#[cfg(test)]
mod tests;
pub mod timing;

use cup::{Card, Conditions, Cup, LineUp, Match, Shirt, Side, Team};
use egui::Color32;
use figure::Look;
use worlds::cup::picture::Kit;

/// The people in a match and how they are dressed.
pub struct Cast<'a> {
    pub teams: [&'a Team; 2],
    pub kits: [Kit; 2],
    pub conditions: Conditions,
}

impl<'a> Cast<'a> {
    pub fn new(cup: &'a Cup, game: &Match) -> Self {
        let teams = game.teams().map(|team| cup.team(team));
        Self { teams, kits: Kit::for_match(cup, game.teams()), conditions: game.conditions }
    }

    pub fn player(&self, side: Side, shirt: Shirt, line_up: LineUp) -> Look {
        let in_goal = shirt == line_up.keeper;
        let mut look = Look::of(self.teams[side].player_name(shirt), self.kits[side]);
        if in_goal {
            look.kit = look.kit.for_keeper(side);
        }
        (look.number, look.gloves) = (Some(shirt.number()), in_goal);
        look
    }

    fn referee(&self) -> Look {
        Look::of(&self.conditions.referee().person.name, Kit::REFEREE)
    }
}

/// Whether a stage has so little height that what lies over it must be small.
pub fn is_low(stage: egui::Rect) -> bool {
    stage.height() < 330.0
}

pub fn card_colour(card: Card) -> Color32 {
    if card.sends_off() { Color32::from_rgb(226, 54, 54) } else { Color32::from_rgb(252, 216, 60) }
}
