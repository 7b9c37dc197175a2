//! The page of the animal that was picked.

use crate::viewer::{Page, Part, TabContext};
use egui::{RichText, Sense, Ui, Vec2};
use engine::World;
use engine::number::rounded;
use engine::series::{Column, figure};
use engine::words::{capitalised, counted};
use foodweb::{Appearance, Figure, FoodWeb, Individual, Terrain, Trait, WebCommand};
use ui::theme;
use ui::widgets::{self, icon};
use worlds::foodweb::picture::{coat, soil};

pub fn page(ui: &mut Ui, context: &mut TabContext) {
    let web = context.session.run().snapshot();
    let Some((animal, is_alive)) =
        context.viewer.picked.as_ref().map(|picked| (picked.animal, picked.is_alive))
    else {
        return;
    };
    let Some(species) = web.settings().species(animal.species) else { return };
    ui.horizontal_top(|ui| {
        let (tile, _) = ui.allocate_exact_size(Vec2::splat(64.0), Sense::hover());
        ui.painter().rect_filled(tile, 10, theme::colour(soil(web.settings())));
        let (own, mut painter) = (web.settings().appearance(animal.species), ui.painter().clone());
        painter.multiply_opacity(if is_alive { 1.0 } else { 0.35 });
        let own = Appearance { colour: coat(own.colour, animal.value(Trait::Shade)), ..own };
        context.viewer.art.draw(&painter, own, tile.shrink(5.0));
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - 28.0);
            ui.add(
                egui::Label::new(
                    RichText::new(format!("One of the {}", species.name)).font(theme::bold(16.0)),
                )
                .truncate(),
            );
            widgets::note(
                ui,
                if is_alive {
                    whereabouts(&web, &animal)
                } else {
                    "It is not alive at this step.".to_owned()
                },
            );
        });
        if widgets::quiet_button(ui, false, icon::X, "Let go", "Stop inspecting it (Esc)").clicked() {
            context.viewer.let_go();
            ui.request_repaint();
        }
    });
    ui.horizontal(|ui| widgets::when(ui, is_alive, |ui| deeds(ui, &animal, context)));
    widgets::section(ui, if is_alive { "Now" } else { "When it was last seen" });
    fact(ui, "Energy", rounded(animal.energy().into(), 1), "");
    fact(ui, "Age", counted(animal.age(), "step"), "");
    widgets::section(ui, "Inherited");
    for which in Trait::ALL {
        let column =
            web.settings().column(animal.species, Figure::Mean(which)).filter(|_| species.varies(which));
        let mean = column.and_then(|column| Column::mean_of(figure(web.figures().as_ref(), column)));
        let aside = mean.map(|mean| format!("mean {}", rounded(mean, 2))).unwrap_or_default();
        fact(ui, &capitalised(which.word()), rounded(animal.value(which), 2), &aside);
    }
    ui.add_space(4.0);
    if widgets::button(ui, icon::GRAPH, "Edit the species", "Change the settings of all its kind").clicked() {
        context.viewer.chosen = Some(Part::Species(animal.species));
        context.viewer.drawer.turn_to(Page::Web);
        ui.request_repaint();
    }
}

fn whereabouts(web: &FoodWeb, animal: &Individual) -> String {
    let [x, y] = animal.cell();
    let is_safe = web.cell([x, y]).is_some_and(|cell| cell.terrain == Terrain::Refuge);
    let (safe, resting) =
        (if is_safe { ", in a refuge" } else { "" }, if animal.rest_left() > 0 { ", resting" } else { "" });
    format!("Animal {}, on cell {x},{y}{safe}{resting}", animal.id())
}

fn deeds(ui: &mut Ui, animal: &Individual, context: &mut TabContext) {
    let Some(picked) = &mut context.viewer.picked else { return };
    if widgets::toggle(ui, picked.is_followed, icon::CROSSHAIR, "Follow", "Keep it in the middle of the view")
        .clicked()
    {
        (picked.is_followed, picked.was_looked_at) = (!picked.is_followed, false);
    }
    let tip = "Then click a place for it. You can also drag it, or nudge it with the arrow keys.";
    if widgets::toggle(ui, picked.is_held, icon::HAND_GRABBING, "Move", tip).clicked() {
        (picked.is_held, picked.is_followed, context.viewer.paint) = (!picked.is_held, false, None);
    }
    if widgets::button(ui, icon::TRASH, "Remove", "Take this one out of the world (Delete)").clicked() {
        context.apply(ui, WebCommand::Remove { animal: animal.id(), or_any: context.or_any(animal) });
    }
}

fn fact(ui: &mut Ui, name: &str, value: String, aside: &str) {
    ui.horizontal(|ui| {
        widgets::row_label(ui, name, name);
        ui.label(RichText::new(value).font(theme::bold(13.5)));
        widgets::from_right(ui, |ui| widgets::muted(ui, aside));
    });
}
