//! The results file, against figures counted from the events.

use super::{begun, played};
use crate::report::Report;
use crate::*;
use engine::World;

/// A cup of 32 played to its end as `team`, always going left.
fn played_as(team: &str, seed: u64) -> Cup {
    let settings = CupSettings { nations: 32, ..CupSettings::default() };
    let mut cup = played(begun(&settings, seed, &[Command::Play(Some(team.to_owned()))]));
    while cup.apply(&Command::Penalty(Some(Direction::Left))).is_ok() {
        cup = played(cup);
    }
    cup
}

fn kicks(moments: &[Moment]) -> impl Iterator<Item = (Kick, &Moment)> {
    moments.iter().filter_map(|moment| {
        if let Event::Penalty(kick) = moment.event { Some((kick, moment)) } else { None }
    })
}

#[test]
fn each_match_has_its_statistics_and_every_penalty() {
    let mut missed_in_play = 0;
    for cup in (0..4).map(|seed| played_as("Japan", seed)) {
        let text = Report::new(&cup).unwrap().to_string();
        for ((tie, game), part) in cup.bracket().finished().zip(text.split("\n\n").skip(1)) {
            let log = cup.log_of(tie);
            let stated = |label: &str| -> Vec<usize> {
                let line = part.lines().find_map(|line| line.trim().strip_prefix(label)).unwrap();
                line.split_whitespace().map(|figure| figure.parse().unwrap()).collect()
            };
            let counted = |counts: fn(Event) -> Option<Side>| {
                Side::BOTH.map(|side| log.iter().filter(|moment| counts(moment.event) == Some(side)).count())
            };
            fn effort(event: Event) -> Option<(Side, Finish)> {
                match event {
                    Event::Shot(Shot { side, finish, .. })
                    | Event::Penalty(Kick { side, finish, in_shootout: false, .. }) => Some((side, finish)),
                    _ => None,
                }
            }
            assert_eq!(stated("Shots"), counted(|event| Some(effort(event)?.0)));
            assert_eq!(
                stated("Saves"),
                counted(|event| Some(effort(event).filter(|(_, end)| end.is_save())?.0.other()))
            );
            assert_eq!(
                stated("Fouls"),
                counted(|event| if let Event::Foul(foul) = event { Some(foul.side) } else { None })
            );
            assert_eq!(stated("Possession %").iter().sum::<usize>(), 100);

            let lines = |words: &str| part.matches(words).count();
            let missed =
                kicks(log).filter(|(kick, _)| !kick.in_shootout && kick.finish != Finish::Goal).count();
            assert_eq!(lines("penalty saved") + lines("penalty missed"), missed, "{part}");
            let shootout =
                game.shootout.map_or([0; 2], |all| [all.taken, all.scored].map(|[home, away]| home + away));
            assert_eq!([lines("shoot-out ") as u32, lines("shoot-out scored") as u32], shootout, "{part}");
            missed_in_play += missed;
        }
    }
    assert!(missed_in_play > 0);
}

#[test]
fn the_users_team_is_named_with_how_far_it_came() {
    let watched = played(begun(&CupSettings::default(), 1, &[]));
    assert!(Report::new(&watched).unwrap().to_string().contains("\nYour team: none, you only watched\n"));

    let cup = (0..).map(|seed| played_as("Japan", seed));
    let cup = cup.take(50).find(|cup| Report::new(cup).unwrap().fate.unwrap().saves.tried > 2).unwrap();
    let (report, japan) = (Report::new(&cup).unwrap(), cup.find("Japan").unwrap());
    let fate = report.fate.unwrap();
    assert!(report.to_string().contains(&format!("\nYour team: Japan, {}\n", fate.outcome())));
    assert_eq!(report.ranking.rows[fate.place - 1][1].team, Some(japan));
    let taken = kicks(cup.log()).filter(|(kick, moment)| moment.teams[kick.side] == japan);
    let scored: Vec<bool> = taken.map(|(kick, _)| kick.finish == Finish::Goal).collect();
    assert_eq!(fate.kicks.tried as usize, scored.len());
    assert_eq!(fate.kicks.made as usize, scored.iter().filter(|&&goal| goal).count());
    let outcomes =
        [None, Some(Round(1)), Some(Round(8))].map(|out_in| report::Fate { out_in, ..fate }.outcome());
    assert_eq!(outcomes, ["champions", "runners-up", "out in the round of 16"]);
}
