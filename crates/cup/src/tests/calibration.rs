//! Evenly matched teams play like real knockout football.

use crate::odds::Odds;
use crate::{Command, Cup, CupSettings, Rating, TeamId};
use engine::{Seed, World};

fn odds(settings: &CupSettings, cups: u64) -> Odds {
    Odds::from_the_start(&Cup::new(settings, Seed(1)).unwrap(), 0..cups)
}

fn assert_realistic(odds: &Odds) {
    let measures = odds.measures();
    assert!((2.2..=2.8).contains(&measures.goals_90), "{measures:?}");
    assert!((0.24..=0.36).contains(&measures.level_90), "{measures:?}");
    assert!((0.64..=0.76).contains(&measures.shootout_conversion.unwrap()), "{measures:?}");
    assert!((3.0..=4.5).contains(&measures.yellows), "{measures:?}");
    assert!((0.1..=0.3).contains(&measures.reds), "{measures:?}");
}

#[test]
fn twenty_thousand_even_cups_look_like_world_cups_and_favour_nobody() {
    let odds = odds(&CupSettings::identical(Rating::AVERAGE), 20_000);
    assert_realistic(&odds);
    assert!(odds.measures().home_margin_90.abs() < 0.03);
    for team in TeamId::all(4) {
        assert!((odds.title(team) - 0.25).abs() < 0.015, "{odds:?}");
    }
}

#[test]
fn that_holds_among_poor_teams_and_among_great_ones() {
    for level in [1, 5] {
        assert_realistic(&odds(&CupSettings::identical(Rating::clamped(level)), 3000));
    }
}

#[test]
fn home_advantage_is_about_half_a_goal() {
    let settings = CupSettings { neutral: false, ..CupSettings::identical(Rating::AVERAGE) };
    let margin = odds(&settings, 3000).measures().home_margin_90;
    assert!((0.4..0.65).contains(&margin), "{margin}");
}

#[test]
fn the_greatest_possible_favourite_wins_most_cups_but_never_all() {
    let mut cup = Cup::new(&CupSettings::identical(Rating::clamped(1)), Seed(1)).unwrap();
    let giants = Cup::new(&CupSettings::identical(Rating::clamped(5)), Seed(1)).unwrap().teams()[0].clone();
    cup.apply(&Command::Edit { team: giants.name.clone(), with: Box::new(giants) }).unwrap();
    let share = Odds::from_the_start(&cup, 0..2000).title(TeamId(0));
    assert!((0.85..0.995).contains(&share), "{share}");
}

#[test]
fn odds_are_the_same_however_the_work_is_divided() {
    let cup = Cup::new(&CupSettings::default(), Seed(5)).unwrap();
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let whole = on(1).install(|| Odds::from_the_start(&cup, 0..300));
    assert_eq!(
        on(5).install(|| Odds::from_the_start(&cup, 0..7).plus(Odds::from_the_start(&cup, 7..300))),
        whole
    );
}

#[test]
fn the_interval_is_wilsons() {
    // A cup that is over has one champion in every forecast: 10 of 10, and 0 of 10.
    let cup = super::played(super::begun(&CupSettings::default(), 1, &[]));
    let odds = Odds::from_here(&cup, 0..10);
    let [best, .., worst] = odds.favourites()[..] else { panic!("four teams") };
    let thousandths = |team| odds.interval(team).map(|end| (end * 1000.0).round());
    assert_eq!((thousandths(best), thousandths(worst)), ([722.0, 1000.0], [0.0, 278.0]));
}
