//! Where the bracket's boxes go and what they say, for the picture and the window alike.
//! The two halves of the draw close in on the final from left and right.

use cup::{Cup, Decider, Side, TeamId, Tie, TieId};

pub const BOX: [f32; 2] = [146.0, 44.0];
const GAP: [f32; 2] = [18.0, 8.0];
const HEADING: f32 = 26.0;
/// Room for the trophy over the final, however small the cup.
const LEAST_HEIGHT: f32 = 230.0;

/// One team's half of a box.
pub struct Slot {
    pub team: Option<TeamId>,
    /// The goals, and those of a shoot-out in brackets.
    pub score: String,
    pub won: bool,
    pub lost: bool,
}

/// The box of one tie.
pub struct TieBox {
    pub id: TieId,
    pub centre: [f32; 2],
    pub slots: [Slot; 2],
    /// The corners of the line to the next round's box.
    pub link: Vec<[f32; 2]>,
}

/// The whole bracket, from its top left corner.
pub struct Layout {
    pub size: [f32; 2],
    pub headings: Vec<([f32; 2], String)>,
    /// Byes have no box. The final is last.
    pub boxes: Vec<TieBox>,
    /// The middle of the trophy's foot.
    pub trophy: [f32; 2],
}

impl Layout {
    pub fn of(cup: &Cup) -> Self {
        let (ties, rounds) = (cup.bracket().ties(), cup.bracket().rounds().collect::<Vec<_>>());
        let columns = 2 * rounds.len() - 1;
        let height = ((rounds[0].len() / 2) as f32 * (BOX[1] + GAP[1])).max(LEAST_HEIGHT);
        let centre = |round: usize, place: usize| {
            let per_side = (rounds[round].len() / 2).max(1);
            let column = if place < per_side { round } else { columns - 1 - round };
            let down = ((place % per_side) as f32 + 0.5) / per_side as f32;
            [(column as f32 + 0.5) * (BOX[0] + GAP[0]), HEADING + height * down]
        };
        let (mut headings, mut boxes) = (Vec::new(), Vec::new());
        for (round, indices) in rounds.iter().enumerate() {
            for (place, index) in indices.clone().enumerate() {
                let [x, y] = centre(round, place);
                if place % (indices.len() / 2).max(1) == 0 {
                    headings.push(([x, HEADING / 2.0], ties[index].round.to_string()));
                }
                let link =
                    (round + 1 < rounds.len()).then(|| centre(round + 1, place / 2)).map(|[to_x, to_y]| {
                        vec![[x, y], [(x + to_x) / 2.0, y], [(x + to_x) / 2.0, to_y], [to_x, to_y]]
                    });
                if !ties[index].bye {
                    let slots = ties[index].teams.map(|team| slot(&ties[index], team));
                    boxes.push(TieBox {
                        id: TieId(index),
                        centre: [x, y],
                        slots,
                        link: link.unwrap_or_default(),
                    });
                }
            }
        }
        let size = [columns as f32 * (BOX[0] + GAP[0]), HEADING + height];
        Self { size, headings, boxes, trophy: [size[0] / 2.0, HEADING + (height - BOX[1]) / 2.0 - 10.0] }
    }
}

fn slot(tie: &Tie, team: Option<TeamId>) -> Slot {
    let Some((game, side)) = tie.game.and_then(|game| Some((game, game.side_of(team?)?))) else {
        return Slot { team, score: String::new(), won: false, lost: false };
    };
    let won_by = |side: Side| game.verdict.filter(|verdict| verdict.winner == side).map(|verdict| verdict.by);
    let score = match game.shootout {
        _ if won_by(side.other()) == Some(Decider::Forfeit) => format!("{} (f)", game.goals[side]),
        Some(shootout) => format!("{} ({})", game.goals[side], shootout.scored[side]),
        None => game.goals[side].to_string(),
    };
    Slot { team, score, won: won_by(side).is_some(), lost: won_by(side.other()).is_some() }
}
