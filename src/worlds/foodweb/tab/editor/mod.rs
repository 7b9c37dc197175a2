//! The Web page: the diagram of who eats whom, and the form of whichever part of it is chosen.

mod diagram;
mod dial;
mod layout;
mod link;
mod looks;
mod species;

pub use dial::dial;

use super::viewer::{Part, Reach};
use egui::Ui;
use engine::World;
use ui::widgets;

/// The page's own state.
#[derive(Default)]
pub struct Editor {
    diagram: diagram::Diagram,
    form: species::SpeciesForm,
}

impl Editor {
    /// It needs a scrolling parent.
    pub fn ui(&mut self, ui: &mut Ui, reach: &mut Reach) {
        // Commands take hold at once, so each part draws from the web as it was when it began.
        self.diagram.ui(ui, &reach.session.run().snapshot(), reach);
        looks::add_menu(ui, reach);
        let web = reach.session.run().snapshot();
        let is_there = |id| web.settings().species(id).is_some();
        match reach.viewer.chosen {
            Some(Part::Species(id)) if is_there(id) => {
                ui.separator();
                ui.push_id(id, |ui| self.form.ui(ui, &web, id, reach));
            }
            Some(Part::Link { food, eater }) if is_there(food) && is_there(eater) => {
                ui.separator();
                link::form(ui, &web, [food, eater], reach);
            }
            _ if web.settings().cast().next().is_none() => {
                widgets::note(ui, "Nothing lives here. Begin with a plant.")
            }
            _ => widgets::note(
                ui,
                "Click a species or an arrow to change it. Drag from a food to an eater to link them. \
                 An arrow's number is the energy of one meal, and its width shows how much is flowing now.",
            ),
        }
    }
}
