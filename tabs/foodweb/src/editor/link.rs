//! The form of one link. Its two ends are the food and the eater, in that order.

use crate::parts::dial;
use crate::viewer::TabContext;
use chart::measured;
use egui::{RichText, Ui};
use engine::World;
use engine::words::capitalised;
use foodweb::{FoodWeb, SpeciesId, WebCommand};
use ui::theme;
use ui::widgets::{self, icon};

/// "Wolves eat sheep".
pub fn title(web: &FoodWeb, ends: [SpeciesId; 2]) -> String {
    let [food, eater] = ends.map(|id| &web.settings()[id]);
    capitalised(&format!(
        "{} {} {}",
        eater.name,
        if eater.is_plant() { "can overgrow" } else { "eat" },
        food.name
    ))
}

/// What passes along it now.
pub fn traffic(web: &FoodWeb, ends: [SpeciesId; 2]) -> String {
    let flow = web.flows().into_iter().find(|flow| [flow.food, flow.eater] == ends);
    match (flow, web.settings()[ends[1]].plant()) {
        (Some(flow), _) if flow.meals >= 0.005 => {
            format!("About {} meals a step carry {} energy.", measured(flow.meals), measured(flow.energy))
        }
        (_, Some(plant)) if plant.spread.0 == 0.0 => "That takes some spreading, and it has none.".to_owned(),
        (_, Some(_)) => "It spreads into their cells as if they were bare.".to_owned(),
        _ => "No energy flows along it now.".to_owned(),
    }
}

/// Makes or cuts a link, and tells whether it could.
pub fn set(
    ctx: &egui::Context,
    web: &FoodWeb,
    ends: [SpeciesId; 2],
    is_wanted: bool,
    context: &mut TabContext,
) -> bool {
    let [food, eater] = ends.map(|id| web.settings()[id].name.clone());
    context.apply(
        ctx,
        if is_wanted { WebCommand::Link { food, eater } } else { WebCommand::CutLink { food, eater } },
    )
}

pub fn form(ui: &mut Ui, web: &FoodWeb, ends: [SpeciesId; 2], context: &mut TabContext) {
    let [food, eater] = ends.map(|id| &web.settings()[id]);
    ui.add(egui::Label::new(RichText::new(title(web, ends)).font(theme::bold(15.0))).wrap());
    let field = if eater.is_plant() { "spread".to_owned() } else { format!("eats.{}", food.name) };
    dial(ui, &format!("{}.{field}", eater.name), context);
    widgets::note(ui, traffic(web, ends));
    if widgets::button(ui, icon::SCISSORS, "Cut the link", "Take this arrow out of the web").clicked() {
        set(ui, web, ends, false, context);
    }
}
