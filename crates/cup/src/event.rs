//! What can happen in a match. One step of the cup is one event, and a save holds them all.

use super::{Conditions, Group, Shirt};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Index, IndexMut};

/// One of the two teams of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Home,
    Away,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Home, Self::Away];

    pub fn other(self) -> Self {
        if self == Self::Home { Self::Away } else { Self::Home }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

engine::choice! {
    /// A third of the goal, always as the kicker sees it.
    pub enum Direction {
        Left = "left",
        Centre = "centre",
        Right = "right",
    }
}

/// A part of a match, in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    FirstHalf,
    SecondHalf,
    FirstExtra,
    SecondExtra,
    Shootout,
}

impl Period {
    /// The minutes of the match at which it starts and ends.
    pub fn minutes(self) -> (u32, u32) {
        [(0, 45), (45, 90), (90, 105), (105, 120), (120, 120)][self as usize]
    }

    pub fn next(self) -> Self {
        [Self::SecondHalf, Self::FirstExtra, Self::SecondExtra, Self::Shootout, Self::Shootout][self as usize]
    }
}

/// The time in a match. It shows as the minute in play, such as 12' or 45+2'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub period: Period,
    /// Since the period began.
    pub seconds: u32,
}

impl Clock {
    pub fn is_up(self) -> bool {
        let (start, end) = self.period.minutes();
        self.seconds >= (end - start) * 60
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, end) = self.period.minutes();
        let minute = start + self.seconds.div_ceil(60);
        f.pad(&if minute > end { format!("{end}+{}'", minute - end) } else { format!("{minute}'") })
    }
}

/// What one step of the cup brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The next match is announced. With `swapped`, the lower team of the bracket is at home.
    LineUps {
        conditions: Conditions,
        swapped: bool,
        kick_off: Side,
    },
    KickOff(Side),
    Attack(Attack),
    Foul(Foul),
    Shot(Shot),
    /// From the spot, in play or in a shoot-out.
    Penalty(Kick),
    /// A period ends with more to come, and `restart` has the first kick of the next.
    Break {
        ended: Period,
        restart: Side,
    },
    End(Verdict),
}

impl Event {
    /// Who scored with this event, unless it is a kick of a shoot-out.
    pub fn scorer(&self) -> Option<(Side, Shirt)> {
        match *self {
            Self::Shot(Shot { side, shooter, finish: Finish::Goal, .. }) => Some((side, shooter)),
            Self::Penalty(Kick { side, taker, finish: Finish::Goal, in_shootout: false, .. }) => {
                Some((side, taker))
            }
            _ => None,
        }
    }
}

/// How a side goes forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AttackKind {
    Passing,
    Counter,
    LongShot,
    Cross,
}

impl AttackKind {
    pub const ALL: [Self; 4] = [Self::Passing, Self::Counter, Self::LongShot, Self::Cross];
}

/// Some players go forward, and some go to meet them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub side: Side,
    pub kind: AttackKind,
    /// Whether this cross is a corner kick.
    pub corner: bool,
    pub attackers: Group,
    pub defenders: Group,
    /// Who has the ball at the end, and who passed it there.
    pub leader: Shirt,
    pub passer: Option<Shirt>,
    /// The opponent who goes for the leader.
    pub challenger: Shirt,
    pub seconds: u16,
    pub outcome: Outcome,
}

/// How an attack ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Tackled,
    /// A shot follows.
    Through,
    Fouled(Spot),
}

/// Where a foul was, which decides what is given for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spot {
    /// A free kick, from which play goes on.
    Midfield,
    /// A free kick at goal.
    InRange,
    /// A penalty.
    Area,
}

/// What the referee may show for a foul.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Card {
    Yellow,
    SecondYellow,
    Red,
}

impl Card {
    pub fn is_yellow(self) -> bool {
        self != Self::Red
    }

    pub fn sends_off(self) -> bool {
        self != Self::Yellow
    }

    pub fn name(self) -> &'static str {
        ["yellow", "second yellow", "red"][self as usize]
    }
}

/// The referee's ruling on a foul by `side`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Foul {
    pub side: Side,
    pub offender: Shirt,
    pub victim: Shirt,
    pub spot: Spot,
    pub card: Option<Card>,
    /// Whether it raises the injury of the victim's team.
    pub knock: bool,
}

/// A try at goal, other than a penalty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub side: Side,
    /// The attack that made it; none for a free kick.
    pub from: Option<AttackKind>,
    pub shooter: Shirt,
    pub assist: Option<Shirt>,
    pub aim: Direction,
    pub finish: Finish,
}

/// How a shot or a penalty ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    Goal,
    Saved,
    /// Saved, but out for a corner.
    Parried,
    Woodwork,
    Wide,
}

impl Finish {
    pub fn is_save(self) -> bool {
        matches!(self, Self::Saved | Self::Parried)
    }
}

/// A penalty as it was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kick {
    pub side: Side,
    pub taker: Shirt,
    pub aim: Direction,
    pub dive: Direction,
    pub finish: Finish,
    pub in_shootout: bool,
}

/// Who won a match, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub winner: Side,
    pub by: Decider,
}

/// What settled a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    NormalTime,
    ExtraTime,
    Shootout,
    /// The loser was left with fewer than two players.
    Forfeit,
}
