//! Rewinding, branching and saving.

use crate::Cup;
use engine::{Generator, World};
use testing::history::Played;

impl Played for Cup {
    const SMALL: &'static [(&'static str, &'static str)] = &[];

    fn any_command(&self, chance: &mut Generator) -> Self::Command {
        let team = self.teams()[chance.index(4)].name.to_string();
        let rating = crate::Rating::clamped(chance.whole(1..=5) as u8);
        match chance.below(9) {
            6 => crate::Command::Rate { team, quality: crate::Quality::ALL[chance.index(5)], rating },
            7 => {
                let mut with = Box::new(self.teams()[chance.index(4)].clone());
                (with.name, with.players[1].skills.0[2]) = (format!("St. \"O'Hare\" {rating}"), rating);
                crate::Command::Edit { team, with }
            }
            8 => Self::tune("neutral", engine::settings::Value::Flag(chance.chance(0.5))),
            0 => crate::Command::Weigh(Some(crate::Factor::ALL[chance.index(3)])),
            1 | 2 => crate::Command::Play(Some(team)),
            3 => crate::Command::Begin,
            _ => crate::Command::Penalty(Some(crate::Direction::ALL[chance.index(3)])),
        }
    }
}

testing::history_tests!(Cup);
