//! Explore: a gallery of lessons and worlds to open, by unit, with a search.

mod card;
mod catalogue;
mod progress;
#[cfg(test)]
mod tests;
mod thumbnail;

use super::Shell;
use super::kept::Contents;
use super::launching::Cause;
use card::Card;
use catalogue::{Choice, Section, Shelf};
use egui::{RichText, Ui, Vec2, vec2};
use engine::recipe::Recipe;
use engine::words::quoted;
use progress::Record;
use std::sync::Arc;
use ui::host::Host;
use ui::widgets::{self, icon};
use ui::{regions, theme};
use worlds::Launch;

const WIDTH: f32 = 1240.0;
const GAP: f32 = 10.0;
const INDEX_WIDTH: f32 = 196.0;
const MENU_WIDTH: f32 = 200.0;
/// In a narrower dialog the index is a menu, and the teacher's buttons lose their words.
const ROOM_FOR_THE_INDEX: f32 = 820.0;
/// The dialog's margins, besides the row of its title.
const MARGINS: f32 = 74.0;

/// The gallery. Its pictures are made when they first come into sight, and kept.
#[derive(Default)]
pub struct Gallery {
    sections: Vec<Section>,
    is_open: bool,
    shelf: Shelf,
    /// The title of the one section on show. With none, the whole shelf is.
    only: Option<&'static str>,
    search: String,
    has_asked_for_focus: bool,
    record: Record,
}

impl Gallery {
    /// Shows it while it is open, and returns what was chosen.
    fn ui(&mut self, ctx: &egui::Context, host: &Arc<dyn Host>) -> Option<Choice> {
        if !self.is_open {
            return None;
        }
        self.cards().for_each(|card| card.thumbnail.collect(ctx));
        self.record.collect(ctx);
        let (chosen, is_closed) = widgets::dialog(ctx, "Explore", WIDTH, |ui| {
            let (top, has_room) = (ui.cursor().top(), ui.available_width() >= ROOM_FOR_THE_INDEX);
            let errand = self.toolbar(ui, has_room);
            if !has_room {
                ui.horizontal(|ui| {
                    self.index_menu(ui);
                    self.search_field(ui);
                });
            }
            ui.add_space(4.0);
            let height =
                ctx.content_rect().height() - MARGINS - theme::control_height() - (ui.cursor().top() - top);
            let size = vec2(ui.available_width(), height);
            let body =
                ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Min), |ui| {
                    ui.set_min_height(height);
                    if has_room {
                        let column = egui::Layout::top_down(egui::Align::Min);
                        ui.allocate_ui_with_layout(vec2(INDEX_WIDTH, height), column, |ui| self.index(ui));
                        ui.add_space(GAP);
                    }
                    ui.vertical(|ui| self.list(ui, host)).inner
                });
            errand.or(body.inner)
        });
        self.is_open = !is_closed && chosen.as_ref().is_none_or(|own| matches!(own, Choice::Print(_)));
        if !self.is_open {
            self.cards().for_each(|card| card.thumbnail.give_up());
            self.record = Record::default();
        }
        chosen
    }

    /// The two shelves, the search, and what a teacher can do.
    fn toolbar(&mut self, ui: &mut Ui, has_room: bool) -> Option<Choice> {
        let row = |ui: &mut Ui| {
            for (shelf, mark, tip) in [
                (Shelf::Lessons, icon::STUDENT, "Pages and questions, for about 20 minutes each"),
                (Shelf::Worlds, icon::COMPASS, "Ready-made worlds to watch and to change"),
            ] {
                let is_on = self.shelf == shelf && !self.is_searching();
                if widgets::toggle(ui, is_on, mark, shelf.title(), tip).clicked() {
                    self.turn_to(ui, shelf, None);
                }
            }
            if has_room {
                // The search stands over the cards.
                let cards_left = ui.max_rect().left() + INDEX_WIDTH + GAP + ui.spacing().item_spacing.x;
                ui.add_space((cards_left - ui.cursor().left()).max(0.0));
                self.search_field(ui);
            }
            widgets::from_right(ui, |ui| {
                let errands = [
                    (Choice::Mark, icon::EXAM, "Mark hand-ins", "Turn a class's files into one table"),
                    (
                        Choice::WriteALesson,
                        icon::PENCIL_SIMPLE,
                        "Write a lesson",
                        "About the world that is open",
                    ),
                ];
                let is_clicked = |(choice, mark, name, tip)| {
                    widgets::folding_button(ui, has_room, mark, name, tip).clicked().then_some(choice)
                };
                errands.into_iter().filter_map(is_clicked).last()
            })
        };
        ui.horizontal(row).inner
    }

    fn search_field(&mut self, ui: &mut Ui) {
        let (hint, width) =
            (widgets::caption(icon::MAGNIFYING_GLASS, "Search"), ui.available_width().min(280.0));
        let field = widgets::text_field(ui, "Search", &mut self.search, &hint, width, false);
        // On a tablet, the focus would bring up a keyboard over half of the gallery.
        if !std::mem::replace(&mut self.has_asked_for_focus, true)
            && !ui.input(|input| input.has_touch_screen())
        {
            field.request_focus();
        }
    }

    fn is_searching(&self) -> bool {
        !self.search.trim().is_empty()
    }

    fn turn_to(&mut self, ctx: &egui::Context, shelf: Shelf, only: Option<&'static str>) {
        (self.shelf, self.only) = (shelf, only);
        self.search.clear();
        ctx.request_repaint();
    }

    fn on_the_shelf(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(|section| section.shelf == self.shelf)
    }

    /// The shelf's sections, each with how many cards it has, or how many of its lessons are done.
    fn index(&mut self, ui: &mut Ui) {
        regions::start(ui);
        ui.set_width(INDEX_WIDTH);
        let tally = |cards: Vec<&Card>| match cards.iter().filter(|card| card.is_done(&self.record)).count() {
            0 => cards.len().to_string(),
            done => format!("{} {done}/{}", icon::CHECK, cards.len()),
        };
        let all = (None, icon::CARDS, tally(self.on_the_shelf().flat_map(|own| &own.cards).collect()));
        let each =
            self.on_the_shelf().map(|own| (Some(own.title), own.icon, tally(own.cards.iter().collect())));
        let rows: Vec<_> = [all].into_iter().chain(each).collect();
        widgets::scrolling(ui, "index", |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (only, mark, tally) in rows {
                let (title, is_on) = (only.unwrap_or("All"), self.only == only && !self.is_searching());
                let tally = RichText::new(tally).font(theme::regular(12.0)).color(theme::colours().muted);
                let words = (widgets::caption(mark, title), egui::Atom::grow(), tally);
                let row = egui::Button::selectable(is_on, words)
                    .min_size(vec2(ui.available_width(), theme::control_height() + 4.0));
                let name = format!("Show {title}");
                if widgets::named(ui.add(row), &name, &name).clicked() {
                    self.turn_to(ui, self.shelf, only);
                }
            }
        });
    }

    fn index_menu(&mut self, ui: &mut Ui) {
        let each = self.on_the_shelf().map(|own| (own.title.to_owned(), Some(own.title)));
        let choices: Vec<_> = [("All".to_owned(), None)].into_iter().chain(each).collect();
        let now = self.only.filter(|_| !self.is_searching());
        if let Some(only) = widgets::fixed(ui, MENU_WIDTH, |ui| widgets::menu(ui, "Show", now, choices)) {
            self.turn_to(ui, self.shelf, only);
        }
    }

    /// The cards on show, under their headings. A search looks on both shelves.
    fn list(&mut self, ui: &mut Ui, host: &Arc<dyn Host>) -> Option<Choice> {
        let (words, mut chosen) = (catalogue::words_of(&self.search), None);
        let mut may_start = !self.cards().any(|card| card.thumbnail.is_under_way());
        let (is_searching, Self { sections, shelf, only, record, search, .. }) = (self.is_searching(), self);
        let is_wanted = |own: &&mut Section| {
            is_searching || (own.shelf == *shelf && only.is_none_or(|title| title == own.title))
        };
        let view = (*shelf, *only, words.clone());
        // Each view has a place of its own in the scroll, so a new one starts at its top.
        ui.push_id(view, |ui| {
            widgets::scrolling(ui, "gallery", |ui| {
                let room = ui.available_width() - 6.0 + GAP;
                let columns = ((room / (card::LEAST_WIDTH + GAP)) as usize).max(1);
                let (width, mut is_empty) = ((room / columns as f32 - GAP).floor(), true);
                ui.spacing_mut().item_spacing = Vec2::splat(GAP);
                for section in sections.iter_mut().filter(is_wanted) {
                    let heading = section.heading(is_searching);
                    let mut cards: Vec<_> =
                        section.cards.iter_mut().filter(|card| card.has(&words)).collect();
                    if cards.is_empty() {
                        continue;
                    }
                    ui.add_space(if std::mem::take(&mut is_empty) { 4.0 } else { 8.0 });
                    regions::start(ui);
                    ui.label(RichText::new(heading).font(theme::bold(15.0)).color(theme::colours().accent));
                    for row in cards.chunks_mut(columns) {
                        ui.horizontal(|ui| {
                            for card in row {
                                let (rect, choice) = card.ui(ui, width, record);
                                if may_start && ui.is_rect_visible(rect) {
                                    may_start = !card.start_thumbnail(ui, host);
                                }
                                chosen = chosen.take().or(choice);
                            }
                        });
                    }
                }
                if is_empty {
                    widgets::note(ui, format!("Nothing has {}. Try fewer words.", quoted(search.trim())));
                }
            });
        });
        chosen
    }

    fn cards(&mut self) -> impl Iterator<Item = &mut Card> {
        self.sections.iter_mut().flat_map(|section| &mut section.cards)
    }
}

impl Shell {
    /// The worlds of the tab that was last on show come first.
    pub(super) fn open_gallery(&mut self) {
        let (record, gallery) = (self.look_for_progress(), &mut self.gallery);
        if gallery.sections.is_empty() {
            gallery.sections = catalogue::sections(self.world_tabs);
        }
        let scene = self.scenes.0[self.last_world].name;
        gallery.sections.sort_by_key(|section| (section.shelf, section.scene != Some(scene), section.rank));
        gallery.search.clear();
        (gallery.is_open, gallery.has_asked_for_focus, gallery.record) = (true, false, record);
    }

    /// The gallery, if it is open. A world that is chosen there runs at once, unless it is played or has a lesson.
    pub(super) fn explore(&mut self, ctx: &egui::Context) {
        let Some(choice) = self.gallery.ui(ctx, &self.services.host) else { return };
        match choice {
            Choice::World { scene, recipe, introduction } => {
                let running = scene.played_with.is_none() && recipe.notes().coursework.is_none();
                let (seed, name) = (self.services.host.draw_seed(), scene.title.to_lowercase());
                let sessions = self.tabs.iter_mut().flatten().filter_map(|tab| tab.session());
                let names_from =
                    sessions.map(|own| own.present_settings()).find(|own| own.scene() == scene.name);
                let recipe =
                    Recipe { names_from: names_from.filter(|_| recipe.scenario.is_none()), ..*recipe };
                let wait = format!("Building the {name}…");
                let build = move || Ok(Launch { running, ..Launch::of_recipe(scene, &recipe, seed)? });
                match introduction {
                    Some(own) => {
                        self.open_later(&wait, Cause::Introduced(own), move || build().map(Contents::World))
                    }
                    None => self.launch_later(&wait, build),
                }
            }
            Choice::Print(script) => self.services.export(lessons_tab::worksheet(&script)),
            Choice::Counts(example) => self.counts.open_example(&example),
            Choice::WriteALesson => self.write_a_lesson(),
            Choice::Mark => self.mark(Vec::new()),
        }
        ctx.request_repaint();
    }
}
