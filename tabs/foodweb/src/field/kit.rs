//! The quadrat, the tape and the net, and how each is set.

use crate::parts;
use crate::viewer::TabContext;
use egui::Ui;
use engine::World;
use engine::number::whole;
use engine::settings::{Kind, Value};
use foodweb::{FoodWeb, Net, Sampling, SpeciesId, WebCommand};
use ui::widgets::{self, Entry, icon};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Quadrat,
    Transect,
    Net,
}

const TOOLS: [(Tool, &str, &str, &str); 3] = [
    (Tool::Quadrat, icon::GRID_FOUR, "Quadrat", "Count all that is in a square"),
    (Tool::Transect, icon::RULER, "Transect", "Count along a line"),
    (Tool::Net, icon::TARGET, "Net", "Catch animals, mark them and let them go"),
];

/// A whole number with a slider and a field.
struct Dial {
    value: u32,
    entry: Entry,
}

impl Dial {
    fn at(value: u32) -> Self {
        Self { value, entry: Entry::default() }
    }

    /// The slider goes up to the first of the two limits, and the field to the second.
    fn row(&mut self, ui: &mut Ui, [label, tip]: [&str; 2], [usual, most]: [u32; 2]) {
        self.value = self.value.min(most);
        ui.horizontal(|ui| {
            widgets::row_label(ui, label, tip);
            let slid =
                widgets::slider(ui, Kind::Whole(1, usual.min(most)), &Value::Whole(self.value), label, tip);
            let typed = self.entry.show(ui, label, tip, self.value.to_string(), widgets::FIELD_WIDTH);
            let typed = typed.and_then(|text| self.entry.settle(whole(label, &text, 1..=most)));
            self.value =
                typed.or(slid.and_then(|own| own.number()).map(|own| own as u32)).unwrap_or(self.value);
        });
        self.entry.show_refusal(ui);
    }
}

/// The tool in hand, and how all three are set.
pub struct Kit {
    pub tool: Tool,
    size: Dial,
    catch: Dial,
    radius: Dial,
    marks: bool,
    quarry: Option<SpeciesId>,
    /// The first end of a transect, while the other is being chosen.
    pub peg: Option<[u32; 2]>,
}

impl Default for Kit {
    fn default() -> Self {
        let (size, catch, radius) = (Dial::at(5), Dial::at(30), Dial::at(10));
        Self { tool: Tool::Quadrat, size, catch, radius, marks: true, quarry: None, peg: None }
    }
}

impl Kit {
    /// What to do with the tool, as the premise says it.
    pub fn advice(&self) -> &'static str {
        match self.tool {
            Tool::Quadrat => "Click the world to lay a quadrat there, or throw some at random.",
            Tool::Transect if self.peg.is_some() => "Choose the other end of the line.",
            Tool::Transect => "Drag a line across the world to count along it.",
            Tool::Net => "Click the world to set the net there, or catch from all over.",
        }
    }

    /// The sample that the tool would take at a cell, if any.
    pub(super) fn sampling_at(&self, web: &FoodWeb, cell: [u32; 2]) -> Option<Sampling> {
        let size = self.size.value.min(web.width()).min(web.height());
        match self.tool {
            Tool::Quadrat => Some(Sampling::Quadrat { corner: web.corner_round(cell, size), size }),
            Tool::Transect => {
                Some(Sampling::Transect { from: self.peg.unwrap_or(cell), to: cell, every: size, size })
            }
            Tool::Net => self.catching(web, Some(Net { centre: cell, radius: self.radius.value.into() })),
        }
    }

    fn catching(&self, web: &FoodWeb, near: Option<Net>) -> Option<Sampling> {
        let species = web.settings().species(self.quarry?)?.name.clone();
        Some(Sampling::Catch { species, count: self.catch.value, marks: self.marks, near })
    }
}

/// Quadrats tell of one moment, so the world waits for them.
pub(super) fn take(ctx: &egui::Context, sampling: Sampling, context: &mut TabContext) {
    if !matches!(sampling, Sampling::Catch { .. }) {
        context.session.stop();
    }
    context.apply(ctx, WebCommand::Sample(sampling));
}

pub(super) fn controls(ui: &mut Ui, context: &mut TabContext) {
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
