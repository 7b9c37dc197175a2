//! Each factor, skill and condition moves results the way that the rules say.

use crate::conditions::{Crowd, RefereeId, Venue};
use crate::*;
use engine::{Generator, Seed, World};

const MATCHES: u32 = 2500;

/// A match between average teams, to be changed in one respect.
#[derive(Clone)]
struct Fixture {
    home: Team,
    injury: Injury,
    weighting: (Factor, Weight),
    sent_off: Option<Shirt>,
    conditions: Conditions,
}

impl Fixture {
    fn even() -> Self {
        let cup = Cup::new(&CupSettings::identical(Rating::AVERAGE), Seed(1)).unwrap();
        let (injury, weighting) = (Injury::clamped(0), (Factor::Speed, Weight::NONE));
        Self { home: cup.teams()[0].clone(), injury, weighting, sent_off: None, conditions: Conditions::MILD }
    }

    fn under(conditions: Conditions) -> Self {
        Self { conditions, ..Self::even() }
    }

    /// The mean of `worth` summed over a match's events.
    fn mean(&self, worth: impl Fn(&Event) -> f64) -> f64 {
        let (away, (factor, weight)) = (Self::even().home, self.weighting);
        let mut home =
            Squad::new(TeamId(0), &self.home, self.home.form(self.injury).weighted(factor, weight));
        self.sent_off.into_iter().for_each(|shirt| home.send_off(shirt));
        let squads = [home, Squad::new(TeamId(1), &away, away.form(Injury::clamped(0)))];
        let (mut generator, mut sum) = (Generator::new(Seed(9)), 0.0);
        for index in 0..MATCHES {
            let mut game = Match::new(squads, self.conditions, Side::BOTH[index as usize % 2]);
            while game.verdict.is_none() {
                let event = game.decide(None, &mut generator);
                game.record(&event);
                sum += worth(&event);
            }
        }
        sum / f64::from(MATCHES)
    }

    fn count(&self, happened: impl Fn(&Event) -> bool) -> f64 {
        self.mean(|event| f64::from(happened(event)))
    }

    /// The home side's goals less the away side's. Its standard error is about 0.035.
    fn margin(&self) -> f64 {
        self.mean(|event| event.scorer().map_or(0.0, |(side, _)| [1.0, -1.0][side]))
    }

    fn attacks(&self, kind: AttackKind) -> f64 {
        self.count(|event| matches!(event, Event::Attack(attack) if attack.kind == kind && attack.side == Side::Home))
    }
}

#[test]
fn each_quality_helps() {
    for &quality in Quality::ALL {
        let margin = |rating| {
            let mut fixture = Fixture::even();
            fixture.home[quality] = Rating::clamped(rating);
            fixture.margin()
        };
        assert!(margin(5) > margin(1) + 0.12, "{quality}");
    }
}

#[test]
fn each_skill_helps() {
    for &skill in Skill::ALL {
        let mut fixture = Fixture::even();
        fixture.home.players.iter_mut().for_each(|player| player.skills[skill] = Rating::clamped(5));
        assert!(fixture.margin() > 0.1, "{skill}");
    }
}

#[test]
fn injury_and_a_red_card_hurt() {
    assert!(Fixture { injury: Injury::clamped(6), ..Fixture::even() }.margin() < -0.2);
    assert!(Fixture { sent_off: Some(Shirt::Three), ..Fixture::even() }.margin() < -0.3);
}

#[test]
fn the_best_catcher_replaces_a_lost_keeper() {
    let mut team = Fixture::even().home;
    team.players[2].skills[Skill::Catching] = Rating::clamped(4);
    let mut squad = Squad::new(TeamId(0), &team, team.form(Injury::clamped(0)));
    squad.send_off(Shirt::One);
    assert_eq!((squad.line_up.keeper, squad.line_up.outfield().count()), (Shirt::Three, 2));
    assert_eq!(squad.for_next_match().line_up, squad.line_up);
    assert_eq!(squad.for_next_match().for_next_match().line_up.keeper, Shirt::One);
}

#[test]
fn weighting_speed_and_power_give_one_performance_but_different_play() {
    let [fast, strong] = [Factor::Speed, Factor::Power]
        .map(|factor| Fixture { weighting: (factor, Weight::clamped(150)), ..Fixture::even() });
    for fixture in [&fast, &strong] {
        let form = fixture.home.form(fixture.injury).weighted(fixture.weighting.0, fixture.weighting.1);
        assert_eq!((form.performance(), form.total()), (25.5, 16.5));
        assert!(fixture.margin() > 0.15);
    }
    assert!(fast.attacks(AttackKind::Counter) > 1.1 * strong.attacks(AttackKind::Counter));
    assert!(strong.attacks(AttackKind::LongShot) > 1.1 * fast.attacks(AttackKind::LongShot));
}

#[test]
fn a_strict_referee_shows_more_cards() {
    let cards = |referee| {
        Fixture::under(Conditions { referee: RefereeId(referee), ..Conditions::MILD })
            .count(|event| matches!(event, Event::Foul(Foul { card: Some(_), .. })))
    };
    assert!(cards(7) > 1.4 * cards(0));
}

#[test]
fn each_venue_brings_more_of_its_kind_of_attack() {
    for (index, venue) in Venue::ALL.into_iter().enumerate() {
        let at = |venue| Fixture::under(Conditions { venue, ..Conditions::MILD }).attacks(venue_kind(index));
        assert!(at(venue) > 1.15 * at(Venue::ALL[(index + 1) % 4]), "{venue:?}");
    }
}

fn venue_kind(index: usize) -> AttackKind {
    [AttackKind::Cross, AttackKind::Passing, AttackKind::LongShot, AttackKind::Counter][index]
}

#[test]
fn each_weather_does_what_it_says() {
    let against_clear = |weather, happened: fn(&Event) -> bool| {
        Fixture::under(Conditions { weather, ..Conditions::MILD }).count(happened)
            / Fixture::even().count(happened)
    };
    assert!(against_clear(Weather::Rain, |event| event.scorer().is_some()) > 1.06);
    assert!(against_clear(Weather::Heat, |event| matches!(event, Event::Attack(_))) < 0.93);
    assert!(
        against_clear(Weather::Wind, |event| matches!(
            event,
            Event::Shot(Shot { from: Some(AttackKind::Cross), .. })
        )) < 0.85
    );
    assert!(
        against_clear(Weather::Snow, |event| matches!(
            event,
            Event::Shot(Shot { from: Some(AttackKind::Passing), .. })
        )) < 0.85
    );
    assert!(
        against_clear(Weather::Snow, |event| matches!(event, Event::Foul(Foul { knock: true, .. }))) > 1.5
    );
}

#[test]
fn a_big_crowd_lifts_the_home_side_and_unnerves_penalty_takers() {
    let before = |crowd, neutral| Fixture::under(Conditions { crowd, neutral, ..Conditions::MILD });
    assert!(before(Crowd::MOST, false).margin() > before(Crowd::LEAST, false).margin() + 0.15);
    let missed = |crowd| {
        let fixture = before(crowd, true);
        fixture.count(|event| {
            matches!(event, Event::Penalty(Kick { finish: Finish::Wide | Finish::Woodwork, .. }))
        }) / fixture.count(|event| matches!(event, Event::Penalty(_)))
    };
    assert!(missed(Crowd::MOST) > missed(Crowd::LEAST) + 0.02);
}
