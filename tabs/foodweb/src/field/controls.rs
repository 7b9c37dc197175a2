//! The controls that choose and set the tool of field work.

use crate::kit::Tool;
use crate::parts;
use crate::viewer::TabContext;
use egui::Ui;
use foodweb::{FoodWeb, Sampling, WebCommand};
use ui::widgets::{self, icon};

const TOOLS: [(Tool, &str, &str, &str); 3] = [
    (Tool::Quadrat, icon::GRID_FOUR, "Quadrat", "Count all that is in a square"),
    (Tool::Transect, icon::RULER, "Transect", "Count along a line"),
    (Tool::Net, icon::TARGET, "Net", "Catch animals, mark them and let them go"),
];

/// Quadrats tell of one moment, so the world waits for them.
pub(super) fn take(ctx: &egui::Context, sampling: Sampling, context: &mut TabContext) {
    if !matches!(sampling, Sampling::Catch { .. }) {
        context.session.stop();
    }
    context.apply(ctx, WebCommand::Sample(sampling));
}

pub(super) fn show(ui: &mut Ui, context: &mut TabContext) {
    ui.horizontal(|ui| {
        for (tool, mark, name, tip) in TOOLS {
            let viewer = &mut *context.viewer;
            if widgets::toggle(ui, viewer.paint.is_none() && viewer.kit.tool == tool, mark, name, tip)
                .clicked()
            {
                (viewer.kit.tool, viewer.kit.peg, viewer.paint) = (tool, None, None);
                ui.request_repaint();
            }
        }
    });
    let web = context.session.run().snapshot();
    let wanted = match context.viewer.kit.tool {
        Tool::Net => net(ui, &web, context),
        tool => {
            let size = &mut context.viewer.kit.size;
            size.row(
                ui,
                ["Quadrat size", "The cells along each side of it"],
                [20, web.width().min(web.height())],
            );
            let throws = [1, 10].into_iter().filter(|_| tool == Tool::Quadrat);
            let is_clicked = |ui: &mut Ui, count| {
                widgets::button(
                    ui,
                    icon::DICE_FIVE,
                    &format!("Throw {count}"),
                    "At random places, as a fair sample must be",
                )
                .clicked()
            };
            let thrown = (tool == Tool::Quadrat)
                .then(|| ui.horizontal(|ui| throws.filter(|&count| is_clicked(ui, count)).last()).inner);
            thrown.flatten().map(|count| Sampling::Quadrats { count, size: size.value })
        }
    };
    wanted.into_iter().for_each(|sampling| take(ui, sampling, context));
}

fn net(ui: &mut Ui, web: &FoodWeb, context: &mut TabContext) -> Option<Sampling> {
    context.viewer.kit.quarry =
        parts::choose_species(ui, "Catch", [|own| !own.is_plant(), |_| true], context);
    let kit = &mut context.viewer.kit;
    if kit.quarry.is_none() {
        widgets::note(ui, "There are no animals in this web to catch.");
        return None;
    }
    kit.catch.row(
        ui,
        ["Catch up to", "Fewer are caught if there are no more within reach"],
        [200, foodweb::MOST_ANIMALS],
    );
    kit.radius.row(
        ui,
        ["Net's reach", "In cells from the place that you click"],
        [30, foodweb::LONGEST_SIDE],
    );
    let row = ui.horizontal(|ui| {
        let is_clicked = widgets::button(
            ui,
            icon::DICE_FIVE,
            "Catch from all over",
            "Each animal of the world has its chance",
        )
        .clicked();
        widgets::switch(ui, &mut kit.marks, "Mark them", "Give each that is caught a spot of paint");
        is_clicked
    });
    kit.catching(web, None).filter(|_| row.inner)
}
