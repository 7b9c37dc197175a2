//! From any number of teams and players to a cup's worth of teams of four.

use super::headings::{PLAYER, QUALITIES, ROLE, SKILLS};
use super::invent::Pool;
use super::rows::Roster;
use super::scale::standing;
use super::squad::{SIZE, Squad, grouped, mean};
use crate::sheet::{Cells, SheetFault};
use crate::{Rating, TEAM_COUNTS};
use engine::words::{quoted, some_of};
use tables::Reading;

/// The numbered rows of the teams that play, in file order.
pub fn line_ups(roster: Roster, reading: &mut Reading) -> Result<Vec<(usize, Cells)>, SheetFault> {
    let Roster { header, headings, entries } = roster;
    let has_players = headings.column(PLAYER).is_some() || !headings.side_by_side.is_empty();
    let mut squads = grouped(entries, has_players)?;
    // A table that is mostly in fours means to be: a team with fewer has a slip in it.
    let in_fours = squads.iter().filter(|squad| squad.0.len() == SIZE).count() * 2 >= squads.len();
    let is_ready = squads.iter().all(|squad| squad.0.len() == SIZE) && squads.len() <= *TEAM_COUNTS.end();
    let large: Vec<String> = squads.iter().filter(|squad| squad.0.len() > SIZE).map(Squad::name).collect();
    let mut keeperless = Vec::new();
    for squad in &mut squads {
        squad.average_qualities(&headings);
        if !squad.pick(&headings) && headings.column(ROLE).is_some() {
            keeperless.push(squad.name());
        }
    }
    keep_strongest(&mut squads, reading);
    let playing = |names: Vec<String>| {
        some_of(squads.iter().map(Squad::name).filter(|name| names.contains(name)), "and")
    };
    for (teams, clause) in [
        (playing(large), "a keeper and the best three of"),
        (playing(keeperless), "the best catcher, or else the first player, in goal for"),
    ] {
        if !teams.is_empty() {
            reading.add(format!("{clause} {teams}"));
        }
    }
    if !(has_players && in_fours) {
        fill_up(&mut squads, has_players, reading);
    }
    if let Some(label) = headings.rating.map(|column| header.label(column)) {
        if is_ready && headings.column(PLAYER).is_some() {
            reading.add(format!(
                "ignored {}, as a team's strength goes under reputation and star",
                quoted(&label)
            ));
        } else if rate(&mut squads) {
            let label = quoted(&label);
            reading.add(format!(
                "reputation and star scaled from {label}, and all else that is not given average"
            ));
        }
    }
    Ok(squads.into_iter().flat_map(|squad| squad.0).map(|entry| (entry.line, entry.cells)).collect())
}

fn keep_strongest(squads: &mut Vec<Squad>, reading: &mut Reading) {
    let (most, found) = (*TEAM_COUNTS.end(), squads.len());
    if found <= most {
        return;
    }
    let marks = |squad: &Squad, places: std::ops::Range<usize>| {
        mean(squad.0.iter().flat_map(|entry| entry.marks[places.clone()].iter().copied()))
    };
    let strengths: Vec<_> = squads
        .iter()
        .map(|squad| {
            [squad.rating(), marks(squad, QUALITIES), marks(squad, SKILLS)]
                .map(|figure| figure.unwrap_or(f64::MIN))
        })
        .collect();
    let mut places: Vec<usize> = (0..found).collect();
    places.sort_by(|&a, &b| strengths[b].partial_cmp(&strengths[a]).unwrap_or(std::cmp::Ordering::Equal));
    let mut place = 0..;
    squads.retain(|_| place.next().is_some_and(|place| places[..most].contains(&place)));
    let which =
        if strengths.iter().all(|strength| *strength == strengths[0]) { "first" } else { "strongest" };
    reading.add(format!("the {which} {most} of {found} teams"));
}

fn fill_up(squads: &mut [Squad], has_players: bool, reading: &mut Reading) {
    let names: Vec<String> = squads.iter().map(Squad::name).collect();
    let mut pool = Pool::for_teams(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let mut filled = Vec::new();
    for (squad, name) in squads.iter_mut().zip(&names).filter(|(squad, _)| squad.0.len() < SIZE) {
        let mut model = squad.0[0].clone();
        if has_players {
            model.cells[SKILLS].fill(String::new());
            model.rating = squad.rating();
        }
        squad.0.retain(|entry| !entry.cells[PLAYER].is_empty());
        model.cells[ROLE].clear();
        while squad.0.len() < SIZE {
            model.cells[PLAYER] = pool.take(name);
            squad.0.push(model.clone());
        }
        filled.push(name);
    }
    match filled[..] {
        [] => {}
        _ if has_players => reading.add(format!("players invented for {}", some_of(filled, "and"))),
        _ => reading.add("players invented"),
    }
}

/// Turns ratings into reputation and star, and says whether there were any. What else is missing is
/// made average, since speed and power that were drawn would outweigh them.
fn rate(squads: &mut [Squad]) -> bool {
    let ratings = || squads.iter().filter_map(Squad::rating);
    let range = [ratings().fold(f64::MAX, f64::min), ratings().fold(f64::MIN, f64::max)];
    if ratings().next().is_none() {
        return false;
    }
    let mut is_used = false;
    for squad in squads {
        let standing = squad.rating().map_or([Rating::AVERAGE.get(); 2], |rating| standing(rating, range));
        for place in SKILLS.start..QUALITIES.end {
            let own = place.checked_sub(QUALITIES.start).and_then(|index| standing.get(index));
            let is_given =
                QUALITIES.contains(&place) && squad.0.iter().any(|entry| !entry.cells[place].is_empty());
            for entry in squad.0.iter_mut().filter(|entry| !is_given && entry.cells[place].is_empty()) {
                entry.cells[place] = own.unwrap_or(&Rating::AVERAGE.get()).to_string();
                is_used = true;
            }
        }
    }
    is_used
}
