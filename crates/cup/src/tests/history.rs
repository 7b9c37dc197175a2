//! Rewinding, branching and saving.

use crate::Cup;
use engine::Generator;
use testing::history::Played;

impl Played for Cup {
    const SMALL: &'static [(&'static str, &'static str)] = &[];

    fn any_command(&self, chance: &mut Generator) -> Self::Command {
        let team = self.teams()[chance.index(4)].name.to_string();
        match chance.below(6) {
            0 => crate::Command::Weigh(Some(crate::Factor::ALL[chance.index(3)])),
            1 | 2 => crate::Command::Play(Some(team)),
            3 => crate::Command::Begin,
            _ => crate::Command::Penalty(Some(crate::Direction::ALL[chance.index(3)])),
        }
    }
}

testing::history_tests!(Cup);
