//! Explore: a gallery of things to open, each with a picture and a line.

#[cfg(test)]
mod tests;
mod thumbnail;

use super::Shell;
use crate::built_in::{self, BuiltIn};
use analysis::fitting::{Example, HARE_AND_LYNX};
use egui::text::LayoutJob;
use egui::{Align2, CornerRadius, Rect, Sense, Ui, Vec2, vec2};
use engine::recipe::Recipe;
use engine::scenario::Scenario;
use engine::words::capitalised;
use lesson::Script;
use std::sync::Arc;
use tab::{TabLabel, WorldTabs};
use tables::MemoryFile;
use thumbnail::{SHAPE, Thumbnail};
use ui::host::Host;
use ui::widgets::{self, icon};
use ui::{regions, theme};
use worlds::{AnyScene, Launch, Scenes};

const LEAST_CARD_WIDTH: f32 = 196.0;
const GAP: f32 = 12.0;
/// Under a card's picture: its title, and up to four rows of its line.
const WORDS_HEIGHT: f32 = 102.0;

/// One thing to open.
struct Card {
    title: String,
    line: String,
    /// What its name begins with.
    kind: &'static str,
    /// It stands in for the picture until that is made.
    icon: &'static str,
    choice: Choice,
    thumbnail: Thumbnail,
}

/// What can be chosen in the gallery.
#[derive(Clone)]
enum Choice {
    World(&'static AnyScene, Box<Recipe>),
    Counts(Example),
    WriteALesson,
    Mark,
}

/// Cards under one heading.
struct Section {
    title: String,
    /// The place among the scenes of the world whose presets they are.
    world: Option<usize>,
    cards: Vec<Card>,
}

impl Section {
    fn of_lessons(scenes: Scenes) -> Self {
        let card = |own: &BuiltIn| {
            let scenario = Scenario::read(MemoryFile::alone("The lesson", own.text.into())).ok()?;
            let scene = scenario.scene(|name| scenes.find(name)).ok()??;
            Some(Card {
                title: Script::parse(own.text).ok()?.title,
                line: own.line.to_owned(),
                kind: "Lesson",
                icon: icon::STUDENT,
                choice: Choice::World(
                    scene,
                    Box::new(Recipe { scenario: Some(scenario), ..Recipe::default() }),
                ),
                thumbnail: Thumbnail::default(),
            })
        };
        Self {
            title: widgets::caption(icon::STUDENT, "Lessons"),
            world: None,
            cards: built_in::ALL.iter().filter_map(card).collect(),
        }
    }

    fn of_counts() -> Self {
        let card = Card {
            title: HARE_AND_LYNX.title.to_owned(),
            line: HARE_AND_LYNX.credit.to_owned(),
            kind: "Counts",
            icon: icon::CHART_SCATTER,
            choice: Choice::Counts(HARE_AND_LYNX),
            thumbnail: Thumbnail::default(),
        };
        Self { title: widgets::caption(icon::CHART_SCATTER, "Real counts"), world: None, cards: vec![card] }
    }

    fn of_presets(slot: usize, scene: &'static AnyScene, label: TabLabel) -> Self {
        let cards = (scene.defaults)().presets().into_iter().map(|(name, about, _)| Card {
            title: capitalised(&name.replace('-', " ")),
            line: about.to_owned(),
            kind: label.name,
            icon: label.icon,
            choice: Choice::World(
                scene,
                Box::new(Recipe { preset: Some(name.to_owned()), ..Recipe::default() }),
            ),
            thumbnail: Thumbnail::default(),
        });
        Self { title: widgets::caption(label.icon, label.name), world: Some(slot), cards: cards.collect() }
    }
}

/// The gallery. Its pictures are made when they first come into sight, and kept.
#[derive(Default)]
pub struct Gallery {
    sections: Vec<Section>,
    is_open: bool,
}

impl Gallery {
    /// The scene at `first` among the `scenes` comes straight after the lessons.
    pub fn open(&mut self, worlds: WorldTabs, first: usize) {
        if self.sections.is_empty() {
            let presets = worlds
                .scenes
                .0
                .iter()
                .enumerate()
                .map(|(slot, scene)| Section::of_presets(slot, scene, worlds.label(scene.name)));
            self.sections = [Section::of_lessons(worlds.scenes)]
                .into_iter()
                .chain(presets)
                .chain([Section::of_counts()])
                .collect();
        }
        self.sections[1..]
            .sort_by_key(|section| (section.world != Some(first), section.world.unwrap_or(usize::MAX)));
        self.is_open = true;
    }

    /// Shows it while it is open, and returns what was chosen.
    fn ui(&mut self, ctx: &egui::Context, host: &Arc<dyn Host>) -> Option<Choice> {
        if !self.is_open {
            return None;
        }
        let (screen, mut chosen) = (ctx.content_rect().size(), None);
        self.cards().for_each(|card| card.thumbnail.collect(ctx));
        let mut may_start = !self.cards().any(|card| card.thumbnail.is_under_way());
        let ((), is_closed) = widgets::dialog(ctx, "Explore", 1080.0, |ui| {
            ui.horizontal(|ui| {
                widgets::note(ui, "Choose a world or a lesson to open it.");
                widgets::from_right(ui, |ui| {
                    if widgets::button(ui, icon::EXAM, "Mark hand-ins", "Turn a class's files into one table")
                        .clicked()
                    {
                        chosen = Some(Choice::Mark);
                    }
                    if widgets::button(
                        ui,
                        icon::PENCIL_SIMPLE,
                        "Write a lesson",
                        "About the world that is open",
                    )
                    .clicked()
                    {
                        chosen = Some(Choice::WriteALesson);
                    }
                });
            });
            let height = screen.y - 134.0;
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
                                    if let (Choice::World(scene, recipe), true) =
                                        (&card.choice, may_start && ui.is_rect_visible(response.rect))
                                    {
                                        may_start = !card.thumbnail.start(ui, host, scene, recipe);
                                    }
                                    chosen =
                                        chosen.take().or(response.clicked().then(|| card.choice.clone()));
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
        match (self.thumbnail.texture(), &self.choice) {
            (Some(texture), _) => egui::Image::new(texture).corner_radius(top).paint_at(ui, frame),
            (None, Choice::World(..)) => {
                painter.text(
                    frame.center(),
                    Align2::CENTER_CENTER,
                    self.icon,
                    theme::regular(30.0),
                    colours.muted,
                );
            }
            (None, Choice::Counts(example)) => thumbnail::sketch(painter, frame.shrink(14.0), example),
            (None, _) => {}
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
        let name = format!("{}: {}", self.kind, self.title);
        widgets::named(response, &name, &format!("Open {name}"))
            .on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

impl Shell {
    /// The gallery, if it is open. A world that is chosen there runs at once, unless it is played or has a lesson.
    pub(super) fn explore(&mut self, ctx: &egui::Context) {
        let Some(choice) = self.gallery.ui(ctx, &self.services.host) else { return };
        match choice {
            Choice::World(scene, recipe) => {
                let running = scene.played_with.is_none() && recipe.notes().coursework.is_none();
                let (seed, name) = (self.services.host.draw_seed(), scene.title.to_lowercase());
                let sessions = self.tabs.iter_mut().flatten().filter_map(|tab| tab.session());
                let names_from =
                    sessions.map(|own| own.present_settings()).find(|own| own.scene() == scene.name);
                let recipe =
                    Recipe { names_from: names_from.filter(|_| recipe.scenario.is_none()), ..*recipe };
                self.launch_later(&format!("Building the {name}…"), move || {
                    Ok(Launch { running, ..Launch::of_recipe(scene, &recipe, seed)? })
                });
            }
            Choice::Counts(example) => self.counts.open_example(&example),
            Choice::WriteALesson => self.write_a_lesson(),
            Choice::Mark => self.mark(Vec::new()),
        }
        ctx.request_repaint();
    }
}
