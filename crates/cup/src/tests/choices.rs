//! The user's part: set-up, penalties, and what stays hidden.

use super::{begun, played};
use crate::odds::Odds;
use crate::report::{self, Report};
use crate::*;
use engine::{Seed, World};

fn as_japan() -> Command {
    Command::Play(Some("japan".to_owned()))
}

/// The first default cup in which Japan, played by the user, comes to a penalty.
fn at_a_penalty() -> Cup {
    (0..)
        .map(|seed| played(begun(&CupSettings::default(), seed, &[as_japan()])))
        .find(|cup| !cup.is_over())
        .unwrap()
}

fn kick_after(cup: &Cup, choices: &[Direction]) -> Kick {
    let mut cup = cup.clone();
    choices.iter().for_each(|&direction| cup.apply(&Command::Penalty(Some(direction))).unwrap());
    cup.step();
    let Event::Penalty(kick) = cup.log().last().unwrap().event else { panic!("no penalty was played") };
    kick
}

#[test]
fn the_set_up_is_open_until_the_first_step() {
    let mut cup = Cup::new(&CupSettings::default(), Seed(1)).unwrap();
    assert!(!cup.can_step());
    let rate =
        Command::Rate { team: "Japan".to_owned(), quality: Quality::Reputation, rating: Rating::clamped(5) };
    let before = cup.form(TeamId(2)).performance();
    cup.apply(&Command::Begin).unwrap();
    cup.apply(&rate).unwrap();
    assert_eq!(cup.form(TeamId(2)).performance(), before + 4.0);
    cup.step();
    let digest = cup.digest();
    assert!(cup.apply(&rate).is_err() && cup.apply(&Command::Penalty(None)).is_err());
    assert_eq!(cup.digest(), digest);
}

#[test]
fn a_team_cannot_take_anothers_name() {
    let mut cup = Cup::new(&CupSettings::default(), Seed(1)).unwrap();
    let with = Box::new(Team { name: " FRANCE".to_owned(), ..cup.teams()[0].clone() });
    let refusal = cup.apply(&Command::Edit { team: "Brazil".to_owned(), with }).unwrap_err();
    assert_eq!(refusal.sentence, "Two teams are called \"FRANCE\".");
}

#[test]
fn the_last_choice_is_played_and_the_computer_never_sees_it() {
    let cup = at_a_penalty();
    let user_kicks = cup.users_side() == cup.users_duel().map(|duel| duel.side);
    let both = |kick: Kick| if user_kicks { (kick.aim, kick.dive) } else { (kick.dive, kick.aim) };
    let computers = both(kick_after(&cup, &[Direction::Left])).1;
    for &direction in Direction::ALL {
        assert_eq!(both(kick_after(&cup, &[Direction::Left, direction])), (direction, computers));
    }
}

#[test]
fn leaving_every_choice_to_the_computer_is_the_same_as_watching() {
    let mut cup = at_a_penalty();
    while !cup.is_over() {
        cup.apply(&Command::Penalty(None)).unwrap();
        cup = played(cup);
    }
    let watched = played(begun(&CupSettings::default(), cup.seed().0, &[Command::Weigh(Some(cup.factor()))]));
    assert_eq!(watched.log(), cup.log());
}

#[test]
fn a_cup_saved_at_any_step_goes_on_the_same() {
    let mut cup = begun(&CupSettings::default(), 4, &[]);
    let straight = played(cup.clone());
    while cup.can_step() {
        cup.step();
        let mut bytes = Vec::new();
        ciborium::into_writer(&cup.to_state(), &mut bytes).unwrap();
        cup = Cup::from_state(ciborium::from_reader(&bytes[..]).unwrap()).unwrap();
    }
    assert_eq!((cup.digest(), Report::new(&cup)), (straight.digest(), Report::new(&straight)));
}

#[test]
fn a_saved_event_that_cannot_have_happened_is_refused() {
    let mut state = played(begun(&CupSettings::default(), 4, &[])).to_state();
    state.events.remove(1);
    assert!(Cup::from_state(state).unwrap_err().sentence.contains("cannot have happened"));
}

#[test]
fn nothing_shown_before_the_end_depends_on_the_weights_or_the_generator() {
    let mut cup = begun(&CupSettings::default(), 4, &[Command::Weigh(Some(Factor::Power))]);
    (0..100).for_each(|_| cup.step());
    let mut state = cup.to_state();
    state.luck.iter_mut().for_each(|luck| luck.weight = Weight::clamped(200 - luck.weight.get()));
    state.generator.bits();
    let other = Cup::from_state(state).unwrap();
    assert_eq!(Odds::from_here(&cup, 0..200), Odds::from_here(&other, 0..200));
    assert_eq!(report::totals(&cup), report::totals(&other));
    assert_eq!(report::factor_rankings(&cup), report::factor_rankings(&other));
    assert_eq!(cup.weight(TeamId(0)), None);
    assert_ne!(report::totals(&played(cup)), report::totals(&played(other)));
}

#[test]
fn a_practice_shootout_follows_the_user_and_comes_to_an_end() {
    let mut practice = Practice::new(&begun(&CupSettings::default(), 1, &[as_japan()]), Seed(2));
    assert_eq!(practice.game().teams()[Practice::USERS_SIDE], TeamId(2));
    while practice.game().duel().is_some() {
        practice.kick(Direction::Left);
    }
    assert!(practice.winner().is_some() && practice.kicks().len() >= 6);
    for moment in practice.kicks() {
        let Event::Penalty(kick) = moment.event else { panic!("{moment:?}") };
        assert_eq!(if kick.side == Practice::USERS_SIDE { kick.aim } else { kick.dive }, Direction::Left);
    }
}
