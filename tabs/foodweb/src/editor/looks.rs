//! Choosing by picture: a new species, and the look of one that there is.

use crate::parts::grid;
use crate::viewer::{Page, Paint, Part, TabContext};
use egui::{Popup, Ui};
use engine::World;
use engine::settings::{Field, Value};
use foodweb::{Appearance, FoodWeb, Look, MOST_SPECIES, SpeciesId, Template, WebCommand};
use ui::widgets::{self, icon};
use worlds::foodweb::picture::is_water;

/// The parts of the menu: a template, and whether it is alive.
const SECTIONS: [(Template, bool, &str, &str); 4] = [
    (Template::Plant, true, "Plants", "a plant that regrows"),
    (Template::Grazer, true, "Grazers", "an animal that eats the first plant"),
    (Template::Hunter, true, "Hunters", "an animal that eats the first animal"),
    (Template::Plant, false, "Not alive", "something for a rule to make, or to paint"),
];
/// The height that the window keeps besides the menu's pictures, which scroll if they need more.
const MENU_MARGINS: f32 = 110.0;
/// A species of the water starts with one animal on so many of its cells.
const WATER_FOR_ONE: [(Template, u32); 2] = [(Template::Grazer, 8), (Template::Hunter, 40)];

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
        Look::Grass | Look::Clover | Look::Wheat | Look::Lichen => look.to_string(),
        Look::Algae | Look::Kelp | Look::Wrack | Look::Plankton => look.to_string(),
        Look::Sheep | Look::Deer | Look::Lynx | Look::Squid => look.to_string(),
        Look::Fish | Look::Starfish | Look::Jellyfish => look.to_string(),
        _ if !look.is_living() => look.to_string(),
        Look::Plant => "herbs".to_owned(),
        Look::Animal => "creatures".to_owned(),
        Look::Leaf => "leaves".to_owned(),
        Look::Cactus => "cacti".to_owned(),
        Look::Person => "people".to_owned(),
        Look::Mouse => "mice".to_owned(),
        Look::Dormouse => "dormice".to_owned(),
        Look::Wolf => "wolves".to_owned(),
        Look::Fox | Look::Bush => format!("{look}es"),
        Look::Daisy | Look::Poppy | Look::Fly | Look::Butterfly => {
            format!("{}ies", look.word().trim_end_matches('y'))
        }
        _ => format!("{look}s"),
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
        let height = ui.content_rect().height() - MENU_MARGINS;
        let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        widgets::scrolled(ui, "new species", area, |area, ui| {
            area.show(ui, |ui| {
                for (template, is_living, title, what) in SECTIONS {
                    widgets::section(ui, title);
                    grid(ui, |ui| {
                        let looks = Look::ALL
                            .iter()
                            .copied()
                            .filter(|&look| template_of(look) == template && look.is_living() == is_living);
                        let chosen = looks.filter(|&look| {
                            let (own, name) =
                                (Appearance { look, colour: look.colour() }, format!("Add {}", plural(look)));
                            context
                                .viewer
                                .art
                                .button(ui, own, false, [&name, &format!("{name}: {what}")])
                                .clicked()
                        });
                        let Some(look) = chosen.last() else { return false };
                        add_species(ui, look, context);
                        true
                    });
                }
            })
        });
        if !context.session.is_in_a_lesson() {
            ui.separator();
            ui.horizontal_wrapped(|ui| new_webs(ui, context));
        }
    });
}

/// The buttons that lead to a web of one's own.
pub fn new_webs(ui: &mut Ui, context: &mut TabContext) {
    if widgets::button(
        ui,
        icon::FILE,
        "Empty world",
        "Start again with nothing in it. Undo brings this one back.",
    )
    .clicked()
    {
        let outcome = context.session.restart(foodweb::WebSettings::empty(), context.session.next_seed());
        context.services.report(outcome);
        context.viewer.drawer.turn_to(Page::Web);
    }
    if widgets::button(ui, icon::TABLE, "From a table…", "Open a list of who eats whom, or a diet matrix")
        .clicked()
    {
        context.services.ask_to_open(crate::diets::PURPOSE, "Open a table of who eats whom", tables::ENDINGS);
    }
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
    let Some(mut settings) = home(&before, look) else {
        context.viewer.paint =
            web.grounds.iter().position(|ground| is_water(&ground.name)).map(Paint::OwnGround);
        return context.services.remark(format!("The {name} need water. Paint some first."));
    };
    let suited = template
        .suited_to(web)
        .into_iter()
        .filter(|(key, _)| look.is_living() && settings.iter().all(|(own, _)| own != key));
    settings.extend(suited.collect::<Vec<_>>());
    settings.extend(
        energy.into_iter().chain((!look.is_living()).then(|| ("living".to_owned(), Value::Flag(false)))),
    );
    if !context.apply(ctx, WebCommand::AddSpecies { name: name.clone(), template, settings }) {
        return;
    }
    let now = context.session.run().snapshot();
    let Ok(id) = now.settings().find(&name) else { return };
    context.viewer.chosen = Some(Part::Species(id));
    for (eater, species) in web
        .cast()
        .filter(|(_, own)| own.links.is_empty() && template != Template::Hunter && web.rules.is_empty())
    {
        if template_of(web.appearance(eater).look).eats(&now.settings()[id]) {
            let link = WebCommand::Link { food: name.clone(), eater: species.name.clone() };
            context.services.report(context.session.edit(link, true));
        }
    }
}

/// In a web with water, the settings that keep a new species to the land or to the water, with a food from there.
/// None if it belongs in water and there is none to stand on.
fn home(world: &FoodWeb, look: Look) -> Option<Vec<(String, Value)>> {
    let (web, template) = (world.settings(), template_of(look));
    if !web.grounds.iter().any(|ground| is_water(&ground.name)) {
        return Some(Vec::new());
    }
    let swims = look.is_aquatic();
    let (terrains, names): (Vec<_>, Vec<_>) = web
        .open_grounds()
        .filter(|(_, name)| is_water(name) == swims)
        .map(|(own, name)| (own, name.to_owned()))
        .unzip();
    let is_near = |food: &foodweb::Species| {
        food.lives_on().is_empty() || food.lives_on().iter().any(|own| names.contains(own))
    };
    let food = web.cast().find(|(_, food)| template.eats(food) && is_near(food));
    let mut settings =
        Vec::from_iter(food.map(|(_, food)| ("eats".to_owned(), Value::Names(vec![food.name.clone()]))));
    if let Some((_, room)) = WATER_FOR_ONE.into_iter().find(|(own, _)| swims && *own == template) {
        let cells = Some(terrains.into_iter().map(|own| world.cells_of(own)).sum::<u32>())
            .filter(|&cells| cells > 0)?;
        settings.push(("count".to_owned(), Value::Whole((cells / room).max(2))));
        // New water is bare for a few steps.
        settings.push(("start_energy".to_owned(), Value::Real(40.0)));
    }
    settings.push(("lives_on".to_owned(), Value::Names(names)));
    Some(settings)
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
