//! What surrounds play in both views: the crowd, the hoardings, the grass's colour and the weather.

use super::figure::SKINS;
use cup::{Conditions, Side, Weather};
use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use engine::{Generator, Rgb, Seed};
use ui::theme::{self, colour};
use worlds::cup::picture::Kit;

pub const CHALK: Color32 = Color32::from_rgb(226, 240, 226);

/// The two greens of the mown stripes.
pub fn grass(weather: Weather) -> [Color32; 2] {
    match weather {
        Weather::Clear | Weather::Wind => [Rgb(72, 148, 78), Rgb(64, 137, 71)],
        Weather::Rain => [Rgb(54, 124, 78), Rgb(47, 113, 71)],
        Weather::Heat => [Rgb(120, 152, 70), Rgb(110, 142, 64)],
        Weather::Snow => [Rgb(122, 164, 146), Rgb(112, 154, 137)],
    }
    .map(colour)
}

/// What the crowd is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Watching,
    /// A wave goes round the stand.
    Expectant,
    /// This side's fans jump.
    Cheering(Side),
    /// So does everybody.
    Jubilant,
}

/// The stand after `time` seconds, filled as the crowd is.
pub fn stand(
    painter: &Painter,
    rect: Rect,
    seat: f32,
    conditions: &Conditions,
    kits: [Kit; 2],
    (mood, time): (Mood, f32),
) {
    // Seats shrink with the stage, and on a stage with no room there would be no end to them.
    let seat = seat.max(5.0);
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(rect, Color32::from_rgb(27, 34, 48));
    let home_share = if conditions.neutral { 0.5 } else { 0.7 };
    let (rows, seats) = ((rect.height() / seat).ceil() as usize, (rect.width() / seat).ceil() as usize + 1);
    for row in (0..rows).rev() {
        let mut generator = Generator::new(Seed(row as u64));
        let floor = rect.bottom() - row as f32 * seat;
        // The back rows lie in the roof's shade.
        let shade = |fill: Color32| {
            fill.lerp_to_gamma(Color32::from_rgb(20, 26, 38), 0.22 + 0.5 * row as f32 / rows as f32)
        };
        mesh.add_colored_rect(
            Rect::from_x_y_ranges(rect.x_range(), floor - 0.3 * seat..=floor),
            shade(Color32::from_rgb(56, 68, 92)),
        );
        for place in 0..seats {
            let [taken, dress, face, phase] = [(); 4].map(|()| generator.unit() as f32);
            if f64::from(taken) > conditions.crowd.fullness() || place % 17 == 8 {
                continue;
            }
            let side = if (place as f32) < home_share * seats as f32 { Side::Home } else { Side::Away };
            let (fidget, jump) =
                (0.09 * (2.5 * time + 6.0 * phase).sin(), (9.0 * time + 6.0 * phase).sin().abs());
            let hop = match mood {
                Mood::Cheering(fans) if fans == side => jump,
                Mood::Jubilant => jump,
                Mood::Expectant => {
                    let crest = (place as f32 / seats as f32 - 0.22 * time + 0.02 * phase).rem_euclid(1.2);
                    fidget + 1.3 * (1.0 - (crest / 0.08 - 1.0).powi(2)).max(0.0)
                }
                Mood::Watching | Mood::Cheering(_) => fidget,
            };
            let base =
                pos2(rect.left() + (place as f32 + 0.5 * (row % 2) as f32) * seat, floor - 0.45 * seat * hop);
            let cloth = if dress < 0.6 {
                kits[side].shirt
            } else if dress < 0.8 {
                kits[side].trim
            } else {
                Rgb(110, 122, 140)
            };
            mesh.add_colored_rect(
                Rect::from_center_size(base - vec2(0.0, 0.28 * seat), vec2(0.76, 0.56) * seat),
                shade(colour(cloth)),
            );
            let skin = shade(SKINS[(face * SKINS.len() as f32) as usize % SKINS.len()]);
            for size in [vec2(0.46, 0.3), vec2(0.32, 0.46)] {
                mesh.add_colored_rect(
                    Rect::from_center_size(base - vec2(0.0, 0.76 * seat), size * seat),
                    skin,
                );
            }
        }
    }
    painter.add(mesh);
}

/// The ground from a player's height: the stand, the hoardings down to `horizon`, and the grass below it.
/// `height` is that of a goal standing near the horizon.
pub fn from_the_grass(
    painter: &Painter,
    rect: Rect,
    (horizon, height): (f32, f32),
    conditions: &Conditions,
    kits: [Kit; 2],
    crowd: (Mood, f32),
) {
    let boards = Rect::from_x_y_ranges(rect.x_range(), horizon - 0.17 * height..=horizon);
    stand(painter, rect.with_max_y(boards.top()), (0.075 * height).max(9.0), conditions, kits, crowd);
    hoardings(painter, boards, conditions);
    // Dimmed, so that the eye stays on the grass.
    painter.rect_filled(rect.with_max_y(horizon), 0.0, Color32::from_black_alpha(80));
    let edge = |band: usize| egui::lerp(horizon..=rect.bottom(), (band as f32 / 7.0).powf(1.6));
    for band in 0..7 {
        let strip = Rect::from_x_y_ranges(rect.x_range(), edge(band)..=edge(band + 1));
        painter.rect_filled(strip, 0.0, grass(conditions.weather)[band % 2]);
    }
}

pub fn hoardings(painter: &Painter, rect: Rect, conditions: &Conditions) {
    let count = (rect.width() / (9.0 * rect.height())).round().max(1.0) as usize | 1;
    let width = rect.width() / count as f32;
    for index in 0..count {
        let board =
            Rect::from_min_size(rect.min + vec2(index as f32 * width, 0.0), vec2(width, rect.height()));
        let (fill, ink, words) = match index % 2 {
            0 => (Rgb(22, 58, 66), Rgb(150, 208, 200), "WILDGRID CUP".to_owned()),
            _ => (Rgb(48, 42, 74), Rgb(196, 184, 228), conditions.venue.name().to_uppercase()),
        };
        painter.rect_filled(board, 0.0, colour(fill));
        let font = theme::bold((0.58 * rect.height()).round().max(6.0));
        painter.text(board.center(), Align2::CENTER_CENTER, words, font, colour(ink));
    }
}

/// Rain, snow or gusts over `rect`, as they are after `time` seconds of play.
pub fn weather(painter: &Painter, rect: Rect, weather: Weather, time: f32) {
    let (count, drift) = match weather {
        Weather::Rain => (110, vec2(-0.2, 1.3)),
        Weather::Snow => (110, vec2(0.02, 0.11)),
        Weather::Wind => (14, vec2(0.55, 0.02)),
        Weather::Clear | Weather::Heat => return,
    };
    for (at, size) in specks(rect, count, drift * time) {
        match weather {
            Weather::Snow => painter.circle_filled(at, 1.0 + 1.4 * size, theme::sheen(Color32::WHITE, 190)),
            Weather::Rain => painter.line_segment(
                [at, at + vec2(-2.5, 11.0)],
                Stroke::new(1.0, theme::sheen(Color32::WHITE, 50)),
            ),
            _ => painter.line_segment(
                [at, at + vec2(30.0 + 30.0 * size, 1.0)],
                Stroke::new(1.2, theme::sheen(Color32::WHITE, 30)),
            ),
        };
    }
}

pub fn confetti(painter: &Painter, rect: Rect, kit: Kit, time: f32) {
    for (index, (at, size)) in specks(rect, 90, vec2(0.01, 0.2) * time).enumerate() {
        let tumble = Vec2::angled(index as f32 + 5.0 * time * size) * 3.5;
        let fill = colour([kit.shirt, kit.trim, Rgb(247, 201, 69)][index % 3]);
        painter.add(Shape::line_segment([at - tumble, at + tumble], Stroke::new(3.5, fill)));
    }
}

/// Places that have drifted through `rect` and wrapped round, each with a size from 0 to 1.
fn specks(rect: Rect, count: usize, drift: Vec2) -> impl Iterator<Item = (Pos2, f32)> {
    let mut generator = Generator::new(Seed(7));
    (0..count).map(move |_| {
        let [x, y, size] = [(); 3].map(|()| generator.unit() as f32);
        let at = vec2(x, y) + drift * (0.7 + 0.6 * size);
        (rect.lerp_inside(vec2(at.x.rem_euclid(1.0), at.y.rem_euclid(1.0))), size)
    })
}
