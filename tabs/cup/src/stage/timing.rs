//! How long each event takes to act out, and when its outcome becomes known.

use cup::{Card, Decider, Event, Finish, Moment, Period, Spot};

/// Seconds at ordinary speed.
pub fn seconds(event: &Event) -> f32 {
    match event {
        Event::LineUps { .. } => 8.0,
        Event::KickOff(_) => 1.2,
        Event::Attack(_) => 2.3,
        Event::Foul(foul) if foul.card.is_some() || foul.spot == Spot::Area => 2.2,
        Event::Foul(_) => 0.9,
        Event::Shot(shot) if shot.finish == Finish::Goal => 3.4,
        Event::Shot(shot) if shot.from.is_none() => 2.0,
        Event::Shot(_) => 1.3,
        Event::Penalty(_) => 2.8,
        Event::Break { .. } => 2.4,
        Event::End(_) => 4.5,
    }
}

/// The share of that time after which the score and the commentary may tell of it.
pub fn climax(event: &Event) -> f32 {
    match event {
        Event::LineUps { .. } | Event::KickOff(_) | Event::Break { .. } | Event::End(_) => 0.0,
        Event::Attack(_) => 0.82,
        Event::Foul(_) => 0.25,
        Event::Shot(shot) => (if shot.from.is_none() { 1.2 } else { 0.42 }) / seconds(event),
        Event::Penalty(_) => 0.46,
    }
}

/// The words that flash up at the climax.
pub fn headline(event: &Event) -> Option<&'static str> {
    Some(match *event {
        Event::Shot(shot) if shot.finish == Finish::Goal => "GOAL!",
        Event::Penalty(kick) => match kick.finish {
            Finish::Goal => "GOAL!",
            Finish::Saved | Finish::Parried => "SAVED!",
            Finish::Woodwork | Finish::Wide => "MISSED!",
        },
        Event::Foul(foul) if foul.spot == Spot::Area => "PENALTY!",
        Event::Foul(foul) if foul.card.is_some_and(Card::sends_off) => "RED CARD",
        Event::Break { ended: Period::SecondHalf, .. } => "EXTRA TIME",
        Event::Break { ended: Period::SecondExtra, .. } => "PENALTIES",
        Event::Break { .. } => "HALF TIME",
        Event::End(verdict) if verdict.by == Decider::Forfeit => "FORFEIT",
        Event::End(_) => "FULL TIME",
        _ => return None,
    })
}

/// Seconds of acting since the match began, so that rain and legs move only while play does.
pub fn elapsed(moments: &[Moment], progress: f32) -> f32 {
    let all: f32 = moments.iter().map(|moment| seconds(&moment.event)).sum();
    all - moments.last().map_or(0.0, |last| (1.0 - progress) * seconds(&last.event))
}

/// Whether the ball ends in the net.
pub fn is_goal(event: &Event) -> bool {
    match *event {
        Event::Shot(shot) => shot.finish == Finish::Goal,
        Event::Penalty(kick) => kick.finish == Finish::Goal,
        _ => false,
    }
}
