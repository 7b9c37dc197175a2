//! One animal: who it is, what it is doing, and its fields to edit.

use super::fields::{labelled_row, measure_label};
use crate::story;
use crate::viewer::Viewer;
use egui::{Align2, Color32, Rect, Sense, Ui, Vec2, vec2};
use engine::World;
use engine::number::rounded;
use engine::words::capitalised;
use meadow::{Animal, AnimalId, Behaviour, Command, Details, Meadow, Species};
use picture::sprite::Pose;
use std::collections::BTreeMap;
use ui::services::Services;
use ui::session::Session;
use ui::theme;
use ui::widgets::{self, Entry, icon};
use worlds::meadow::picture::{backing, figure};

const PORTRAIT_SIDE: f32 = 60.0;

/// The fields being edited, and whose they are.
#[derive(Default)]
pub struct Inspector {
    of: Option<AnimalId>,
    entries: BTreeMap<&'static str, Entry>,
}

impl Inspector {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        session: &mut Session<Meadow>,
        viewer: &mut Viewer,
        services: &mut Services,
    ) {
        if std::mem::replace(&mut self.of, viewer.selected) != viewer.selected {
            self.entries.clear();
        }
        let Some(animal) = viewer.animal(session.world()).cloned() else {
            widgets::section(ui, "Inspector");
            let gone =
                |id| format!("Animal {id} is not alive at this step. Drag the timeline back to find it.");
            return widgets::note(
                ui,
                viewer.selected.map_or(
                    "Click an animal in the meadow, or press N, to see and edit it.".to_owned(),
                    gone,
                ),
            );
        };
        ui.horizontal_top(|ui| {
            portrait(ui, &animal, session, viewer);
            ui.vertical(|ui| {
                self.field(
                    ui,
                    session,
                    &animal,
                    ("name", animal.name().to_owned()),
                    "Its name",
                    ui.available_width(),
                );
                let cell = session
                    .world()
                    .cell_of(&animal)
                    .map_or("off the grid".to_owned(), |cell| format!("cell {cell}"));
                widgets::muted(
                    ui,
                    format!("{} · ID {} · {cell}", capitalised(animal.species().word()), animal.id()),
                );
            });
        });
        self.refusals(ui, ["name"]);
        ui.vertical(|ui| {
            // Room for two lines keeps the fields still as the sentence changes.
            ui.set_min_height(38.0);
            ui.add(egui::Label::new(story::doing(&animal, session.world())).wrap());
        });
        layers(ui, &animal);
        vitals(ui, &animal, session.world());
        self.numbers(ui, session, &animal);
        ui.horizontal(|ui| {
            let derived = animal.body().derived();
            let name = capitalised(&derived.key.replace('_', " "));
            widgets::muted(ui, format!("{name}: {} {}", rounded(derived.value, 1), derived.unit));
            if widgets::from_right(ui, |ui| {
                widgets::button(ui, icon::TRASH, "Remove", "Take this animal away (Delete)")
            })
            .clicked()
            {
                services.report(session.apply(Command::Remove { id: animal.id() }));
                viewer.select(None);
            }
        });
    }

    fn numbers(&mut self, ui: &mut Ui, session: &mut Session<Meadow>, animal: &Animal) {
        let at = animal.position();
        labelled_row(
            ui,
            &[("x", at.x), ("y", at.y), ("z", at.z)],
            |(key, _)| (*key).to_owned(),
            |ui, &(key, value), width| {
                self.field(
                    ui,
                    session,
                    animal,
                    (key, meadow::coordinate(value)),
                    "Within ±1,000,000; it may be off the grid",
                    width,
                );
            },
        );
        self.refusals(ui, ["x", "y", "z"]);
        for row in animal.body().measured().collect::<Vec<_>>().chunks(3) {
            labelled_row(
                ui,
                row,
                |(measure, _)| measure_label(measure),
                |ui, &(measure, value), width| {
                    let tip = format!("It must be {}", measure.allowed());
                    self.field(
                        ui,
                        session,
                        animal,
                        (measure.property.word(), rounded(value, 2)),
                        &tip,
                        width,
                    );
                },
            );
            self.refusals(ui, row.iter().map(|(measure, _)| measure.property.word()));
        }
    }

    fn field(
        &mut self,
        ui: &mut Ui,
        session: &mut Session<Meadow>,
        animal: &Animal,
        (key, value): (&'static str, String),
        tip: &str,
        width: f32,
    ) {
        let entry = self.entries.entry(key).or_default();
        if let Some(text) = entry.show(ui, &format!("Edit {key}"), tip, value, width) {
            let details = Details::parse([(key, text.as_str())]);
            entry.settle(
                details.and_then(|details| {
                    session.driver.apply_gliding(Command::Set { id: animal.id(), details })
                }),
            );
        }
    }

    fn refusals<'a>(&self, ui: &mut Ui, keys: impl IntoIterator<Item = &'a str>) {
        keys.into_iter().filter_map(|key| self.entries.get(key)).for_each(|entry| entry.show_refusal(ui));
    }
}

pub fn portrait(ui: &mut Ui, animal: &Animal, session: &Session<Meadow>, viewer: &mut Viewer) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(PORTRAIT_SIDE), Sense::hover());
    ui.painter().rect_filled(rect, 10, theme::colour(backing(animal.species())));
    let (sprite, pose) = figure(
        animal,
        Pose::upright(rect.center().into(), PORTRAIT_SIDE - 4.0),
        session.run().step().0 as f64,
    );
    let mut batch = viewer.sprites.batch(ui.ctx(), pose.size);
    batch.add(sprite, pose, Color32::WHITE);
    batch.paint(ui.painter());
}

/// The five layers as a line of text, highest first, with the one in charge picked out.
fn layers(ui: &mut Ui, animal: &Animal) {
    let (third, fourth) = match animal.species() {
        Species::Cat => ((Behaviour::Rest, "rest"), (Behaviour::Hunt, "hunt")),
        Species::Snake => ((Behaviour::Hide, "hide"), (Behaviour::Flee, "flee")),
    };
    let ladder = [
        (Behaviour::Obey, "obey you"),
        (Behaviour::Return, "return"),
        third,
        fourth,
        (Behaviour::Wander, "wander"),
    ];
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
    let (painter, colours) = (ui.painter(), theme::colours());
    painter.text(
        rect.min,
        Align2::LEFT_TOP,
        "Its urges, strongest first",
        theme::regular(11.5),
        colours.muted,
    );
    let mut at = rect.left_bottom();
    for (place, (layer, name)) in ladder.into_iter().enumerate() {
        // Each has the room of its bold form, so that the line stays still.
        let room = painter.layout_no_wrap(name.to_owned(), theme::bold(13.0), colours.text).size().x;
        let (font, ink) = match layer == animal.behaviour() {
            true => (theme::bold(13.0), colours.accent),
            false => (theme::regular(13.0), colours.muted),
        };
        painter.text(at + vec2(room / 2.0, 0.0), Align2::CENTER_BOTTOM, name, font, ink);
        if place + 1 < ladder.len() {
            painter.text(
                at + vec2(room + 8.0, 0.0),
                Align2::CENTER_BOTTOM,
                "›",
                theme::regular(13.0),
                colours.muted,
            );
        }
        at.x += room + 16.0;
    }
    let spoken =
        || egui::WidgetInfo::labeled(egui::WidgetType::Label, true, format!("It is {}", animal.behaviour()));
    response.widget_info(spoken);
    response.on_hover_text("The one in bold is in charge. Each overrides those to its right.");
    ui.add_space(4.0);
}

fn vitals(ui: &mut Ui, animal: &Animal, meadow: &Meadow) {
    let (vitals, settings) = (animal.vitals(), meadow.settings());
    let meters: &[(&str, u32, u32)] = match animal.species() {
        _ if !settings.ecology => &[],
        Species::Cat => {
            &[("Hunger", vitals.hunger, settings.starve), ("Meals", vitals.meals, settings.cat_meals)]
        }
        Species::Snake => &[("Ready to breed", vitals.since_breeding, settings.snake_breed)],
    };
    let (row, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), if meters.is_empty() { 0.0 } else { 24.0 }),
        Sense::hover(),
    );
    for (place, &(name, now, most)) in meters.iter().enumerate() {
        let width = (row.width() + 12.0) / meters.len() as f32;
        let meter =
            Rect::from_min_size(row.min + vec2(width * place as f32, 0.0), vec2(width - 12.0, row.height()));
        let (font, track) = (theme::regular(11.5), meter.with_min_y(meter.bottom() - 5.0));
        ui.painter().text(meter.left_top(), Align2::LEFT_TOP, name, font.clone(), theme::colours().muted);
        ui.painter().text(
            meter.right_top(),
            Align2::RIGHT_TOP,
            format!("{} / {most}", now.min(most)),
            font,
            theme::colours().text,
        );
        ui.painter().rect_filled(track, 3, theme::colours().backdrop);
        let filled = track.with_max_x(track.left() + track.width() * (now as f32 / most as f32).min(1.0));
        ui.painter().rect_filled(filled, 3, crate::colour_of(animal.species()));
    }
}
