//! The cup as an image: its bracket as it stands.

mod kit;
pub mod layout;

pub use kit::Kit;

use chart::escape;
use cup::Cup;
use layout::{BOX, Layout, TieBox};
use picture::BACKDROP;

/// A square of 64 units.
pub const TROPHY: &str = include_str!("../../../assets/cup/trophy.svg");

const MARGIN: f32 = 16.0;
const TITLE_HEIGHT: f32 = 50.0;
/// The most characters of a name that fit beside a score.
const LONGEST_LABEL: usize = 13;

pub fn to_svg(cup: &Cup) -> String {
    let layout = Layout::of(cup);
    let (width, height) = (layout.size[0] + 2.0 * MARGIN, layout.size[1] + TITLE_HEIGHT + MARGIN);
    let title = match cup.bracket().champion() {
        Some(champion) => format!("{} win the cup", shortened(&cup.team(champion).name, 30)),
        None => "The Wildgrid cup".to_owned(),
    };
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="12">"#
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, BACKDROP),
        text([MARGIN + 9.0, 28.0], r##"font-size="18" font-weight="bold" fill="#f7c945""##, &title),
        text(
            [width - MARGIN - 9.0, 28.0],
            r##"text-anchor="end" fill="#93a4ad""##,
            &format!("seed {}", cup.seed()),
        ),
        format!(r#"<g transform="translate({MARGIN} {TITLE_HEIGHT})">"#),
        TROPHY.replacen(
            "<svg ",
            &format!(
                r#"<svg x="{}" y="{}" width="64" height="64" "#,
                layout.trophy[0] - 32.0,
                layout.trophy[1] - 64.0
            ),
            1,
        ),
    ];
    parts.extend(
        layout.headings.iter().map(|(at, name)| text(*at, r##"text-anchor="middle" fill="#93a4ad""##, name)),
    );
    let link = |tie: &TieBox| {
        format!(r##"<polyline points="{}" fill="none" stroke="#41545e"/>"##, points(&tie.link))
    };
    parts.extend(layout.boxes.iter().map(link));
    parts.extend(layout.boxes.iter().map(|tie| tie_box(cup, tie)));
    parts.concat() + "</g></svg>"
}

fn tie_box(cup: &Cup, tie: &TieBox) -> String {
    let ([width, height], [x, y]) = (BOX, tie.centre);
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    let mut drawn =
        format!(r##"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="6" fill="#22313a"/>"##);
    for (slot, y) in tie.slots.iter().zip([y - 10.0, y + 10.0]) {
        let Some(team) = slot.team else { continue };
        for (corners, fill) in Kit::of(cup, team).shirt_shapes() {
            let corners: Vec<_> =
                corners.iter().map(|[dx, dy]| [left + 14.0 + 15.0 * dx, y + 15.0 * dy]).collect();
            drawn += &format!(
                r#"<polygon points="{}" fill="{}" stroke="gray" stroke-width="0.4"/>"#,
                points(&corners),
                fill
            );
        }
        let weight = if slot.won { "bold" } else { "normal" };
        let style =
            format!(r#"font-weight="{weight}" fill="{}""#, if slot.lost { "#93a4ad" } else { "#f0f4f2" });
        drawn += &text([left + 27.0, y], &style, &shortened(&cup.team(team).name, LONGEST_LABEL));
        drawn += &text([left + width - 7.0, y], &format!(r#"text-anchor="end" {style}"#), &slot.score);
    }
    drawn
}

fn text([x, y]: [f32; 2], style: &str, words: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" dominant-baseline="central" {style}>{}</text>"#, escape(words))
}

fn points(corners: &[[f32; 2]]) -> String {
    corners.iter().map(|[x, y]| format!("{x},{y} ")).collect()
}

fn shortened(name: &str, longest: usize) -> String {
    if name.chars().count() <= longest {
        name.to_owned()
    } else {
        name.chars().take(longest - 1).chain(['…']).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Scene;
    use cup::{Command, CupSettings, Team};
    use engine::{Seed, World};

    #[test]
    fn the_picture_follows_the_cup_and_a_name_stays_text() {
        let mut cup = Cup::new(&CupSettings { nations: 6, ..CupSettings::default() }, Seed(1)).unwrap();
        let with = Box::new(Team { name: "<b>&".to_owned(), ..cup.teams()[0].clone() });
        cup.apply(&Command::Edit { team: "Brazil".to_owned(), with }).unwrap();
        cup.apply(&Command::Begin).unwrap();
        let before = cup.portrait(400);
        while cup.can_step() {
            cup.step();
        }
        assert!(to_svg(&cup).contains(">&lt;b&gt;&amp;<"));
        assert_eq!(Layout::of(&cup).boxes.len(), 5);
        assert_eq!(before.width(), 400);
        assert_ne!(cup.portrait(400), before);
    }
}
