//! An animal's parents and grandparents, and the ways from it to the Punnett square.

use crate::viewer::{Page, Part, TabContext};
use egui::{Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2};
use engine::World;
use foodweb::{AnimalId, FoodWeb, Individual, Pedigree, Species};
use std::collections::BTreeMap;
use ui::host::Derived;
use ui::theme;
use ui::widgets::{self, icon};
use worlds::foodweb::picture::Styles;

const GENERATIONS: u32 = 2;
const ROW_HEIGHT: f32 = 64.0;
const SIDE: f32 = 34.0;

/// The last pedigree that was asked for. It never changes while its animal lives.
#[derive(Default)]
pub struct Family(Derived<(u64, AnimalId), Pedigree>);

impl Family {
    pub fn ui(&mut self, ui: &mut Ui, animal: &Individual, is_alive: bool, context: &mut TabContext) {
        let (web, session) = (context.session.run().snapshot(), &*context.session);
        let species = &web.settings()[animal.species];
        if is_alive || self.0.is_behind() {
            self.0.keep_up(ui, &*context.services.host, (session.generation(), animal.id()), || {
                let (run, animal) = (session.run().clone(), *animal);
                move || Pedigree::of(&run, animal, if is_alive { GENERATIONS } else { 0 })
            });
        }
        let pedigree = self.0.latest().filter(|own| own.animal.id() == animal.id());
        match pedigree {
            Some(own) if own.parents.is_empty() => widgets::note(
                ui,
                "Its parents are not known: it was not born in the steps that are remembered.",
            ),
            Some(own) => {
                let rows = 2 + usize::from(own.parents.iter().any(|parent| !parent.parents.is_empty()));
                let (rect, _) = ui.allocate_exact_size(
                    vec2(ui.available_width(), ROW_HEIGHT * rows as f32 - 8.0),
                    Sense::hover(),
                );
                draw(ui, &web, (own, "It"), rect.with_max_y(rect.bottom() + 8.0), context);
            }
            None if is_alive => widgets::note(ui, "Looking for its parents…"),
            None => {}
        }
        if species.has_sexes() && !species.has_one_copy() && ui::focus::get(ui).is_none() {
            ui.horizontal_wrapped(|ui| crosses(ui, animal, species, pedigree, context));
        }
    }
}

fn crosses(
    ui: &mut Ui,
    animal: &Individual,
    species: &Species,
    pedigree: Option<&Pedigree>,
    context: &mut TabContext,
) {
    let by_gene =
        |genotypes: Vec<String>| BTreeMap::from_iter(species.makeup.genes.keys().cloned().zip(genotypes));
    let (place, mut parents) =
        (usize::from(animal.sex() != foodweb::SEXES[0]), context.viewer.parents.clone());
    let both = pedigree
        .map(|own| &own.parents[..])
        .filter(|all| all.iter().all(|own| own.genotypes.len() == species.makeup.genes.len()));
    if let Some([mother, father]) = both
        && widgets::button(ui, icon::GRID_FOUR, "Cross its parents", "Show their Punnett square").clicked()
    {
        parents = [mother, father].map(|own| by_gene(own.genotypes.clone()));
    } else if widgets::button(
        ui,
        "",
        ["Use as mother", "Use as father"][place],
        "Put it in the Punnett square",
    )
    .clicked()
    {
        parents[place] = by_gene(
            (0..species.makeup.genes.len()).map(|gene| animal.genome().written(species, gene)).collect(),
        );
    } else {
        return;
    }
    let viewer = &mut *context.viewer;
    (viewer.parents, viewer.wants_the_square, viewer.chosen) =
        (parents, true, Some(Part::Species(animal.species)));
    viewer.picked.iter_mut().for_each(|picked| picked.is_held = false);
    viewer.drawer.turn_to(Page::Genes);
    ui.request_repaint();
}

/// Draws an animal at the bottom of `room`, under its forebears. As in any pedigree, a female is round and a male square.
fn draw(ui: &Ui, web: &FoodWeb, (own, role): (&Pedigree, &str), room: Rect, context: &mut TabContext) {
    let (painter, colours) = (ui.painter(), theme::colours());
    let tile = Rect::from_center_size(
        pos2(room.center().x, room.bottom() - ROW_HEIGHT + SIDE / 2.0),
        Vec2::splat(SIDE),
    );
    let width = room.width() / own.parents.len().max(1) as f32;
    for (place, parent) in own.parents.iter().enumerate() {
        let above = Rect::from_min_max(
            room.min + vec2(width * place as f32, 0.0),
            pos2(room.left() + width * (place + 1) as f32, room.bottom() - ROW_HEIGHT),
        );
        let level = tile.top() - ROW_HEIGHT + SIDE / 2.0;
        painter.line(
            vec![pos2(above.center().x, level), pos2(tile.center().x, level), tile.center_top()],
            (1.5, colours.muted),
        );
        let word = if own.parents.len() == 1 { "parent" } else { ["mother", "father"][place] };
        draw(
            ui,
            web,
            (parent, &if role == "It" { format!("Its {word}") } else { format!("{role}'s {word}") }),
            above,
            context,
        );
    }
    let is_square = web.settings()[own.animal.species].has_sexes() && own.animal.sex() != foodweb::SEXES[0];
    painter.rect(
        tile,
        if is_square { 3.0 } else { SIDE / 2.0 },
        crate::art::NEUTRAL,
        (1.5, colours.muted),
        egui::StrokeKind::Outside,
    );
    context.viewer.art.draw(painter, Styles::of(web).remembered(&own.animal), tile.shrink(3.0));
    let genotype = if own.genotypes.is_empty() { "no genes".to_owned() } else { own.genotypes.join(" ") };
    let words =
        widgets::one_line(painter, genotype.clone(), theme::bold(12.0), colours.text, room.width() - 4.0);
    let label = Rect::from_center_size(tile.center_bottom() + vec2(0.0, 11.0), words.size());
    painter.rect_filled(label, 2, colours.panel);
    painter.galley(label.min, words, colours.text);
    let (response, text) =
        (ui.interact(tile, ui.id().with(role), Sense::hover()), format!("{role}: {genotype}"));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &text));
    response.on_hover_text(text);
}
