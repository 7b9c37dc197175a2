//! The quadrat, the tape and the net, and how each is set.

use egui::Ui;
use engine::World;
use engine::number::whole;
use engine::settings::{Kind, Value};
use foodweb::{FoodWeb, Net, Sampling, SpeciesId};
use ui::widgets::{self, Entry};

/// A way of taking a sample.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Quadrat,
    Transect,
    Net,
}

/// A whole number with a slider and a field.
pub struct Dial {
    pub value: u32,
    entry: Entry,
}

impl Dial {
    fn at(value: u32) -> Self {
        Self { value, entry: Entry::default() }
    }

    /// The slider goes up to the first of the two limits, and the field to the second.
    pub fn row(&mut self, ui: &mut Ui, [label, tip]: [&str; 2], [usual, most]: [u32; 2]) {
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
    pub size: Dial,
    pub catch: Dial,
    pub radius: Dial,
    pub marks: bool,
    pub quarry: Option<SpeciesId>,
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
    pub fn sampling_at(&self, web: &FoodWeb, cell: [u32; 2]) -> Option<Sampling> {
        let size = self.size.value.min(web.width()).min(web.height());
        match self.tool {
            Tool::Quadrat => Some(Sampling::Quadrat { corner: web.corner_round(cell, size), size }),
            Tool::Transect => {
                Some(Sampling::Transect { from: self.peg.unwrap_or(cell), to: cell, every: size, size })
            }
            Tool::Net => self.catching(web, Some(Net { centre: cell, radius: self.radius.value.into() })),
        }
    }

    pub fn catching(&self, web: &FoodWeb, near: Option<Net>) -> Option<Sampling> {
        let species = web.settings().species(self.quarry?)?.name.clone();
        Some(Sampling::Catch { species, count: self.catch.value, marks: self.marks, near })
    }
}
