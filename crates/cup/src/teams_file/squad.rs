//! One team's rows, and the four players that it fields.

use super::headings::{Headings, QUALITIES, ROLE, SKILLS, TEAM};
use super::rows::Entry;
use crate::sheet::SheetFault;
use crate::{Rating, Role, Shirt, Skill};
use engine::words::quoted;
use std::collections::HashMap;
use tables::table::plain;

pub const SIZE: usize = Shirt::ALL.len();
const CATCHING: usize = SKILLS.start + Skill::Catching as usize;

/// The rows of one team, of which there is at least one.
pub struct Squad(pub Vec<Entry>);

/// The teams in the order in which they first appear.
pub fn grouped(entries: Vec<Entry>, has_players: bool) -> Result<Vec<Squad>, SheetFault> {
    let (mut squads, mut places) = (Vec::<Squad>::new(), HashMap::new());
    for entry in entries {
        let place = *places.entry(team_of(&entry).to_lowercase()).or_insert(squads.len());
        match squads.get_mut(place) {
            None => squads.push(Squad(vec![entry])),
            Some(squad) if has_players => squad.0.push(entry),
            Some(squad) => {
                let advice = "give each team one row, or head a column of players \"player\"";
                let sentence =
                    format!("{} is on line {} too; {advice}.", quoted(&squad.name()), squad.0[0].line);
                return Err(SheetFault { line: entry.line, sentence });
            }
        }
    }
    Ok(squads)
}

fn team_of(entry: &Entry) -> String {
    entry.cells[TEAM].split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The mean of the values that are there.
pub fn mean(values: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    let (sum, count) = values.flatten().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// Any word for a keeper is a keeper, and every other position is in the field.
fn role_of(entry: &Entry) -> Option<Role> {
    const KEEPERS: [&str; 12] = [
        "keeper",
        "goalkeeper",
        "goalie",
        "goal",
        "gk",
        "gkp",
        "g",
        "torwart",
        "tw",
        "gardien",
        "portero",
        "portiere",
    ];
    let word = plain(&entry.cells[ROLE]);
    let is_keeper = KEEPERS.contains(&word.trim_start_matches(char::is_numeric).trim_end_matches('s'));
    (!word.is_empty()).then_some(if is_keeper { Role::Keeper } else { Role::Field })
}

impl Squad {
    pub fn name(&self) -> String {
        team_of(&self.0[0])
    }

    pub fn rating(&self) -> Option<f64> {
        mean(self.0.iter().map(|entry| entry.rating))
    }

    /// Gives the team the mean of a quality that a table from elsewhere has for each player.
    pub fn average_qualities(&mut self, headings: &Headings) {
        for place in QUALITIES {
            let is_rounded = |entry: &Entry| {
                entry.marks[place]
                    .is_some_and(|mark| entry.cells[place].replace(',', ".").parse() != Ok(mark))
            };
            let is_ours = headings.is_exact(place) && self.0.len() <= SIZE && !self.0.iter().any(is_rounded);
            let marks = || {
                self.0
                    .iter()
                    .map(|entry| &entry.cells[place])
                    .filter(|cell| !cell.is_empty())
                    .map(|cell| Rating::parse("", cell).ok())
            };
            let average = mean(marks().map(|mark| mark.map(Rating::value)))
                .filter(|_| !is_ours && marks().all(|mark| mark.is_some()));
            if let Some(average) = average {
                self.0.iter_mut().for_each(|entry| entry.cells[place] = average.round().to_string());
            }
        }
    }

    /// Keeps a keeper and the best three others, in file order. Says whether any was named a keeper.
    pub fn pick(&mut self, headings: &Headings) -> bool {
        let roles: Vec<Option<Role>> = self.0.iter().map(role_of).collect();
        let has_keeper = roles.contains(&Some(Role::Keeper));
        let order =
            |a: &[Option<f64>], b: &[Option<f64>]| b.partial_cmp(a).unwrap_or(std::cmp::Ordering::Equal);
        if headings.is_exact(ROLE)
            && self.0.len() <= SIZE
            && self.0.iter().all(|entry| Role::parse("", &entry.cells[ROLE]).is_ok())
        {
            return has_keeper || self.0.len() == SIZE;
        }
        let is_keeper = |at: usize| roles[at] == Some(Role::Keeper);
        let in_goal = |at: usize| {
            let counts = has_keeper || headings.is_exact(ROLE);
            let fit =
                roles[at].filter(|_| counts).map_or(1.0, |role| if role == Role::Keeper { 2.0 } else { 0.0 });
            [Some(fit), self.0[at].marks[CATCHING], self.0[at].rating.filter(|_| is_keeper(at))]
        };
        let keeper = (0..self.0.len()).min_by(|&a, &b| order(&in_goal(a), &in_goal(b))).unwrap_or(0);
        let in_field = |at: usize| {
            let entry = &self.0[at];
            [
                (!is_keeper(at)).then_some(0.0),
                entry.rating,
                mean(entry.marks[SKILLS.start..CATCHING].iter().copied()),
            ]
        };
        let mut chosen: Vec<usize> = (0..self.0.len()).filter(|&at| at != keeper).collect();
        chosen.sort_by(|&a, &b| order(&in_field(a), &in_field(b)));
        chosen.truncate(SIZE - 1);
        chosen.push(keeper);
        chosen.sort_unstable();
        // A thin squad of outfield players is given its keeper later.
        let lacks_keeper = self.0.len() < SIZE && roles[keeper] == Some(Role::Field);
        let with_role = |at: usize| {
            let mut entry = self.0[at].clone();
            entry.cells[ROLE] =
                if at == keeper && !lacks_keeper { Role::Keeper } else { Role::Field }.to_string();
            entry
        };
        self.0 = chosen.into_iter().map(with_role).collect();
        has_keeper || lacks_keeper
    }
}
