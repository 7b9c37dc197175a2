//! What the stage says: what is going on, what to do next, and who died out.

use super::hand::Pointed;
use crate::balancing;
use crate::viewer::TabContext;
use egui::{Rect, Ui};
use engine::World;
use engine::words::{capitalised, counted, grouped, listed};
use foodweb::{Extinction, Figure, FoodWeb, MOST_ANIMALS, SpeciesId, Terrain, WebCommand};
use ui::stage::{self, Banner, Loss};
use ui::theme;
use ui::widgets::{self, icon};

pub fn premise(ui: &Ui, room: Rect, context: &TabContext, pointed: &Pointed) {
    let (web, viewer, colours) = (context.session.world(), &*context.viewer, theme::colours());
    let introduction = viewer.introduction(context.session);
    let (text, colour) = if let Some(paint) = viewer.paint {
        (
            format!("{}: drag over the world. Esc puts the brush down.", paint.deed(web.settings())),
            colours.accent,
        )
    } else if viewer.is_sampling() && introduction.is_none() {
        (viewer.kit.advice().to_owned(), colours.accent)
    } else if viewer.living().is_some_and(|picked| picked.is_held) {
        ("Choose a place to put it down. Esc leaves it where it is.".to_owned(), colours.accent)
    } else if web.births_waiting() > 0 {
        (at_the_limit(web.births_waiting()), colours.danger)
    } else if let Some(cell) = pointed.cell.filter(|_| pointed.is_keyed) {
        (describe(web, cell, pointed), colours.text)
    } else if let Some(line) = introduction {
        (line.to_owned(), colours.text)
    } else if let Some(preset) = viewer.preset.filter(|_| context.session.run().applied().is_empty()) {
        (preset.about.to_owned(), colours.text)
    } else if web.settings().cast().next().is_none() {
        ("An empty world. Add a species to begin.".to_owned(), colours.text)
    } else if web.animal_count() == 0 && ui::focus::get(ui).is_some() {
        // A lesson's page has put the brushes away.
        return;
    } else if web.animal_count() == 0 {
        ("Choose a brush at the left, and paint the world.".to_owned(), colours.text)
    } else {
        ("Click an animal to inspect it, then click a place to move it.".to_owned(), colours.text)
    };
    stage::premise(ui, room, &text, colour);
}

fn at_the_limit(waiting: u32) -> String {
    format!(
        "The world is full at {} animals: {} had to wait.",
        grouped(MOST_ANIMALS),
        counted(waiting, "birth")
    )
}

/// What is on a cell, for someone who points with the keys.
fn describe(web: &FoodWeb, [x, y]: [u32; 2], pointed: &Pointed) -> String {
    let (name, cell) = (|id| &*web.settings()[id].name, web.cell([x, y]));
    let plant = cell.and_then(|cell| cell.plant).map_or("bare ground", name);
    let ground = match cell.map(|cell| cell.terrain) {
        Some(Terrain::ROCK) => "rock".to_owned(),
        Some(Terrain::REFUGE) => format!("{plant} in a refuge"),
        Some(Terrain::GROUND) | None => plant.to_owned(),
        Some(own) => format!("{plant} on {}", web.settings().name_of(own)),
    };
    let animal = pointed.animal.map(|animal| format!(" Enter inspects one of the {}.", name(animal.species)));
    format!("Cell {x},{y}: {ground}.{}", animal.unwrap_or_default())
}

/// Tells of the latest species to die out, and why. The others are only named.
pub fn banner(ui: &Ui, room: Rect, banner: &mut Banner, context: &mut TabContext) {
    let (mut gone, run) = (Extinction::all(context.session.run()), context.session.run());
    gone.sort_by_key(|extinction| extinction.step);
    let Some(last) = gone.pop() else { return };
    let (web, name) = (run.world().settings(), last.name.clone());
    let column = web.column(last.species, Figure::Count);
    let Some(loss) = column.and_then(|column| Loss::of(run, column, true)) else { return };
    let others: Vec<_> = gone.iter().map(|extinction| &extinction.name).collect();
    let aside = match others[..] {
        [] => "Go back and change something, or bring some in.".to_owned(),
        _ => format!("{} are gone too.", capitalised(&listed(&others, "and"))),
    };
    let command = restock(run.world(), last.species);
    let (mut is_wanted, mut wants_balance, offers_balance) = (false, false, balancing::is_offered(context));
    banner.show(ui, room, context.session, (loss, [&last.to_string(), &aside]), |ui, _| {
        let tip = capitalised(&format!("{command}, at random places"));
        is_wanted = widgets::button(ui, icon::PLUS, &format!("Bring {name} back"), &tip).clicked();
        wants_balance = offers_balance && balancing::plain_button(ui);
    });
    if is_wanted {
        context.apply(ui, command);
    } else if wants_balance {
        balancing::begin(ui, context);
    }
}

/// Adds as many animals as the web starts with, or a plant on up to one cell in a hundred.
fn restock(web: &FoodWeb, id: SpeciesId) -> WebCommand {
    let (species, cells) = (&web.settings()[id], web.width() * web.height());
    let count = species.animal().map_or(cells / 100, |animal| animal.count).max(1);
    WebCommand::Add { species: species.name.clone(), count, such: Vec::new() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_limit_is_told_with_its_size_and_the_births_that_wait() {
        assert_eq!(
            super::at_the_limit(1200),
            "The world is full at 20,000,000 animals: 1,200 births had to wait."
        );
    }
}
