//! What holds for every cup, counted from the events without the engine's own bookkeeping.

use super::{begun, played};
use crate::report::Report;
use crate::*;
use engine::World;
use proptest::prelude::*;
use std::collections::BTreeSet;

/// Everyone who has a part in an event.
fn actors(moment: &Moment) -> Vec<(Side, Shirt)> {
    let keeper = |side: Side| (side, moment.line_ups[side].keeper);
    match moment.event {
        Event::Attack(attack) => {
            let ours = attack.attackers.with(attack.leader).shirts().chain(attack.passer);
            let theirs = attack.defenders.with(attack.challenger).shirts();
            ours.map(|shirt| (attack.side, shirt))
                .chain(theirs.map(|shirt| (attack.side.other(), shirt)))
                .collect()
        }
        Event::Foul(foul) => vec![(foul.side, foul.offender), (foul.side.other(), foul.victim)],
        Event::Shot(shot) => vec![(shot.side, shot.shooter), keeper(shot.side.other())],
        Event::Penalty(kick) => vec![(kick.side, kick.taker), keeper(kick.side.other())],
        _ => Vec::new(),
    }
}

fn check_discipline(cup: &Cup) {
    let mut banned = vec![BTreeSet::new(); cup.teams().len()];
    for (tie, game) in cup.bracket().finished() {
        let mut absent = game.teams().map(|team| std::mem::take(&mut banned[team.index()]));
        let mut booked = [BTreeSet::new(), BTreeSet::new()];
        assert!(absent.iter().all(|players| players.len() <= 2), "a ban left a team short");
        for moment in cup.log_of(tie) {
            assert!(actors(moment).iter().all(|&(side, shirt)| !absent[side].contains(&shirt)), "{moment:?}");
            if let Event::Foul(Foul { side, offender, card: Some(card), .. }) = moment.event
                && (card == Card::Red || !booked[side].insert(offender))
            {
                absent[side].insert(offender);
                banned[moment.teams[side].index()].insert(offender);
            }
            assert_eq!(
                moment.line_ups.map(|line_up| 4 - line_up.playing.count()),
                absent.each_ref().map(BTreeSet::len)
            );
        }
        let verdict = game.verdict.unwrap();
        assert_eq!(verdict.by == Decider::Forfeit, absent[verdict.winner.other()].len() > 2);
    }
}

fn check_result(cup: &Cup, tie: TieId, game: &Match) {
    let (mut goals, mut kicks) = ([0; 2], Vec::new());
    for moment in cup.log_of(tie) {
        match moment.event {
            Event::Penalty(kick) if kick.in_shootout => kicks.push((kick.side, kick.finish == Finish::Goal)),
            Event::Shot(Shot { side, finish: Finish::Goal, .. })
            | Event::Penalty(Kick { side, finish: Finish::Goal, .. }) => goals[side] += 1,
            _ => {}
        }
    }
    assert_eq!(game.goals, goals);
    let Verdict { winner, by } = game.verdict.unwrap();
    assert_eq!(by == Decider::Shootout, !kicks.is_empty());
    match by {
        Decider::NormalTime | Decider::ExtraTime => assert!(goals[winner] > goals[winner.other()]),
        Decider::Shootout => {
            assert_eq!(goals[winner], goals[winner.other()]);
            assert!(kicks.windows(2).all(|pair| pair[0].0 != pair[1].0));
            assert_eq!(out_of_reach(&kicks), Some(winner));
            assert!((0..kicks.len()).all(|earlier| out_of_reach(&kicks[..earlier]).is_none()));
        }
        Decider::Forfeit => {}
    }
}

/// The side that wins even if it misses all its remaining kicks and the other scores all theirs.
fn out_of_reach(kicks: &[(Side, bool)]) -> Option<Side> {
    let rounds = kicks.len().div_ceil(2).max(5);
    let count = |side: Side, scored: bool| kicks.iter().filter(|&&kick| kick == (side, scored)).count();
    Side::BOTH.into_iter().find(|&side| count(side, true) > rounds - count(side.other(), false))
}

fn check_bracket(cup: &Cup) {
    let mut still_in: BTreeSet<TeamId> = cup.ids().collect();
    for (_, game) in cup.bracket().finished() {
        assert!(game.teams().iter().all(|team| still_in.contains(team)));
        still_in.remove(&game.teams()[game.verdict.unwrap().winner.other()]);
    }
    assert_eq!(Vec::from_iter(still_in), [cup.bracket().champion().unwrap()]);

    let ranking = statistics::ranking(cup);
    let mut ranked: Vec<TeamId> = ranking.iter().map(|standing| standing.team).collect();
    assert_eq!(Some(ranked[0]), cup.bracket().champion());
    ranked.sort();
    assert_eq!(ranked, Vec::from_iter(cup.ids()));
    let order =
        |s: &statistics::Standing| (s.out_in.map_or(0, |round| round.0), -s.goal_difference(), !s.scored);
    assert!(ranking.is_sorted_by_key(order));

    let first_round = &cup.bracket().ties()[cup.bracket().rounds().next().unwrap()];
    let strengths = |bye: bool| {
        let teams = first_round.iter().filter(move |tie| tie.bye == bye).flat_map(|tie| tie.teams).flatten();
        teams.map(|team| cup.form(team).performance() as i32)
    };
    assert!(strengths(true).min().is_none_or(|weakest| Some(weakest) >= strengths(false).max()));
}

fn check_all(cup: &Cup) {
    check_discipline(cup);
    check_bracket(cup);
    cup.bracket().finished().for_each(|(tie, game)| check_result(cup, tie, game));
}

fn config() -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases: 120, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_cup_keeps_the_rules(seed: u64, nations in 4..=64_u32, neutral: bool) {
        let cup = played(begun(&CupSettings { nations, neutral, ..CupSettings::default() }, seed, &[]));
        check_all(&cup);
        prop_assert_eq!(Report::new(&cup).unwrap().matches.len() as u32, nations - 1);
        prop_assert_eq!(Cup::from_state(cup.to_state()).unwrap().bracket, cup.bracket);
    }
}

#[test]
fn a_damaged_state_is_refused_or_plays_to_the_end() {
    let (mut chance, mut opened) = (engine::Generator::new(Seed(1)), 0);
    for _ in 0..120 {
        let mut cup = begun(&CupSettings::default(), 3, &[]);
        (0..chance.below(200)).for_each(|_| cup.step());
        let mut state = serde_json::to_vec(&cup.to_state()).unwrap();
        let digits: Vec<usize> = (0..state.len()).filter(|&index| state[index].is_ascii_digit()).collect();
        let digit = &mut state[digits[chance.index(digits.len())]];
        *digit = b'0' + (*digit - b'0' + chance.whole(1..=9) as u8) % 10;
        if let Some(cup) = serde_json::from_slice(&state).ok().and_then(|state| Cup::from_state(state).ok()) {
            check_all(&played(cup));
            opened += 1;
        }
    }
    assert!((20..=100).contains(&opened), "both must happen, but {opened} of 120 opened");
}

#[test]
fn forfeits_and_stand_in_keepers_happen_and_keep_the_rules() {
    let settings = CupSettings { nations: 64, ..CupSettings::default() };
    let (mut forfeit, mut stand_in) = (false, false);
    for seed in 0..200 {
        let cup = played(begun(&settings, seed, &[]));
        check_all(&cup);
        forfeit |= cup.bracket().finished().any(|(_, game)| game.verdict.unwrap().by == Decider::Forfeit);
        stand_in |= cup.log().iter().any(|moment| moment.line_ups[0].keeper != Shirt::One);
        if forfeit && stand_in {
            return;
        }
    }
    panic!("forfeit: {forfeit}, stand-in keeper: {stand_in}");
}
