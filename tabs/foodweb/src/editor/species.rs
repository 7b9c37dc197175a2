//! The form of one species: its name, its food, and its numbers with the common ones first.

use super::{link, looks};
use crate::genes::NewGene;
use crate::parts::{self, dial};
use crate::viewer::{Part, TabContext};
use egui::{Popup, Ui};
use engine::settings::{Field, Value};
use engine::words::{capitalised, grouped};
use engine::{Refusal, World};
use foodweb::{FoodWeb, Look, Population, Selection, SpeciesId, WebCommand};
use ui::theme;
use ui::widgets::{self, Entry, icon};

/// What has been typed, and for whom.
#[derive(Default)]
pub struct SpeciesForm {
    name: Entry,
    of: Option<SpeciesId>,
    shows_all: bool,
    gene: Option<NewGene>,
}

impl SpeciesForm {
    pub fn ui(&mut self, ui: &mut Ui, web: &FoodWeb, id: SpeciesId, context: &mut TabContext) {
        if self.of.replace(id) != Some(id) {
            self.name.clear();
            self.gene = None;
        }
        self.heading(ui, web, id, context);
        // After a new name, the keys below are others.
        let web = context.session.run().snapshot();
        if web.settings().species(id).is_none() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            deeds(ui, &web, id, context);
            if !web.settings()[id].is_plant() {
                NewGene::button(ui, &mut self.gene);
            }
        });
        NewGene::form(ui, &mut self.gene, id, context);
        foods(ui, &web, id, context);
        parts::lives_on(ui, &web, id, context);
        let numbers = web.settings().numbers_of(id);
        for (place, section) in numbers.chunk_by(|a, b| a.section.rank == b.section.rank).enumerate() {
            if place == 1 {
                let mark = if self.shows_all { icon::CARET_UP } else { icon::CARET_DOWN };
                self.shows_all ^=
                    widgets::button(ui, mark, "All settings", "Show or hide the rest").clicked();
                if !self.shows_all {
                    return;
                }
                let key = format!("{}.colour", web.settings()[id].name);
                parts::colour_row(ui, &key, web.settings().appearance(id).colour, context);
                plants(ui, &web, id, context);
            }
            if place > 0 {
                widgets::section(ui, section[0].section.title);
            }
            section.iter().for_each(|setting| dial(ui, &setting.key, context));
        }
    }

    fn heading(&mut self, ui: &mut Ui, web: &FoodWeb, id: SpeciesId, context: &mut TabContext) {
        let name = &web.settings()[id].name;
        ui.horizontal(|ui| {
            looks::look_menu(ui, web, id, context);
            let (tip, width) = ("Type a new name, and press Enter", ui.available_width() - 66.0);
            if let Some(typed) = self.name.show(ui, "Name", tip, name.clone(), width) {
                let outcome = rename(web, id, typed.trim(), context);
                self.name.settle(outcome);
                ui.request_repaint();
            }
            let tip = "Add a copy with the same settings, food and enemies, to change and compare";
            if widgets::icon_button(ui, icon::COPY, "Copy the species", tip).clicked() {
                let twin = web.settings().free_name(name);
                if context.apply(ui, WebCommand::CopySpecies { species: name.clone(), name: twin.clone() }) {
                    context.viewer.chosen =
                        context.session.world().settings().find(&twin).ok().map(Part::Species);
                }
            }
            if widgets::icon_button(ui, icon::TRASH, "Remove the species", "Take them out of the web")
                .clicked()
            {
                context.apply(ui, WebCommand::RemoveSpecies { species: name.clone() });
            }
        });
        self.name.show_refusal(ui);
    }
}

/// A name such as "rabbits" brings its own picture. Any other keeps the one that the species had.
fn rename(web: &FoodWeb, id: SpeciesId, name: &str, context: &mut TabContext) -> Result<(), Refusal> {
    let (species, look) = (web.settings()[id].name.clone(), web.settings().appearance(id).look);
    if species == name {
        return Ok(());
    }
    context.session.edit(WebCommand::RenameSpecies { species, name: name.to_owned() }, false)?;
    context.session.rename_waiting_settings(&web.settings()[id].name, name);
    let now = context.session.world().settings();
    if Look::suggested_for(name, now[id].is_plant()).is_none() && now.appearance(id).look != look {
        context.session.edit(FoodWeb::tune(&format!("{name}.look"), look.to_value()), true)?;
    }
    Ok(())
}

/// Menus that add some, and cull some.
fn deeds(ui: &mut Ui, web: &FoodWeb, id: SpeciesId, context: &mut TabContext) {
    let (name, cells) = (&web.settings()[id].name, web.width() * web.height());
    let counts = (0..7).map(|power| 10_u32.pow(power)).filter(|&count| count <= cells.max(10));
    let additions = counts.map(|count| {
        (
            format!("Add {}", grouped(count)),
            WebCommand::Add { species: name.clone(), count, such: Vec::new() },
        )
    });
    let culls = [10, 25, 50, 75, 90, 100].map(|percent: u8| {
        (
            format!("Cull {percent}%"),
            WebCommand::Cull {
                species: Population::Named(name.clone()),
                percent: percent.into(),
                only: Selection::default(),
            },
        )
    });
    let thinning = (!web.settings()[id].is_plant() && web.count(id) > 10)
        .then(|| ("Cull all but ten".to_owned(), WebCommand::Thin { species: name.clone(), count: 10 }));
    let culls = Vec::from_iter(culls.into_iter().chain(thinning));
    for (mark, title, tip, is_possible, choices) in [
        (icon::PLUS_CIRCLE, "Add some", "Put more in, at random places", true, additions.collect()),
        (icon::MINUS_CIRCLE, "Cull", "Remove a share at random", web.count(id) > 0, culls),
    ] {
        let button = ui.add_enabled(is_possible, egui::Button::new(widgets::caption(mark, title)));
        Popup::menu(&widgets::named(button, title, tip)).show(|ui| {
            for (text, command) in choices {
                if widgets::button(ui, "", &text, &capitalised(&format!("{command}, now"))).clicked() {
                    context.apply(ui, command);
                    ui.close();
                }
            }
        });
    }
}

/// A switch for each species that it could eat or overgrow: the links, for the keyboard.
fn foods(ui: &mut Ui, web: &FoodWeb, id: SpeciesId, context: &mut TabContext) {
    let (settings, species) = (web.settings(), &web.settings()[id]);
    let (looks, verb) = (settings.appearances(), if species.is_plant() { "Overgrows" } else { "Eats" });
    let others =
        settings.cast().filter(|&(other, own)| other != id && (own.is_plant() || !species.is_plant()));
    if others.clone().next().is_some() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
            ui.add_sized(
                [0.0, 36.0],
                egui::Label::new(egui::RichText::new(verb).font(theme::regular(13.0))).extend(),
            );
            ui.add_space(4.0);
            for (food, other) in others {
                let (is_linked, name) = (species.links.contains_key(&food), format!("{verb} {}", other.name));
                let tip = format!("{name}: {}", if is_linked { "yes" } else { "no" });
                if context.viewer.art.button(ui, looks[food.index()], is_linked, [&name, &tip]).clicked() {
                    link::set(ui, web, [food, id], !is_linked, context);
                }
            }
        });
    }
    if species.links.is_empty() && species.animal().is_some_and(|own| own.upkeep > 0.0) {
        widgets::note(ui, "They eat nothing, so they will starve.");
    }
}

/// Which plants an animal sips, and which it leaves where it dies.
fn plants(ui: &mut Ui, web: &FoodWeb, id: SpeciesId, context: &mut TabContext) {
    let (species, plants) = (&web.settings()[id], web.settings().cast().filter(|(_, own)| own.is_plant()));
    let Some(animal) = species.animal().filter(|_| plants.clone().next().is_some()) else { return };
    let names = plants.map(|(_, own)| &own.name);
    let sips = names.clone().map(|name| {
        let others = animal.sips.iter().filter(|own| *own != name).cloned();
        let is_sipped = animal.sips.contains(name);
        (name.clone(), is_sipped, Value::Names(others.chain((!is_sipped).then(|| name.clone())).collect()))
    });
    let leaves = names.map(|name| {
        let is_left = animal.leaves == *name;
        (name.clone(), is_left, Value::Choice(if is_left { String::new() } else { name.clone() }))
    });
    let sips = parts::options(ui, "Sips", "It feeds on this and leaves it standing, as a bee does", sips);
    let leaves = parts::options(ui, "Leaves", "This appears where it dies uneaten", leaves);
    for (field, value) in [("sips", sips), ("leaves", leaves)] {
        if let Some(value) = value {
            context.apply(ui, FoodWeb::tune(&format!("{}.{field}", species.name), value));
        }
    }
}
