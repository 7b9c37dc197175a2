//! Explore: a gallery of things to open, each with a picture and a line.

#[cfg(test)]
mod tests;
mod thumbnail;

use super::Shell;
use crate::scene::{AnyScene, Launch, Scenes};
use egui::text::LayoutJob;
use egui::{Align2, CornerRadius, Rect, Sense, Ui, Vec2, vec2};
use engine::recipe::Recipe;
use engine::words::capitalised;
use std::sync::Arc;
use thumbnail::{SHAPE, Thumbnail};
use ui::host::Host;
use ui::widgets;
use ui::{regions, theme};

const LEAST_CARD_WIDTH: f32 = 196.0;
const GAP: f32 = 12.0;
/// Under a card's picture: its title, and up to four rows of its line.
const WORDS_HEIGHT: f32 = 102.0;

/// One thing to open.
struct Card {
    title: String,
    line: String,
    scene: &'static AnyScene,
    recipe: Recipe,
    thumbnail: Thumbnail,
}

/// Cards under one heading.
struct Section {
    title: String,
    cards: Vec<Card>,
}

impl Section {
    fn of_presets(scene: &'static AnyScene) -> Self {
        let cards = (scene.defaults)().presets().into_iter().map(|(name, about, _)| Card {
            title: capitalised(&name.replace('-', " ")),
            line: about.to_owned(),
            scene,
            recipe: Recipe { preset: Some(name.to_owned()), ..Recipe::default() },
            thumbnail: Thumbnail::default(),
        });
        Self { title: widgets::caption(scene.label.icon, scene.label.name), cards: cards.collect() }
    }
}

/// The gallery. Its pictures are made when they first come into sight, and kept.
#[derive(Default)]
pub struct Gallery {
    sections: Vec<Section>,
    is_open: bool,
}

impl Gallery {
    /// The scene at `first` among the `scenes` heads the list.
    pub fn open(&mut self, scenes: Scenes, first: usize) {
        if self.sections.is_empty() {
            self.sections = scenes.0.iter().map(Section::of_presets).collect();
        }
        let place = |section: &Section| {
            scenes.0.iter().position(|scene| section.cards.iter().any(|card| card.scene.name == scene.name))
        };
        self.sections.sort_by_key(|section| (place(section) != Some(first), place(section)));
        self.is_open = true;
    }

    /// Shows it while it is open, and returns the scene and the recipe of the card that was chosen.
    fn ui(&mut self, ctx: &egui::Context, host: &Arc<dyn Host>) -> Option<(&'static AnyScene, Recipe)> {
        if !self.is_open {
            return None;
        }
        let (screen, mut chosen) = (ctx.content_rect().size(), None);
        self.cards().for_each(|card| card.thumbnail.collect(ctx));
        let mut may_start = !self.cards().any(|card| card.thumbnail.is_under_way());
        let ((), is_closed) = widgets::dialog(ctx, "Explore", 1080.0, |ui| {
            widgets::note(ui, "Choose a world to open it.");
            let height = screen.y - 124.0;
            let columns = (((ui.available_width() - 12.0 + GAP) / (LEAST_CARD_WIDTH + GAP)) as usize).max(1);
            ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
                ui.set_min_height(height);
                widgets::scrolling(ui, "gallery", |ui| {
                    let width = ((ui.available_width() - 6.0 + GAP) / columns as f32 - GAP).floor();
                    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
                    for section in &mut self.sections {
                        regions::start(ui);
                        ui.label(
                            egui::RichText::new(&section.title)
                                .font(theme::bold(15.0))
                                .color(theme::colours().accent),
                        );
                        for row in section.cards.chunks_mut(columns) {
                            ui.horizontal(|ui| {
                                for card in row {
                                    let response = card.ui(ui, width);
                                    if ui.is_rect_visible(response.rect) && may_start {
                                        may_start = !card.thumbnail.start(ui, host, card.scene, &card.recipe);
                                    }
                                    chosen = chosen
                                        .take()
                                        .or(response.clicked().then(|| (card.scene, card.recipe.clone())));
                                }
                            });
                        }
                    }
                });
            });
        });
        self.is_open = !is_closed && chosen.is_none();
        if !self.is_open {
            self.cards().for_each(|card| card.thumbnail.give_up());
        }
        chosen
    }

    fn cards(&mut self) -> impl Iterator<Item = &mut Card> {
        self.sections.iter_mut().flat_map(|section| &mut section.cards)
    }
}

impl Card {
    fn ui(&self, ui: &mut Ui, width: f32) -> egui::Response {
        let picture = vec2(width, (width * SHAPE.y / SHAPE.x).round());
        let (rect, response) = ui.allocate_exact_size(picture + vec2(0.0, WORDS_HEIGHT), Sense::click());
        let (painter, colours, is_lit) =
            (ui.painter(), theme::colours(), response.hovered() || response.has_focus());
        let (frame, top) =
            (Rect::from_min_size(rect.min, picture), CornerRadius { nw: 10, ne: 10, sw: 0, se: 0 });
        painter.rect_filled(rect, 10, colours.raised);
        painter.rect_filled(frame, top, colours.backdrop);
        match self.thumbnail.texture() {
            Some(texture) => egui::Image::new(texture).corner_radius(top).paint_at(ui, frame),
            None => {
                _ = painter.text(
                    frame.center(),
                    Align2::CENTER_CENTER,
                    self.scene.label.icon,
                    theme::regular(30.0),
                    colours.muted,
                )
            }
        }
        let title =
            widgets::one_line(painter, self.title.clone(), theme::bold(14.5), colours.text, width - 20.0);
        painter.galley(frame.left_bottom() + vec2(10.0, 7.0), title, colours.text);
        let mut line =
            LayoutJob::simple(self.line.clone(), theme::regular(12.0), colours.muted, width - 20.0);
        line.wrap.max_rows = 4;
        painter.galley(frame.left_bottom() + vec2(10.0, 29.0), painter.layout_job(line), colours.muted);
        let outline = if is_lit { (2.0, colours.accent) } else { (1.0, colours.line) };
        painter.rect_stroke(rect, 10, outline, egui::StrokeKind::Inside);
        let name = format!("{}: {}", self.scene.label.name, self.title);
        widgets::named(response, &name, &format!("Open {name}"))
            .on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

impl Shell {
    /// The gallery, if it is open. What is chosen there runs at once, unless it is played.
    pub(super) fn explore(&mut self, ctx: &egui::Context) {
        if let Some((scene, recipe)) = self.gallery.ui(ctx, &self.services.host) {
            let (seed, running) = (self.services.host.draw_seed(), scene.played_with.is_none());
            let wait = format!("Building the {}…", scene.label.name.to_lowercase());
            self.launch_later(&wait, move || {
                Ok(Launch { running, ..Launch::of_recipe(scene, &recipe, seed)? })
            });
            ctx.request_repaint();
        }
    }
}
