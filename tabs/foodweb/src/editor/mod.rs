//! The Web page: the diagram of who eats whom, and the form of whichever part of it is chosen.

mod diagram;
mod link;
mod looks;
mod species;

pub use looks::new_webs;

use super::diagram::Beads;
use super::viewer::{Page, Part, TabContext};
use egui::Ui;
use engine::World;
use ui::widgets::{self, icon};

/// The page's own state.
#[derive(Default)]
pub struct Editor {
    beads: Beads,
    form: species::SpeciesForm,
}

impl Editor {
    /// It needs a scrolling parent.
    pub fn ui(&mut self, ui: &mut Ui, context: &mut TabContext) {
        // Commands take hold at once, so each part draws from the web as it was when it began.
        self.beads.travel(ui, context.session.driver.is_running());
        diagram::show(ui, &context.session.run().snapshot(), self.beads, context);
        if ui::focus::hides_counts(ui, context.session.run().notes()) {
            return widgets::note(
                ui,
                "The true counts are hidden for field work, and so are the species' settings.",
            );
        }
        ui.horizontal_wrapped(|ui| {
            looks::add_menu(ui, context);
            let tip = "A disease, a fire, a winter, a lake, or a rule of your own";
            if ui::focus::get(ui).is_none() && widgets::button(ui, icon::SCROLL, "Add a rule", tip).clicked()
            {
                context.viewer.is_adding_a_rule = true;
                context.viewer.drawer.turn_to(Page::Rules);
                ui.request_repaint();
            }
        });
        let web = context.session.run().snapshot();
        let is_there = |id| web.settings().species(id).is_some();
        match context.viewer.chosen {
            Some(Part::Species(id)) if is_there(id) => {
                ui.separator();
                ui.push_id(id, |ui| self.form.ui(ui, &web, id, context));
            }
            Some(Part::Link { food, eater }) if is_there(food) && is_there(eater) => {
                ui.separator();
                link::form(ui, &web, [food, eater], context);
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
