//! What floats over the meadow: the premise, the palette, and the card of the selected animal.

use crate::viewer::{MeadowPage, Tool, Viewer};
use crate::{pages, story};
use egui::{Align2, Context, Rect, RichText, Ui};
use engine::World;
use engine::words::{capitalised, grouped};
use meadow::{MOST_ANIMALS, Meadow, Species};
use picture::sprite::Sprite;
use ui::session::Session;
use ui::stage::{self, Emblem};
use ui::theme;
use ui::widgets::{self, icon};
use worlds::meadow::picture::{HEDGE, backing};

/// That of the selected animal's card, and of the feed.
pub const WIDTH: f32 = 260.0;
/// With less height than this, the card would cover what is under it.
const LEAST_ROOM: f32 = 150.0;

/// One line on what is going on, or what to do next. `measuring` is what the origin and the radius have to say.
pub fn premise(ui: &Ui, view: Rect, session: &Session<Meadow>, viewer: &Viewer, measuring: Option<String>) {
    let (meadow, colours) = (session.world(), theme::colours());
    let name = viewer.animal(meadow).map(|animal| animal.name().chars().take(24).collect::<String>());
    let (text, colour) = match (viewer.tool, name, measuring) {
        (Some(tool), ..) => (format!("{}. Esc puts the tool down.", tool.deed()), colours.accent),
        (_, Some(name), _) if viewer.holding => {
            (format!("Click a place to move {name} there. Esc lets go."), colours.accent)
        }
        (.., Some(caption)) => (caption, colours.mark),
        _ if ui::focus::get(ui).is_some() => ("Click an animal to inspect it.".to_owned(), colours.text),
        (_, Some(name), _) => {
            (format!("Right-click to send {name} walking. The arrow keys nudge."), colours.text)
        }
        _ if meadow.is_full() => (
            format!("The meadow is full at {} animals, so births wait.", grouped(MOST_ANIMALS)),
            colours.danger,
        ),
        _ if meadow.animals().is_empty() => {
            ("Nobody is here. Take a tool, and click to add an animal.".to_owned(), colours.text)
        }
        _ if !meadow.settings().ecology => {
            ("Click an animal, then click a place to move it.".to_owned(), colours.text)
        }
        _ => ("Cats hunt snakes. Click one, then click a place to move it.".to_owned(), colours.text),
    };
    stage::premise(ui, view, &text, colour);
}

impl Tool {
    fn deed(self) -> String {
        match self {
            Self::Animal(species) => format!("Click to add a {species}"),
            Self::Hedge => "Click or drag to plant hedges".to_owned(),
            Self::Erase => "Click or drag to remove animals and hedges".to_owned(),
        }
    }
}

pub fn palette(ctx: &Context, view: Rect, graph_height: f32, viewer: &mut Viewer) {
    let ground = |species| theme::colour(backing(species));
    let animal = |species: Species| {
        let sprite = Sprite { sheet: species as usize, coat: 0, frame: 0 };
        (Tool::Animal(species), Emblem::Sprite(sprite, ground(species)), species.word())
    };
    let tools = [
        animal(Species::Cat),
        animal(Species::Snake),
        (Tool::Hedge, Emblem::Sprite(HEDGE, ground(Species::Snake)), "hedge"),
        (Tool::Erase, Emblem::Icon(icon::ERASER), "erase"),
    ];
    let tools = tools.map(|(value, emblem, name)| stage::Tool {
        value,
        emblem,
        name: capitalised(name),
        tip: format!("{} (B for the next tool)", value.deed()),
    });
    stage::palette(ctx, view, graph_height, &mut viewer.sprites, &tools, &mut viewer.tool);
    viewer.holding &= viewer.tool.is_none();
}

/// Says who is selected and what it is doing, at the top of `room`, unless the side panel does or there is no room.
pub fn selected(ctx: &Context, room: Rect, session: &Session<Meadow>, viewer: &mut Viewer) -> Option<Rect> {
    let is_wanted = !viewer.drawer.is_open && room.height() >= LEAST_ROOM;
    let animal = viewer.animal(session.world()).filter(|_| is_wanted)?;
    let shown = stage::card(
        ctx,
        "selected animal",
        (Align2::RIGHT_TOP, room.right_top()),
        theme::overlay().fill(theme::colours().panel),
        |ui| {
            ui.set_width(WIDTH - 22.0);
            ui.horizontal_top(|ui| {
                pages::portrait(ui, animal, session, viewer);
                ui.vertical(|ui| {
                    ui.add(egui::Label::new(RichText::new(animal.name()).font(theme::bold(15.0))).truncate());
                    ui.horizontal(|ui| {
                        if widgets::button(ui, "", "Details", "See and edit all about it").clicked() {
                            viewer.drawer.turn_to(MeadowPage::Inspect);
                        }
                        let tip = "Keep it in the middle of the view";
                        viewer.following ^=
                            widgets::toggle(ui, viewer.following, "", "Follow", tip).clicked();
                    });
                });
            });
            ui.vertical(|ui| {
                ui.set_min_height(36.0);
                ui.add(
                    egui::Label::new(
                        RichText::new(story::doing(animal, session.world())).font(theme::regular(12.5)),
                    )
                    .wrap(),
                );
            });
        },
    );
    Some(shown.0)
}
