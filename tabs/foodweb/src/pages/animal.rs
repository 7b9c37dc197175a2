//! The page of the animal that was picked.

use crate::genes::Family;
use crate::viewer::{Page, Part, TabContext};
use egui::{RichText, Sense, Ui, Vec2};
use engine::World;
use engine::number::rounded;
use engine::series::{Column, figure};
use engine::words::{capitalised, counted, grouped};
use foodweb::{Figure, FoodWeb, Individual, Reason, StateHeld, Terrain, Trait, WebCommand};
use ui::theme;
use ui::widgets::{self, icon};
use worlds::foodweb::picture::{Styles, soil};

/// The page's own state.
#[derive(Default)]
pub struct Card {
    family: Family,
}

impl Card {
    pub fn ui(&mut self, ui: &mut Ui, context: &mut TabContext) {
        let web = context.session.run().snapshot();
        let Some((animal, is_alive)) =
            context.viewer.picked.as_ref().map(|picked| (picked.animal, picked.is_alive))
        else {
            return;
        };
        let Some(species) = web.settings().species(animal.species) else { return };
        ui.horizontal_top(|ui| {
            let (tile, _) = ui.allocate_exact_size(Vec2::splat(64.0), Sense::hover());
            ui.painter().rect_filled(tile, 10, theme::colour(soil(web.settings())));
            let (styles, mut painter) = (Styles::of(&web), ui.painter().clone());
            painter.multiply_opacity(if is_alive { 1.0 } else { 0.35 });
            let own = if is_alive { styles.appearance(&animal) } else { styles.remembered(&animal) };
            context.viewer.art.draw(&painter, own, tile.shrink(5.0));
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - 28.0);
                ui.add(
                    egui::Label::new(
                        RichText::new(format!("One of the {}", species.name)).font(theme::bold(16.0)),
                    )
                    .truncate(),
                );
                widgets::note(
                    ui,
                    if is_alive {
                        whereabouts(&web, &animal)
                    } else {
                        "It is not alive at this step.".to_owned()
                    },
                );
            });
            if widgets::quiet_button(ui, false, icon::X, "Let go", "Stop inspecting it (Esc)").clicked() {
                context.viewer.let_go();
                ui.request_repaint();
            }
        });
        ui.horizontal(|ui| widgets::when(ui, is_alive, |ui| deeds(ui, &animal, context)));
        widgets::section(ui, if is_alive { "Now" } else { "When it was last seen" });
        fact(ui, "Energy", rounded(animal.energy().into(), 1), "");
        fact(ui, "Age", counted(animal.age(), "step"), "");
        if web.settings().column_of(&foodweb::Recorded::Dose(animal.species)).is_some() {
            fact(ui, "Poison", rounded(animal.dose().into(), 1), "");
        }
        let groups = species.makeup.states.keys().map(String::as_str).chain(["field work"]);
        for (group, held) in groups.zip(web.states_of(&animal)).filter(|_| is_alive) {
            fact(ui, &capitalised(group), held.state.clone(), "");
            widgets::note(ui, since(&held));
        }
        widgets::section(ui, "Inherited");
        if species.has_sexes() {
            fact(ui, "Sex", animal.sex().to_owned(), "");
        }
        for (gene, name) in species.makeup.genes.keys().enumerate() {
            fact(ui, &capitalised(name), animal.genome().written(species, gene), "");
        }
        if !species.makeup.genes.is_empty() {
            ui.add_space(4.0);
            self.family.ui(ui, &animal, is_alive, context);
        }
        for which in Trait::ALL {
            let column =
                web.settings().column(animal.species, Figure::Mean(which)).filter(|_| species.varies(which));
            let mean = column.and_then(|column| Column::mean_of(figure(web.figures().as_ref(), column)));
            let aside = mean.map(|mean| format!("mean {}", rounded(mean, 2))).unwrap_or_default();
            let ruled = Some(which).filter(|_| is_alive).map(|which| web.ruled_value(&animal, which));
            let aside = match ruled.filter(|ruled| (ruled - animal.value(which)).abs() > 1e-6) {
                Some(ruled) => format!("{} by a rule", rounded(ruled, 2)),
                None => aside,
            };
            fact(ui, &capitalised(which.word()), rounded(animal.value(which), 2), &aside);
        }
        ui.add_space(4.0);
        if widgets::button(ui, icon::GRAPH, "Edit the species", "Change the settings of all its kind")
            .clicked()
        {
            context.viewer.chosen = Some(Part::Species(animal.species));
            context.viewer.drawer.turn_to(Page::Web);
            ui.request_repaint();
        }
    }
}

/// Since when it is in a state, and why.
fn since(StateHeld { since, reason, .. }: &StateHeld) -> String {
    let when =
        since.map_or("For over a million steps".to_owned(), |step| format!("Since step {}", grouped(step)));
    match reason {
        Reason::Start => format!("{when}, when it began so."),
        Reason::Command => format!("{when}, by a command."),
        Reason::Rule(Some(rule)) => format!("{when}, by the rule “{rule}”."),
        Reason::Rule(None) => format!("{when}, by a rule."),
    }
}

fn whereabouts(web: &FoodWeb, animal: &Individual) -> String {
    let [x, y] = animal.cell();
    let is_safe = web.cell([x, y]).is_some_and(|cell| cell.terrain == Terrain::REFUGE);
    let (safe, resting) =
        (if is_safe { ", in a refuge" } else { "" }, if animal.rest_left() > 0 { ", resting" } else { "" });
    format!("Animal {}, on cell {x},{y}{safe}{resting}", animal.id())
}

fn deeds(ui: &mut Ui, animal: &Individual, context: &mut TabContext) {
    let Some(picked) = &mut context.viewer.picked else { return };
    if widgets::toggle(ui, picked.is_followed, icon::CROSSHAIR, "Follow", "Keep it in the middle of the view")
        .clicked()
    {
        (picked.is_followed, picked.was_looked_at) = (!picked.is_followed, false);
    }
    let tip = "Then click a place for it. You can also drag it, or nudge it with the arrow keys.";
    if widgets::toggle(ui, picked.is_held, icon::HAND_GRABBING, "Move", tip).clicked() {
        (picked.is_held, picked.is_followed, context.viewer.paint) = (!picked.is_held, false, None);
    }
    if widgets::button(ui, icon::TRASH, "Remove", "Take this one out of the world (Delete)").clicked() {
        context.apply(ui, WebCommand::Remove { animal: animal.id(), or_any: context.or_any(animal) });
    }
}

fn fact(ui: &mut Ui, name: &str, value: String, aside: &str) {
    ui.horizontal(|ui| {
        widgets::row_label(ui, name, name);
        ui.label(RichText::new(value).font(theme::bold(13.5)));
        widgets::from_right(ui, |ui| widgets::muted(ui, aside));
    });
}
