//! Rewinding, branching and saving.

use super::*;
use engine::Habitat;
use testing::history::Played;

impl Played for FoodWeb {
    const SMALL: &'static [(&'static str, &'static str)] = &[
        ("width", "13"),
        ("height", "11"),
        ("grass.regrow", "12"),
        ("sheep.count", "25"),
        ("sheep.arrivals", "0.3"),
        ("wolves.count", "5"),
        ("wolves.arrivals", "0.1"),
    ];

    fn any_command(&self, chance: &mut Generator) -> WebCommand {
        if chance.chance(0.4) {
            return super::random_rules::any_sound_command(self, chance);
        }
        let cast: Vec<_> = self.settings.cast().collect();
        let [species, other] =
            [(); 2].map(|()| cast.get(chance.index(cast.len())).map_or("", |own| &own.1.name).to_owned());
        let name = ["sheep", "kelp", "狐", "a b", "x", "y", "z.z"][chance.index(7)].to_owned();
        let [from, to] = [(); 2].map(|()| [chance.below(self.width() + 1), chance.below(self.height())]);
        // The least ID is the same whatever the order in memory.
        let animal =
            self.animals_in(0..from[0], 0..u32::MAX).map(|one| one.id()).min().unwrap_or(AnimalId(0));
        match chance.below(24) {
            0 | 1 => WebCommand::AddSpecies {
                name,
                template: Template::ALL[chance.index(3)],
                settings: Vec::new(),
            },
            2 => WebCommand::CopySpecies { species, name },
            3 => WebCommand::RenameSpecies { species, name },
            4 if cast.len() > 3 => WebCommand::RemoveSpecies { species },
            5 | 6 => WebCommand::Link { food: other, eater: species },
            7 => WebCommand::CutLink { food: other, eater: species },
            8 => WebCommand::Add { species, count: 1 + chance.below(30), such: Vec::new() },
            9 => Self::cull(chance.index(3), chance.below(110) as u8),
            10 => WebCommand::Move { animal, to, or_any: chance.chance(0.5).then_some(species) },
            11 => WebCommand::Remove { animal, or_any: chance.chance(0.5).then_some(species) },
            12..=14 => {
                let brushes =
                    [Brush::Species(species), Brush::Rock, Brush::Refuge, Brush::Ground, Brush::Clear];
                WebCommand::Paint(Stroke {
                    brush: brushes[chance.index(5)].clone(),
                    from,
                    to,
                    radius: chance.below(2),
                })
            }
            _ => {
                let (key, value) = any_setting(&self.settings, chance);
                Self::tune(&key, value)
            }
        }
    }
}

/// Any key, with a value that is mild enough to keep a world small.
pub(super) fn any_setting(settings: &WebSettings, chance: &mut Generator) -> (String, Value) {
    use engine::settings::{Amount, Declared, Kind};
    let all = settings.describe();
    let setting = &all[chance.index(all.len())];
    let value = match setting.kind {
        Kind::Whole(..) if setting.key.ends_with(".generation") && chance.chance(0.8) => Value::Whole(0),
        Kind::Whole(1, _) => Value::Whole(chance.whole(1..=3)),
        Kind::Whole(..) => Value::Whole(chance.below(12)),
        Kind::Real(_, most) => Value::Real(chance.real(0.3..most.min(4.0))),
        Kind::Percent => Value::Amount(Amount::Percent(f64::from(chance.below(9)))),
        Kind::Choice(words) | Kind::Or(_, &Kind::Choice(words)) => {
            Value::Choice(words[chance.index(words.len())].into())
        }
        Kind::Or(_, Kind::Colour) => Value::Choice("#123456".into()),
        Kind::Or(_, &Kind::Real(_, most)) => Value::Real(most.min(7.5)),
        _ => settings.get(&setting.key).unwrap(),
    };
    (setting.key.to_string(), value)
}

testing::history_tests!(FoodWeb);
