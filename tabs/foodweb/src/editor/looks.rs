//! Choosing by picture: a new species, and the look and colour of one that there is.

use crate::art;
use crate::viewer::{Part, TabContext};
use egui::{Popup, Sense, Ui, Vec2};
use engine::settings::{AUTO, Field, Settings, Value};
use engine::{Rgb, World};
use foodweb::{Appearance, FoodWeb, Look, MOST_SPECIES, SpeciesId, Template, WebCommand};
use ui::theme;
use ui::widgets::{self, FIELD_WIDTH, icon};

/// Seven pictures to a row.
const MENU_WIDTH: f32 = 7.0 * 39.0;
const TEMPLATES: [(Template, &str, &str); 3] = [
    (Template::Plant, "Plants", "a plant that regrows"),
    (Template::Grazer, "Grazers", "an animal that eats the first plant"),
    (Template::Hunter, "Hunters", "an animal that eats the first animal"),
];

fn template_of(look: Look) -> Template {
    match look {
        _ if look.is_plant() => Template::Plant,
        _ if look < Look::Wolf => Template::Grazer,
        _ => Template::Hunter,
    }
}

/// What a species with this look is called at first.
fn plural(look: Look) -> String {
    match look {
        Look::Grass | Look::Algae | Look::Sheep | Look::Deer | Look::Fish => look.to_string(),
        Look::Mouse => "mice".to_owned(),
        Look::Wolf => "wolves".to_owned(),
        Look::Fox => "foxes".to_owned(),
        _ => format!("{look}s"),
    }
}

/// Rows of buttons in a menu, which closes when `add` says that one was chosen.
fn grid(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> bool) {
    ui.set_width(MENU_WIDTH);
    ui.spacing_mut().item_spacing = Vec2::splat(3.0);
    if ui.horizontal_wrapped(add).inner {
        ui.close();
    }
}

/// The button that adds a species, from a template and with a name to suit its picture.
pub fn add_menu(ui: &mut Ui, context: &mut TabContext) {
    let has_room = context.session.world().settings().cast().count() < MOST_SPECIES;
    let tip = match has_room {
        true => "Bring a new plant or animal into the world, now".to_owned(),
        false => format!("A web has at most {MOST_SPECIES} plants and animals"),
    };
    let button = widgets::when(ui, has_room, |ui| widgets::button(ui, icon::PLUS, "Add a species", &tip));
    Popup::menu(&button).show(|ui| {
        for (template, title, what) in TEMPLATES {
            widgets::section(ui, title);
            grid(ui, |ui| {
                let looks = Look::ALL.iter().copied().filter(|&look| template_of(look) == template);
                let chosen = looks.filter(|&look| {
                    let (own, name) =
                        (Appearance { look, colour: look.colour() }, format!("Add {}", plural(look)));
                    context.viewer.art.button(ui, own, false, [&name, &format!("{name}: {what}")]).clicked()
                });
                let Some(look) = chosen.last() else { return false };
                add_species(ui, look, context);
                true
            });
        }
    });
}

/// Adds a species that looks so. It becomes the food of any animal that had none and could eat it.
fn add_species(ctx: &egui::Context, look: Look, context: &mut TabContext) {
    let before = context.session.run().snapshot();
    let (web, template) = (before.settings(), template_of(look));
    let name = web.free_name(&plural(look));
    // Its energy follows from its meals, so with nothing to eat yet it would starve before it was given a food.
    let is_unfed = !web.cast().any(|(_, food)| template.eats(food)) && !context.session.is_at_start();
    let energy = template
        .usual_meal()
        .filter(|_| is_unfed)
        .map(|meal| ("start_energy".to_owned(), Value::Real(2.0 * meal)));
    if !context
        .apply(ctx, WebCommand::AddSpecies { name: name.clone(), template, settings: Vec::from_iter(energy) })
    {
        return;
    }
    let now = context.session.run().snapshot();
    let Ok(id) = now.settings().find(&name) else { return };
    context.viewer.chosen = Some(Part::Species(id));
    for (eater, species) in web.cast().filter(|(_, own)| own.links.is_empty() && template != Template::Hunter)
    {
        if template_of(web.appearance(eater).look).eats(&now.settings()[id]) {
            let link = WebCommand::Link { food: name.clone(), eater: species.name.clone() };
            context.services.report(context.session.edit(link, true));
        }
    }
}

/// A species' emblem, as a button that offers the other looks.
pub fn look_menu(ui: &mut Ui, web: &FoodWeb, id: SpeciesId, context: &mut TabContext) {
    let (species, own) = (&web.settings()[id], web.settings().appearance(id));
    let button = context.viewer.art.button(ui, own, false, ["Picture", "Choose another picture"]);
    Popup::menu(&button).show(|ui| {
        grid(ui, |ui| {
            let looks = Look::ALL.iter().copied().filter(|look| look.is_plant() == species.is_plant());
            let chosen = looks.filter(|&look| {
                let name = format!("Look like {}", plural(look));
                context
                    .viewer
                    .art
                    .button(ui, Appearance { look, ..own }, look == own.look, [&name, &name])
                    .clicked()
            });
            let key = format!("{}.look", species.name);
            chosen.last().is_some_and(|look| context.apply(ui, FoodWeb::tune(&key, look.to_value())))
        });
    });
}

/// The row of a species' colour: a swatch that offers others, and a field for any.
pub fn colour_row(ui: &mut Ui, web: &FoodWeb, id: SpeciesId, context: &mut TabContext) {
    let Ok(setting) = web.settings().setting(&format!("{}.colour", web.settings()[id].name)) else { return };
    context.session.edit_setting(ui, &setting, |ui, value, entry, tip| {
        let (own, mut chosen) = (web.settings().appearance(id).colour, None);
        let size = egui::vec2(
            ui.available_width() - FIELD_WIDTH - ui.spacing().item_spacing.x,
            theme::CONTROL_HEIGHT,
        );
        Popup::menu(&swatch(ui, own, size, "Choose a colour")).show(|ui| {
            grid(ui, |ui| {
                for colour in Look::ALL.iter().map(|look| look.colour()) {
                    if swatch(ui, colour, Vec2::splat(36.0), &format!("Colour {colour}")).clicked() {
                        chosen = Some(colour.to_value());
                    }
                }
                if widgets::button(ui, "", "Automatic", "The colour that goes with its picture").clicked() {
                    chosen = Some(Value::Choice(AUTO.to_owned()));
                }
                chosen.is_some()
            });
        });
        let typed = entry.show_setting(ui, &setting, value, tip);
        typed.or(chosen.map(Ok))
    });
}

fn swatch(ui: &mut Ui, colour: Rgb, size: Vec2, name: &str) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size.max(Vec2::splat(20.0)), Sense::click());
    art::tile(ui, &response, false);
    ui.painter().rect_filled(rect.shrink(5.0), 4, theme::colour(colour));
    widgets::named(response, name, name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::Seed;

    #[test]
    fn a_species_that_is_added_by_its_picture_gets_that_picture() {
        for &look in Look::ALL {
            let mut web = FoodWeb::new(&Default::default(), Seed(1)).unwrap();
            let (name, template) = (web.settings().free_name(&plural(look)), template_of(look));
            web.apply(&WebCommand::AddSpecies { name: name.clone(), template, settings: Vec::new() })
                .unwrap();
            assert_eq!(web.settings().appearance(web.settings().find(&name).unwrap()).look, look);
        }
    }
}
