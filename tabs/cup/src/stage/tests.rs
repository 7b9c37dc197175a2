//! The pitch acts out what the engine decided.

use super::direction::script_of;
use super::pose::{GOAL_HALF_WIDTH, GOAL_HEIGHT, HALF_LENGTH, HALF_WIDTH};
use super::timing;
use cup::{Command, Cup, CupSettings, Event, Finish, Moment, Outcome, Period, Side};
use engine::{Seed, World};

/// Calls `check` with each match of a sixteen-team cup, as it stood after each event.
fn after_every_event(check: impl Fn(&[Moment], &Event)) {
    let mut cup = Cup::new(&CupSettings { nations: 16, ..CupSettings::default() }, Seed(2)).unwrap();
    cup.apply(&Command::Begin).unwrap();
    while cup.can_step() {
        cup.step();
        let last = cup.log().last().unwrap();
        check(cup.log_of(last.tie), &last.event);
    }
}

/// Towards which end a side attacks at the last of these moments: 1 for the right, -1 for the left.
fn way(moments: &[Moment], side: Side) -> f32 {
    let is_first_half =
        matches!(moments.last().unwrap().clock.period, Period::FirstHalf | Period::FirstExtra);
    if is_first_half == (side == Side::Home) { 1.0 } else { -1.0 }
}

#[test]
fn the_teams_change_ends_at_half_time() {
    after_every_event(|moments, event| {
        if let Event::KickOff(_) = event {
            for side in Side::BOTH {
                let keeper =
                    script_of(moments).end().player(side, moments.last().unwrap().line_ups[side].keeper);
                assert!(keeper.at.x * way(moments, side) < -15.0, "{:?}", moments.last());
            }
        }
    });
}

#[test]
fn the_ball_goes_into_the_net_exactly_when_a_shot_scores() {
    after_every_event(|moments, event| {
        if let Event::Shot(shot) = event {
            let ball = script_of(moments).pose_at(timing::climax(event)).ball;
            let over_the_line = ball.at.x * way(moments, shot.side) > HALF_LENGTH;
            let in_the_net = over_the_line && ball.at.y.abs() < GOAL_HALF_WIDTH && ball.lift < GOAL_HEIGHT;
            assert_eq!(in_the_net, shot.finish == Finish::Goal, "{shot:?}");
        }
    });
}

#[test]
fn whoever_wins_the_challenge_ends_up_with_the_ball() {
    after_every_event(|moments, event| {
        let (side, shirt) = match *event {
            Event::Attack(attack) if attack.outcome == Outcome::Through => (attack.side, attack.leader),
            Event::Attack(attack) if attack.outcome == Outcome::Tackled => {
                (attack.side.other(), attack.challenger)
            }
            _ => return,
        };
        let end = script_of(moments).end();
        assert!((end.ball.at - end.player(side, shirt).at).length() < 1.0, "{event:?}");
    });
}

#[test]
fn nobody_jumps_between_events_or_leaves_the_ground() {
    after_every_event(|moments, _| {
        let script = script_of(moments);
        if moments.len() > 1 {
            assert_eq!(script.pose_at(0.0).players, script_of(&moments[..moments.len() - 1]).end().players);
        }
        for side in Side::BOTH {
            for at in script.cast[side].shirts().map(|shirt| script.end().player(side, shirt).at) {
                assert!(at.x.abs() <= HALF_LENGTH + 2.0 && at.y.abs() <= HALF_WIDTH + 2.0, "{at:?}");
            }
        }
    });
}
