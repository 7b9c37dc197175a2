//! What a cup is set up from.

use super::sheet::{self, TeamSheet};
use super::team::is_same_name;
use super::{Rating, nations};
use engine::Refusal;
use engine::settings::{Kind, Lines, Preset, Settings, Value};

engine::settings! {
    /// The teams and the ground rules. Ratings, the weighted factor and penalties are commands.
    pub struct CupSettings {
        /// A table with a row for each player. Without one, built-in national teams play.
        teams: Lines = Lines::default(), "Teams file", Kind::File(crate::teams_file::KIND), NewWorld;
        /// How many of the built-in national teams play, when there is no teams file. In the window it also adds
        /// nations to the teams of a file, or drops the last of them.
        nations: u32 = 4, "Teams", Kind::Whole(4, 64), NewWorld;
        /// Play every match on neutral ground, so that no side has home advantage.
        neutral: bool = false, "Neutral ground", Kind::Flag, NewWorld;
    }
}

impl CupSettings {
    /// The teams as far as they are given.
    pub fn sheets(&self) -> Result<Vec<TeamSheet>, Refusal> {
        if self.teams.is_empty() {
            Ok(nations::sheets().take(self.nations as usize).collect())
        } else {
            sheet::from_lines(&self.teams)
        }
    }

    /// The same, with `nations` saying how many teams there are, though a file gives them.
    pub fn counted(self) -> Self {
        Self { nations: self.sheets().map_or(self.nations, |sheets| sheets.len() as u32), ..self }
    }

    /// Four teams with every rating at `rating`, on neutral ground.
    pub fn identical(rating: Rating) -> Self {
        let mut sheets: Vec<TeamSheet> = nations::sheets().take(4).collect();
        for sheet in &mut sheets {
            sheet.qualities = [Some(rating); 5];
            sheet.players.iter_mut().for_each(|player| player.skills = [Some(rating); 4]);
        }
        Self { teams: sheet::to_lines(&sheets), neutral: true, ..Self::default() }
    }
}

const PRESETS: &[Preset<CupSettings>] = &[
    Preset {
        name: "classic",
        about: "Four nations: two semi-finals and a final.",
        build: CupSettings::default,
    },
    Preset {
        name: "even",
        about: "Four identical teams on neutral ground.",
        build: || CupSettings::identical(Rating::AVERAGE),
    },
    Preset {
        name: "sixteen",
        about: "Sixteen nations, four rounds.",
        build: || CupSettings { nations: 16, ..CupSettings::default() },
    },
    Preset {
        name: "world",
        about: "All 64 nations, six rounds.",
        build: || CupSettings { nations: 64, ..CupSettings::default() },
    },
];

impl Settings for CupSettings {
    fn presets() -> &'static [Preset<Self>] {
        PRESETS
    }

    fn check(&self) -> Result<(), Refusal> {
        self.sheets().map(drop)
    }

    fn revise(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        self.set(key, value)?;
        if key == "nations" && !self.teams.is_empty() {
            let own = self.sheets()?;
            let is_new = |nation: &TeamSheet| own.iter().all(|team| !is_same_name(&team.name, &nation.name));
            let all = own.iter().cloned().chain(nations::sheets().filter(is_new));
            self.teams = sheet::to_lines(&all.take(self.nations as usize).collect::<Vec<_>>());
        }
        Ok(())
    }
}
