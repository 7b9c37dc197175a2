//! The tables about teams. None shows a weight, or anything weighted, before the cup is over.

use super::{Cell, Table};
use crate::{Cup, Form, Quality, Shirt, Side, Skill, TeamId, TieId, Weight, statistics};
use engine::number::rounded;
use engine::words::capitalised;

pub fn team_cell(cup: &Cup, team: TeamId) -> Cell {
    Cell { team: Some(team), ..Cell::words(&cup.team(team).name) }
}

/// A figure in whole hundredths, which is as fine as weights go, so that ties are exact.
fn hundredths(figure: f64) -> i64 {
    (figure * 100.0).round() as i64
}

fn figure(value: f64) -> Cell {
    Cell::figure(rounded(value, 2))
}

/// Every team's record as it began the cup, with its total and performance.
pub fn totals(cup: &Cup) -> Table {
    let marked = |team: TeamId, measure: fn(&Form) -> f64| {
        let of = |team: TeamId| measure(&cup.known_form(team));
        figure(of(team)).leading(cup.ids().all(|rival| hundredths(of(rival)) <= hundredths(of(team))))
    };
    let row = |team: TeamId| {
        let form = cup.known_form(team);
        let mut cells = vec![team_cell(cup, team)];
        cells.extend(Quality::ALL.iter().map(|&quality| figure(form.of(quality))));
        cells.extend([
            figure(form.injury.value()),
            marked(team, Form::total),
            marked(team, Form::performance),
        ]);
        cells
    };
    let title =
        if cup.is_over() { format!("Totals, with {} weighted", cup.factor()) } else { "Totals".to_owned() };
    let headings =
        ["Team", "Reputation", "Star", "Speed", "Power", "Teamwork", "Injury", "Total", "Performance"];
    Table::new(title, &headings, cup.ids().map(row))
}

/// A ranking by each factor on its own. Equal teams share a place; the least injured lead.
pub fn factor_rankings(cup: &Cup) -> Vec<Table> {
    let rank = |name: &str, value: &dyn Fn(Form) -> f64, sign: i64| {
        let worth = |team: TeamId| sign * hundredths(value(cup.known_form(team)));
        let mut teams: Vec<TeamId> = cup.ids().collect();
        teams.sort_by_key(|&team| -worth(team));
        let row = |&team: &TeamId| {
            let place = 1 + teams.partition_point(|&rival| worth(rival) > worth(team));
            vec![
                Cell::figure(place),
                team_cell(cup, team),
                figure(value(cup.known_form(team))).leading(place == 1),
            ]
        };
        Table::new(format!("By {name}"), &["#", "Team", &capitalised(name)], teams.iter().map(row))
    };
    let by_quality = Quality::ALL.iter().map(|&quality| rank(quality.word(), &|form| form.of(quality), 1));
    by_quality.chain([rank("injury", &|form| form.injury.value(), -1)]).collect()
}

/// Each team's weight, with the factor and the performance before and after it.
pub(super) fn weights(cup: &Cup) -> Table {
    let quality = cup.factor().quality();
    let row = |team: TeamId| {
        let (before, after) = (cup.form(team), cup.known_form(team));
        let weight = Cell::figure(format!("{:.2}", cup.weight(team).unwrap_or(Weight::NONE).value()));
        let figures = [before.of(quality), after.of(quality), before.performance(), after.performance()];
        [team_cell(cup, team), weight].into_iter().chain(figures.map(figure)).collect()
    };
    let factor = format!("{} before", capitalised(quality.word()));
    let headings = ["Team", "Weight", &factor, "after", "Performance before", "after"];
    Table::new(format!("The hidden weights on {quality}"), &headings, cup.ids().map(row))
}

pub(super) fn final_ranking(cup: &Cup) -> Table {
    let row = |(place, standing): (usize, statistics::Standing)| {
        let knocks = cup.bracket().injury(standing.team).get() - cup.form(standing.team).injury.get();
        let counts = [
            standing.played,
            standing.won,
            standing.played - standing.won,
            standing.scored,
            standing.conceded,
        ];
        let mut cells = vec![Cell::figure(place), team_cell(cup, standing.team)];
        cells.push(standing.out_in.map_or(Cell::words("Champion"), Cell::words));
        cells.extend(counts.map(Cell::figure));
        let difference = standing.goal_difference();
        cells.push(Cell::figure(if difference > 0 {
            format!("+{difference}")
        } else {
            difference.to_string()
        }));
        cells.push(Cell::figure(knocks));
        cells
    };
    let headings = ["#", "Team", "Reached", "Played", "Won", "Lost", "For", "Against", "Diff", "Knocks"];
    Table::new("Final ranking", &headings, (1..).zip(statistics::ranking(cup)).map(row))
}

/// One side's players at the kick-off of a match that has been announced.
pub fn line_up(cup: &Cup, tie: TieId, side: Side) -> Option<Table> {
    let start = cup.log_of(tie).first()?;
    let (team, line_up) = (cup.team(start.teams[side]), start.line_ups[side]);
    let row = |shirt: Shirt| {
        let role = match (line_up.playing.has(shirt), shirt == line_up.keeper) {
            (false, _) => "banned",
            (true, true) => "keeper",
            (true, false) => "field",
        };
        let skills = Skill::ALL.iter().map(|&skill| Cell::figure(team.players[shirt.index()].skills[skill]));
        let who = [Cell::figure(shirt.number()), Cell::words(team.player_name(shirt)), Cell::words(role)];
        who.into_iter().chain(skills).collect()
    };
    let headings = ["#", "Player", "Role", "Shooting", "Passing", "Tackling", "Catching"];
    Some(Table::new(&team.name, &headings, Shirt::ALL.into_iter().map(row)))
}
