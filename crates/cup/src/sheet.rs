//! Team sheets: teams as a table gives them, with gaps that are drawn later.
//!
//! The `teams` setting holds a line for each player, with the cells of [`COLUMNS`] between tabs.

use super::person::tidy_name;
use super::team::{TEAM_COUNTS, is_same_name};
use super::{Person, Player, Quality, Rating, Role, Shirt, Skill, Skills, Team};
use engine::settings::Lines;
use engine::words::{counted, quoted};
use engine::{Generator, Refusal};

/// The columns of a teams table.
pub const COLUMNS: [&str; 12] = [
    "team",
    "player",
    "role",
    "shooting",
    "passing",
    "tackling",
    "catching",
    "reputation",
    "star",
    "speed",
    "power",
    "teamwork",
];

/// One player's row, in the order of [`COLUMNS`]. What is not given is empty.
pub type Cells = [String; 12];

/// What is wrong with a table, and on which line.
#[derive(Debug, PartialEq, Eq)]
pub struct SheetFault {
    pub line: usize,
    pub sentence: String,
}

/// A player, with the skills that were given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSheet {
    pub name: String,
    pub skills: [Option<Rating>; 4],
}

/// A team, with the ratings that were given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamSheet {
    pub name: String,
    /// The keeper first.
    pub players: [PlayerSheet; 4],
    pub qualities: [Option<Rating>; 5],
}

impl TeamSheet {
    /// Fills the gaps. Every value is drawn even when it is given, so that giving one never
    /// changes the others.
    pub(super) fn completed(&self, generator: &mut Generator) -> Team {
        let qualities = self.qualities.map(|given| given.unwrap_or(Rating::drawn(1..=5, generator)));
        let players = Shirt::ALL.map(|shirt| {
            let sheet = &self.players[shirt.index()];
            let skills = std::array::from_fn(|index| {
                let suits_role = (Skill::ALL[index] == Skill::Catching) == (shirt.role() == Role::Keeper);
                sheet.skills[index]
                    .unwrap_or(Rating::drawn(if suits_role { 2..=5 } else { 1..=3 }, generator))
            });
            Player { person: Person { name: sheet.name.clone().into() }, skills: Skills(skills) }
        });
        Team { name: self.name.clone(), players, qualities }
    }

    pub fn rows(&self) -> [Cells; 4] {
        let cell = |rating: &Option<Rating>| rating.map(|rating| rating.to_string()).unwrap_or_default();
        Shirt::ALL.map(|shirt| {
            let player = &self.players[shirt.index()];
            let names = [self.name.clone(), player.name.clone(), shirt.role().to_string()];
            let mut cells = names.into_iter().chain(player.skills.iter().chain(&self.qualities).map(cell));
            std::array::from_fn(|_| cells.next().unwrap_or_default())
        })
    }
}

impl From<&Team> for TeamSheet {
    fn from(team: &Team) -> Self {
        let sheet = |player: &Player| PlayerSheet {
            name: player.person.name.to_string(),
            skills: player.skills.0.map(Some),
        };
        Self {
            name: team.name.clone(),
            players: team.players.each_ref().map(sheet),
            qualities: team.qualities.map(Some),
        }
    }
}

/// The lines of the `teams` setting.
pub fn to_lines(sheets: &[TeamSheet]) -> Lines {
    sheets.iter().flat_map(TeamSheet::rows).map(|cells| cells.join("\t")).collect()
}

pub fn from_lines(lines: &[String]) -> Result<Vec<TeamSheet>, Refusal> {
    let rows = lines.iter().map(|line| {
        let mut cells = line.splitn(COLUMNS.len(), '\t');
        std::array::from_fn(|_| cells.next().unwrap_or_default().to_owned())
    });
    gather((1..).zip(rows), 0).map_err(|fault| {
        Refusal::about("teams", format!("Row {} of the teams: {}", fault.line, fault.sentence))
    })
}

/// Gathers numbered rows, in any order, into checked teams.
pub fn gather(
    rows: impl Iterator<Item = (usize, Cells)>,
    header_line: usize,
) -> Result<Vec<TeamSheet>, SheetFault> {
    let mut drafts: Vec<Draft> = Vec::new();
    let mut last_line = header_line;
    for (line, cells) in rows {
        last_line = line;
        enter(&mut drafts, line, &cells)
            .map_err(|refusal| SheetFault { line, sentence: refusal.sentence })?;
    }
    let sheets = drafts.into_iter().map(Draft::finish).collect::<Result<Vec<_>, _>>()?;
    if sheets.len() < *TEAM_COUNTS.start() {
        let (found, least) = (counted(sheets.len() as u64, "team"), TEAM_COUNTS.start());
        let sentence = format!("The table ends after {found}, but a cup needs at least {least}.");
        return Err(SheetFault { line: last_line, sentence });
    }
    Ok(sheets)
}

fn enter(drafts: &mut Vec<Draft>, line: usize, cells: &Cells) -> Result<(), Refusal> {
    let name = tidy_name("team", &cells[0])?;
    let index = drafts.iter().position(|draft| is_same_name(&draft.name, &name)).unwrap_or(drafts.len());
    if index == *TEAM_COUNTS.end() {
        return Err(Refusal::new(format!(
            "{} is one team too many; a cup holds at most {index}.",
            quoted(&name)
        )));
    }
    if index == drafts.len() {
        drafts.push(Draft { name, line, players: Vec::new(), qualities: [None; 5] });
    }
    drafts[index].add(line, cells)
}

/// A team whose rows are still coming.
struct Draft {
    name: String,
    line: usize,
    players: Vec<(PlayerSheet, Option<Role>)>,
    /// Each with the line that gave it.
    qualities: [Option<(Rating, usize)>; 5],
}

const MAKE_UP: &str = "a team has 4 players: a keeper and three in the field";

impl Draft {
    fn add(&mut self, line: usize, cells: &Cells) -> Result<(), Refusal> {
        let team = quoted(&self.name);
        let rating = |column: usize| match cells[column].trim() {
            "" => Ok(None),
            text => Rating::parse(COLUMNS[column], text).map(Some),
        };
        let name = tidy_name("player", &cells[1])?;
        let role = read_role(&cells[2])?;
        if self.players.len() == Shirt::ALL.len() {
            return Err(Refusal::new(format!(
                "{} is a fifth player for {team}, but {MAKE_UP}.",
                quoted(&name)
            )));
        }
        if role == Some(Role::Keeper) && self.players.iter().any(|(_, other)| *other == role) {
            return Err(Refusal::new(format!(
                "{} is a second keeper for {team}, but {MAKE_UP}.",
                quoted(&name)
            )));
        }
        self.players
            .push((PlayerSheet { name, skills: [rating(3)?, rating(4)?, rating(5)?, rating(6)?] }, role));
        for (index, quality) in Quality::ALL.iter().enumerate() {
            match (self.qualities[index], rating(7 + index)?) {
                (Some((first, first_line)), Some(here)) if first != here => {
                    return Err(Refusal::new(format!(
                        "{team} has {quality} {here} here but {first} on line {first_line}; a team's rows must agree."
                    )));
                }
                (None, Some(here)) => self.qualities[index] = Some((here, line)),
                _ => {}
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<TeamSheet, SheetFault> {
        let fault = |has: &str| SheetFault {
            line: self.line,
            sentence: format!("{} has {has}, but {MAKE_UP}.", quoted(&self.name)),
        };
        // With no keeper named, the best catcher among those without a role goes in goal.
        let candidates =
            self.players.iter().enumerate().rev().filter(|(_, (_, role))| *role != Some(Role::Field));
        let keeper = candidates
            .max_by_key(|(_, (player, role))| (role.is_some(), player.skills[Skill::Catching as usize]))
            .map(|(index, _)| index);
        if let Some(index) = keeper {
            self.players[..=index].rotate_right(1);
        }
        let players: Vec<PlayerSheet> = self.players.into_iter().map(|(player, _)| player).collect();
        let players = <[PlayerSheet; 4]>::try_from(players)
            .map_err(|few| fault(&format!("only {}", counted(few.len() as u64, "player"))))?;
        keeper.ok_or_else(|| fault("no keeper"))?;
        Ok(TeamSheet { name: self.name, players, qualities: self.qualities.map(|given| Some(given?.0)) })
    }
}

fn read_role(text: &str) -> Result<Option<Role>, Refusal> {
    match text.trim().to_lowercase().as_str() {
        "" => Ok(None),
        "goalkeeper" | "goalie" | "gk" => Ok(Some(Role::Keeper)),
        "outfield" | "outfielder" => Ok(Some(Role::Field)),
        _ => Role::parse("role", text).map(Some),
    }
}
