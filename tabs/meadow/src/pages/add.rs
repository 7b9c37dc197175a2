//! The form for a new animal.

use super::fields::{is_about, labelled_row, measure_label};
use crate::viewer::Viewer;
use egui::Ui;
use engine::Refusal;
use meadow::{Command, Details, Meadow, Reply, Species};
use std::collections::BTreeMap;
use ui::session::Session;
use ui::theme;
use ui::widgets::{self, icon};

const PLACE: [&str; 3] = ["x", "y", "z"];

/// What has been typed, by key, and how the last try went.
pub struct AddForm {
    species: Species,
    typed: BTreeMap<&'static str, String>,
    refusal: Option<Refusal>,
    added: Option<String>,
    entered: bool,
}

impl Default for AddForm {
    fn default() -> Self {
        Self { species: Species::Cat, typed: BTreeMap::new(), refusal: None, added: None, entered: false }
    }
}

impl AddForm {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<Meadow>, viewer: &mut Viewer) {
        widgets::section(ui, "New animal");
        ui.horizontal(|ui| {
            for (species, mark, name) in
                [(Species::Cat, icon::CAT, "Cat"), (Species::Snake, icon::WAVE_SINE, "Snake")]
            {
                if widgets::toggle(ui, self.species == species, mark, name, &format!("Create a {species}"))
                    .clicked()
                {
                    (self.species, self.refusal) = (species, None);
                }
            }
        });
        widgets::note(ui, "Whatever you leave empty is made up for you.");
        self.field(ui, "name", "Name", "Any name; empty takes one from the list", ui.available_width());
        self.show_refusal(ui, |key| key == "name");
        labelled_row(ui, &PLACE, ToString::to_string, |ui, key, width| {
            self.field(ui, key, "random", "Within ±1,000,000; it may be off the grid", width)
        });
        self.show_refusal(ui, |key| PLACE.contains(&key));
        for row in self.species.measures().chunks(3) {
            labelled_row(ui, row, measure_label, |ui, measure, width| {
                self.field(
                    ui,
                    measure.property.word(),
                    "lifelike",
                    &format!("It must be {}", measure.allowed()),
                    width,
                );
            });
            self.show_refusal(ui, |key| row.iter().any(|measure| measure.property.word() == key));
        }
        ui.add_space(4.0);
        let create = widgets::primary_button(ui, icon::PLUS, "Create", "Add this animal to the meadow");
        if create.clicked() | std::mem::take(&mut self.entered) {
            self.create(session, viewer);
        }
        self.show_refusal(ui, str::is_empty);
        self.added.iter().for_each(|sentence| {
            drop(
                ui.add(
                    egui::Label::new(egui::RichText::new(sentence).color(theme::colours().success)).wrap(),
                ),
            )
        });
    }

    fn field(&mut self, ui: &mut Ui, key: &'static str, hint: &str, tip: &str, width: f32) {
        let faulty = is_about(self.refusal.as_ref(), key);
        let field = widgets::text_field(
            ui,
            &format!("New {key}"),
            self.typed.entry(key).or_default(),
            hint,
            width,
            faulty,
        );
        self.entered |= widgets::was_entered(&field.on_hover_text(tip));
    }

    fn show_refusal(&self, ui: &mut Ui, belongs_here: impl Fn(&str) -> bool) {
        let here =
            self.refusal.iter().filter(|refusal| belongs_here(refusal.key.as_deref().unwrap_or_default()));
        here.for_each(|refusal| widgets::error(ui, refusal));
    }

    fn create(&mut self, session: &mut Session<Meadow>, viewer: &mut Viewer) {
        let keys = ["name"]
            .into_iter()
            .chain(PLACE)
            .chain(self.species.measures().iter().map(|measure| measure.property.word()));
        let given = keys
            .filter_map(|key| Some((key, self.typed.get(key)?.trim())))
            .filter(|(_, text)| !text.is_empty());
        let outcome = Details::parse(given)
            .and_then(|details| session.apply(Command::Add { species: self.species, details }));
        self.added = None;
        if let Ok(Some(Reply::Animal(id))) = outcome {
            viewer.select(Some(id));
            self.typed.clear();
            self.added = viewer
                .animal(session.world())
                .map(|animal| format!("{} is here, with ID {id}, at {}.", animal.name(), animal.position()));
        }
        self.refusal = outcome.err();
    }
}
