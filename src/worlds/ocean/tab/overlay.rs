//! What floats over the ocean: the cell under the pointer, where the view is, and bad news.

use super::view::Sight;
use crate::worlds::ocean::picture::colour;
use egui::text::LayoutJob;
use egui::{Align2, Color32, Label, Painter, Pos2, Rect, StrokeKind, TextFormat, Ui, Vec2, vec2};
use engine::World;
use engine::predation::{PREDATOR, PREY};
use engine::run::{Run, Step};
use ocean::{Content, OLDEST, Occupant, Ocean, OceanSettings, Place};
use ui::theme;

const MARGIN: f32 = 16.0;
/// The longer side of the locator.
const LOCATOR_SIDE: f32 = 72.0;
/// The pointer is in the card's way when it is this near its corner.
const CARD_ROOM: Vec2 = vec2(240.0, 120.0);

/// Tells what is in a cell. The card keeps to a corner, where it hides nothing that is pointed at.
pub fn cell_card(ui: &mut Ui, sight: &Sight, ocean: &Ocean, place: Place) {
    let Some(occupant) = ocean.occupant(place) else { return };
    let (name, ink, facts) = describe(occupant, ocean.settings());
    let room = sight.room.shrink(MARGIN);
    let from_corner = (sight.rect_of(place).center() - room.left_bottom()).abs();
    let in_the_way = from_corner.x < CARD_ROOM.x && from_corner.y < CARD_ROOM.y;
    let corner = if in_the_way { Align2::LEFT_TOP } else { Align2::LEFT_BOTTOM };
    card(ui, corner, room, (name, ink), &format!("at {place}"), &facts);
}

/// A name, the colour to write it in, and what there is to say.
fn describe(occupant: Occupant, settings: &OceanSettings) -> (&'static str, Color32, Vec<String>) {
    let aged = |age: u8, breeds: u32| {
        format!("Age {age}{}, breeds at {breeds}", if age == OLDEST { " or more" } else { "" })
    };
    let [fish, shark] = [PREY, PREDATOR].map(ui::figures::line_colour);
    match occupant {
        Occupant::Water => ("Water", theme::colours().mark, vec![]),
        Occupant::Reef => ("Reef", theme::colours().text, vec![]),
        Occupant::Fish { age } => ("Fish", fish, vec![aged(age, settings.fish_breed)]),
        Occupant::TimerShark { age, hunger } => {
            let hungry = format!("Hunger {hunger}, starves at {}", settings.starve);
            ("Shark", shark, vec![aged(age, settings.shark_breed), hungry])
        }
        Occupant::EnergyShark { energy } => {
            ("Shark", shark, vec![format!("Energy {energy}, breeds at {}", settings.breed_energy)])
        }
    }
}

/// A small plan of the ocean with the part in sight marked, unless all of it is.
pub fn locator(painter: &Painter, sight: &Sight) {
    if sight.visible() == sight.ocean {
        return;
    }
    let size = (sight.ocean.size() * LOCATOR_SIDE / sight.ocean.size().max_elem()).max(Vec2::splat(6.0));
    let plan = Align2::RIGHT_BOTTOM.align_size_within_rect(size, sight.room.shrink(MARGIN + 4.0));
    painter.add(theme::overlay().fill(theme::colours().panel).inner_margin(5).corner_radius(6).paint(plan));
    painter.rect_filled(plan, 2, theme::colour(colour(Content::Water)));
    let on_plan = |point: Pos2| plan.lerp_inside(sight.ocean.clamp(point).to_vec2() / sight.ocean.size());
    let seen = sight.lens.rect_to_world(sight.room);
    let seen = Rect::from_min_max(on_plan(seen.min), on_plan(seen.max));
    let seen = Rect::from_center_size(seen.center(), seen.size().max(Vec2::splat(3.0)));
    painter.rect(
        seen,
        1,
        theme::colours().accent.gamma_multiply(0.25),
        (1.0, theme::colours().accent),
        StrokeKind::Middle,
    );
}

/// Says when a species that the run once had is gone, and what can be done about it.
pub fn extinction(ui: &mut Ui, sight: &Sight, run: &Run<Ocean>) {
    let highest =
        |species| run.branch().series.extremes(species, Step(0)..=run.step()).unwrap_or_default().high;
    // The series alone would miss a species that was culled before the first step.
    let (first, now) = (run.settings(), run.world().count().figures());
    let at_first = [first.fish, first.sharks].map(|amount| amount.of(first.cells()));
    let news = match [0, 1].map(|species| now[species] == 0 && highest(species).max(at_first[species]) > 0) {
        [false, false] => return,
        [true, false] => "The fish have died out.",
        [false, true] => "The sharks have died out.",
        [true, true] => "Fish and sharks have both died out.",
    };
    let advice = "Paint some in, rewind, or reset.";
    card(ui, Align2::CENTER_TOP, sight.room.shrink(MARGIN), (news, theme::colours().text), advice, &[]);
}

/// A title with an aside, and lines below, at one corner or side of `room`. It has no layer of
/// its own, because that would keep the pointer from the ocean beneath.
fn card(
    ui: &mut Ui,
    corner: Align2,
    room: Rect,
    (title, ink): (&str, Color32),
    aside: &str,
    lines: &[String],
) {
    let mut text = LayoutJob::default();
    text.append(title, 0.0, TextFormat::simple(theme::bold(13.5), ink));
    text.append(&format!("  {aside}"), 0.0, TextFormat::simple(theme::regular(13.5), theme::colours().muted));
    for line in lines {
        text.append(
            &format!("\n{line}"),
            0.0,
            TextFormat::simple(theme::regular(13.5), theme::colours().text),
        );
    }
    let (frame, text) = (theme::overlay().fill(theme::colours().panel), ui.painter().layout_job(text));
    let place = corner.align_size_within_rect(text.size(), room - frame.total_margin());
    ui.painter().add(frame.paint(place));
    ui.new_child(egui::UiBuilder::new().max_rect(place)).add(Label::new(text));
}
