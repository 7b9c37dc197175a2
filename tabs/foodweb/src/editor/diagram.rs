//! The web as a diagram: a node for each species and an arrow for each link, all of them controls.

use super::link;
use crate::diagram::{self, Arrow, Beads, Layout, is_deleted};
use crate::viewer::{Part, TabContext};
use egui::{Pos2, Rect, Response, Sense, Ui};
use engine::World;
use engine::number::rounded;
use engine::words::{capitalised, grouped};
use foodweb::{Appearance, FoodWeb, SpeciesId, WebCommand, WebSettings};
use ui::figures::line_colour;
use ui::{theme, widgets};

/// With more arrows than this, their handles have no room for figures.
const MOST_LABELLED: usize = 9;

pub fn show(ui: &mut Ui, web: &FoodWeb, beads: Beads, context: &mut TabContext) {
    let layout = layout(web.settings(), ui.cursor().min, ui.available_width());
    ui.allocate_rect(layout.bounds, Sense::hover());
    let (looks, flows) = (web.settings().appearances(), web.flows());
    let most = flows.iter().map(|flow| flow.energy).fold(1e-9, f64::max);
    for arrow in &layout.arrows {
        let flow = flows.iter().find(|flow| (flow.food, flow.eater) == (arrow.from, arrow.to));
        let is_chosen = context.viewer.chosen == Some(part(arrow));
        let colour =
            if is_chosen { theme::colours().accent } else { line_colour(looks[arrow.from.index()].colour) };
        arrow.draw(ui.painter(), flow.map_or(0.0, |flow| (flow.energy / most) as f32), colour, beads);
    }
    let nodes: Vec<_> = layout
        .nodes
        .iter()
        .map(|&(id, rect)| (id, node(ui, web, (id, looks[id.index()]), rect, context)))
        .collect();
    for arrow in &layout.arrows {
        handle(ui, web, arrow, layout.arrows.len() <= MOST_LABELLED, context);
    }
    let (Some([food, eater]), settings) = (layout.follow_drag(ui, &nodes), web.settings()) else { return };
    if settings[eater].is_plant() && !settings[food].is_plant() {
        context.services.report::<()>(Err("A plant cannot eat an animal. Drag from the food to its eater."));
    } else if settings[eater].links.contains_key(&food) || link::set(ui, web, [food, eater], true, context) {
        context.viewer.chosen = Some(Part::Link { food, eater });
    }
}

/// With the plants at the bottom, and each level above its food.
fn layout(web: &WebSettings, corner: Pos2, width: f32) -> Layout<SpeciesId> {
    let mut cast: Vec<_> = web.cast().map(|(id, _)| (std::cmp::Reverse(web.level(id)), id)).collect();
    cast.sort();
    let levels: Vec<Vec<_>> =
        cast.chunk_by(|a, b| a.0 == b.0).map(|level| level.iter().map(|&(_, id)| id).collect()).collect();
    Layout::new(&levels, |food, eater| web[eater].links.contains_key(&food), corner, width)
}

fn part(arrow: &Arrow<SpeciesId>) -> Part {
    Part::Link { food: arrow.from, eater: arrow.to }
}

/// A click chooses a part, or puts it away again.
fn choose(control: &Response, part: Part, context: &mut TabContext) {
    if control.clicked() {
        context.viewer.chosen = Some(part).filter(|_| context.viewer.chosen != Some(part));
        control.ctx.request_repaint();
    }
}

fn node(
    ui: &Ui,
    web: &FoodWeb,
    (id, look): (SpeciesId, Appearance),
    rect: Rect,
    context: &mut TabContext,
) -> Response {
    let (name, count, colours) = (&web.settings()[id].name, web.count(id), theme::colours());
    let is_hidden = ui::focus::hides_counts(ui, context.session.run().notes());
    let is_gone = count == 0 && !is_hidden && web.settings()[id].is_living();
    let (figure, is_chosen) = (
        (
            if is_hidden { "?".to_owned() } else { grouped(count) },
            if is_gone { colours.danger } else { colours.text },
        ),
        context.viewer.chosen == Some(Part::Species(id)),
    );
    let (response, square) = diagram::node(ui, (ui.id().with(("node", id)), rect), name, figure, is_chosen);
    let mut faded = ui.painter().clone();
    faded.multiply_opacity(if is_gone { 0.35 } else { 1.0 });
    context.viewer.art.draw(&faded, look, square);
    let tip = format!("{}: click to change them, or drag to what should eat them", capitalised(name));
    let response = widgets::named(response, &format!("Edit {name}"), &tip);
    choose(&response, Part::Species(id), context);
    if is_deleted(&response) {
        context.apply(ui, WebCommand::RemoveSpecies { species: name.clone() });
    }
    response
}

/// The button on an arrow. It has the energy of a meal on it, if there is room.
fn handle(ui: &Ui, web: &FoodWeb, arrow: &Arrow<SpeciesId>, has_room: bool, context: &mut TabContext) {
    let ends = [arrow.from, arrow.to];
    let [food, eater] = ends.map(|id| &web.settings()[id]);
    let meal =
        eater.links.get(&arrow.from).filter(|_| has_room && !eater.is_plant()).map(|&meal| rounded(meal, 1));
    let response =
        arrow.button(ui, ui.id().with(("link", ends)), meal, context.viewer.chosen == Some(part(arrow)));
    let tip = match ui::focus::hides_counts(ui, context.session.run().notes()) {
        true => link::title(web, ends),
        false => format!("{}. {} Click to change it.", link::title(web, ends), link::traffic(web, ends)),
    };
    let response = widgets::named(response, &format!("Link from {} to {}", food.name, eater.name), &tip);
    choose(&response, part(arrow), context);
    if is_deleted(&response) {
        link::set(ui, web, ends, false, context);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::pos2;
    use engine::settings::Settings;

    #[test]
    fn in_every_preset_and_a_full_web_nodes_lie_apart_and_eaters_above_their_food() {
        let mut full = WebSettings::default();
        let names = "sheep,wolves,a,b,c,d,e,f,g,h,i,j,k,l,m";
        for (key, text) in [("animals", names), ("a.eats", "grass,sheep,wolves"), ("b.eats", "grass,a")] {
            full.set_text(key, text).unwrap();
        }
        for web in WebSettings::presets().iter().map(|preset| (preset.build)()).chain([full]) {
            let layout = layout(&web, pos2(10.0, 20.0), 300.0);
            let node = |id| layout.nodes.iter().find(|(own, _)| *own == id).unwrap().1;
            for (id, species) in web.cast() {
                assert!(layout.bounds.expand(1.0).contains_rect(node(id)), "{}", species.name);
                assert!(web.cast().all(|(other, _)| other == id || !node(other).intersects(node(id))));
            }
            assert_eq!(
                layout.arrows.len(),
                web.cast().map(|(_, species)| species.links.len()).sum::<usize>()
            );
            for Arrow { from: food, to: eater, handle, .. } in &layout.arrows {
                assert!(web[*eater].is_plant() || node(*eater).bottom() < node(*food).top());
                assert!(layout.node_at(*handle).is_none() && layout.bounds.contains(*handle));
            }
        }
    }
}
