//! What floats over the ocean: the cell under the pointer, and bad news.

use egui::text::LayoutJob;
use egui::{Align2, Color32, Label, Rect, TextFormat, Ui, Vec2, vec2};
use engine::World;
use engine::predation::{PREDATOR, PREY};
use engine::words::grouped;
use ocean::{OLDEST, Occupant, Ocean, OceanSettings, Place};
use ui::cells::Viewport;
use ui::session::Session;
use ui::stage::{Banner, Loss};
use ui::theme;

const MARGIN: f32 = 16.0;
/// The pointer is in the card's way when it is this near its corner.
const CARD_ROOM: Vec2 = vec2(240.0, 120.0);

/// Tells what is in a cell. The card keeps to a corner, where it hides nothing that is pointed at.
pub fn cell_card(ui: &mut Ui, viewport: &Viewport, ocean: &Ocean, place: Place) {
    let Some(occupant) = ocean.occupant(place) else { return };
    let (name, ink, facts) = describe(occupant, ocean.settings());
    let room = viewport.room.shrink(MARGIN);
    let from_corner = (viewport.rect_of([place.x, place.y]).center() - room.left_bottom()).abs();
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

/// Tells of the species that died out last, if one has.
pub fn losses(ui: &Ui, room: Rect, banner: &mut Banner, session: &mut Session<Ocean>) {
    let (run, first) = (session.run(), session.run().settings());
    let at_first = [first.fish, first.sharks].map(|amount| amount.of(first.cells()) > 0);
    let losses = [0, 1].map(|species| Loss::of(run, species, at_first[species]));
    let who = match losses {
        [Some(_), Some(_)] => "Fish and sharks have both",
        [Some(_), None] => "The fish have",
        _ => "The sharks have",
    };
    let Some(loss) = losses.into_iter().flatten().max_by_key(|loss| loss.step) else { return };
    let advice = format!(
        "The last went at step {}. Go back and change something, or paint some in.",
        grouped(loss.step.0)
    );
    banner.show(ui, room, session, (loss, [&format!("{who} died out."), &advice]), |_, _| ());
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
