//! A finished cup as JSON.

use cup::{Cup, Match, Quality, Side, TeamId, TieId, statistics};
use serde_json::{Value, json};

/// Weights are hundredths, so this only removes binary noise.
fn to_hundredths(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
}

pub fn results(cup: &Cup) -> Value {
    let name = |team: TeamId| &cup.team(team).name;
    let players = statistics::players(cup);
    json!({
        "seed": cup.seed().0,
        "seed_text": cup.seed().to_string(),
        "champion": cup.bracket().champion().map(name),
        "mvp": players.first().map(|best| cup.team(best.team).player_name(best.shirt)),
        "ranking": statistics::ranking(cup).iter().map(|standing| name(standing.team)).collect::<Vec<_>>(),
        "teams": cup.ids().map(|id| team(cup, id)).collect::<Value>(),
        "matches": cup.bracket().finished().map(|(tie, played)| game(cup, tie, played)).collect::<Value>(),
        "weighted_factor": cup.factor(),
        "total_goals": cup.count().goals,
    })
}

fn team(cup: &Cup, id: TeamId) -> Value {
    let (team, before, after) = (cup.team(id), cup.form(id), cup.known_form(id));
    json!({
        "name": team.name,
        "reputation": team[Quality::Reputation],
        "star": team[Quality::Star],
        "speed": team[Quality::Speed],
        "power": team[Quality::Power],
        "teamwork": team[Quality::Teamwork],
        "injury": before.injury,
        "weight": cup.weight(id).map(|weight| weight.value()),
        "total": to_hundredths(after.total()),
        "performance": before.performance() as i64,
        "weighted_performance": to_hundredths(after.performance()),
    })
}

fn game(cup: &Cup, tie: TieId, game: &Match) -> Value {
    let name = |team: TeamId| &cup.team(team).name;
    json!({
        "home": name(game.teams()[Side::Home]),
        "away": name(game.teams()[Side::Away]),
        "goals": game.goals,
        "shootout": game.shootout.map(|shootout| shootout.scored),
        "winner": game.winner().map(name),
        "round": cup.bracket().ties()[tie.0].round.to_string(),
        "decided_by": game.verdict.map(|verdict| verdict.by),
    })
}
