//! The cup as a [`World`]: how it starts, steps and is saved.

use super::command::{Answer, Choices};
use super::team::TEAM_COUNTS;
use super::{Bracket, Call, Command, Cup, CupSettings, Event, Factor, Luck, Team, typed};
use engine::series::{Column, ColumnKind, Columns};
use engine::settings::{Settings, Value};
use engine::{Digest, Digester, Generator, Refusal, Rgb, Seed, World};
use serde::{Deserialize, Serialize};

/// How far the cup has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// In all matches so far, without shoot-outs.
    pub goals: u32,
    /// Those that have ended.
    pub matches: u32,
}

/// A saved cup. The bracket, scores, cards and clock all follow from its events.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CupState {
    pub settings: CupSettings,
    pub seed: Seed,
    pub teams: Vec<Team>,
    pub luck: Vec<Luck>,
    pub computers_factor: Factor,
    pub choices: Choices,
    pub events: Vec<Event>,
    pub generator: Generator,
}

impl Cup {
    pub fn count(&self) -> Progress {
        let games = self.bracket.ties().iter().filter_map(|tie| tie.game.as_ref());
        Progress {
            goals: games.flat_map(|game| game.goals).sum(),
            matches: self.bracket.finished().count() as u32,
        }
    }
}

impl World for Cup {
    const NAME: &'static str = "cup";
    const RULES_VERSION: u32 = 1;
    const COMMANDS: &[engine::typed::Form] = typed::FORMS;

    type Settings = CupSettings;
    type Command = Command;
    type Reply = ();
    type State = CupState;

    fn new(settings: &CupSettings, seed: Seed) -> Result<Self, Refusal> {
        settings.check_all()?;
        let mut generator = Generator::new(seed);
        // Drawn whether or not the user picks one, so that picking the same changes nothing.
        let computers_factor = Factor::drawn(&mut generator);
        let draw = |sheet: &super::TeamSheet| (sheet.completed(&mut generator), Luck::drawn(&mut generator));
        let (teams, luck) = settings.sheets()?.iter().map(draw).unzip();
        let (settings, choices) = (settings.clone(), Choices::default());
        Self::from_state(CupState {
            settings,
            seed,
            teams,
            luck,
            computers_factor,
            choices,
            events: vec![],
            generator,
        })
    }

    fn settings(&self) -> &CupSettings {
        &self.settings
    }

    fn tune(key: &str, value: Value) -> Command {
        Command::Tune { key: key.to_owned(), value }
    }

    fn tuning(command: &Command) -> Option<(&str, &Value)> {
        if let Command::Tune { key, value } = command { Some((key, value)) } else { None }
    }

    fn typed(_: &CupSettings, command: &Command) -> String {
        typed::write(command)
    }

    fn suits_any_run(command: &Command) -> bool {
        !matches!(command, Command::Begin | Command::Penalty(_))
    }

    fn command(settings: &CupSettings, words: &[&str]) -> Result<Command, Refusal> {
        typed::read(settings, words)
    }

    fn apply(&mut self, command: &Command) -> Result<(), Refusal> {
        self.obey(command)
    }

    fn can_step(&self) -> bool {
        self.choices.begun
            && !self.is_over()
            && (self.users_duel().is_none() || self.choices.penalty.is_some())
    }

    fn step(&mut self) {
        if !self.can_step() {
            return;
        }
        let call = match (self.choices.penalty.take(), self.users_side()) {
            (Some(Answer::Go(direction)), Some(side)) => Some(Call { side, direction }),
            _ => None,
        };
        if let Some(event) = self.bracket.decide(call, &mut self.generator) {
            self.record(event);
        }
    }

    fn columns(_: &CupSettings) -> Columns {
        let total = |name, colour| Column::new(name, colour, ColumnKind::Total);
        Columns {
            list: vec![total("goals", Rgb(0xf6, 0xc8, 0x62)), total("matches", Rgb(0x86, 0xd7, 0xff))],
            ..Columns::default()
        }
    }

    fn figures(&self) -> impl AsRef<[u32]> {
        let Progress { goals, matches } = self.count();
        [goals, matches]
    }

    fn digest(&self) -> Digest {
        let mut digester = Digester::default();
        digester.value(&(self.settings.neutral, &self.teams, &self.luck, self.factor(), self.choices));
        for moment in &self.log {
            digester.value(&moment.event);
        }
        digester.value(&self.generator).finish()
    }

    fn bytes_held(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.log) + 2 * size_of_val(self.bracket.ties())
    }

    fn to_state(&self) -> CupState {
        CupState {
            settings: self.settings.clone(),
            seed: self.seed,
            teams: self.teams.to_vec(),
            luck: self.luck.clone(),
            computers_factor: self.computers_factor,
            choices: self.choices,
            events: self.log.iter().map(|moment| moment.event).collect(),
            generator: self.generator.clone(),
        }
    }

    fn from_state(state: CupState) -> Result<Self, Refusal> {
        let CupState { settings, seed, teams, luck, computers_factor, choices, events, generator } = state;
        let require = |holds: bool, what: &str| {
            if holds { Ok(()) } else { Err(Refusal::new(format!("The saved cup has {what}."))) }
        };
        require(TEAM_COUNTS.contains(&teams.len()) && luck.len() == teams.len(), "a wrong number of teams")?;
        for (index, team) in teams.iter().enumerate() {
            require(team.checked(teams[..index].iter())? == *team, "a name that is not on one tidy line")?;
        }
        require(choices.team.is_none_or(|id| id.index() < teams.len()), "a user's team that is not in it")?;
        require(choices.begun || events.is_empty(), "play before it began")?;
        require(generator.is_sound(), "a dead generator")?;

        let bracket =
            Bracket::new(&teams, &luck, choices.factor.unwrap_or(computers_factor), settings.neutral);
        let (teams, log) = (teams.into(), Vec::new());
        let mut cup =
            Self { settings, seed, teams, luck, computers_factor, choices, bracket, log, generator };
        for event in events {
            require(cup.bracket.admits(&event), "an event that cannot have happened")?;
            cup.record(event);
        }
        require(choices.penalty.is_none() || cup.users_duel().is_some(), "a choice for no penalty")?;
        Ok(cup)
    }
}
