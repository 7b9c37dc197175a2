//! The teacher's editor. The lesson is the run beside it: its start, and what was done to it.

mod draft;
mod enclosing;
mod handing_out;
mod page;
mod question;

use super::Wish;
use super::parts::{footer, heading};
use draft::{Draft, DraftPage};
use egui::Ui;
use enclosing::Enclosing;
use engine::Notes;
use engine::words::counted;
use handing_out::HandingOut;
use lesson::{Fault, Lesson, Script};
use std::sync::Arc;
use tab::AnySession;
use ui::keeper::WorkId;
use ui::services::Services;
use ui::widgets::{self, icon};
use worlds::{AnyRun, Scenes, Start};

/// What goes into a run's notes for the editor to open on this script, or on a blank one.
pub fn draft_of(script: Option<&Script>) -> Arc<str> {
    let blank = || Draft { own_world: true, pages: vec![DraftPage::default()], ..Draft::default() };
    stored(&script.map_or_else(blank, Draft::of))
}

/// The lesson that is being written about a run, if one is.
pub fn lesson_about(run: &dyn AnyRun, scenes: Scenes) -> Option<Result<Arc<Lesson>, Fault>> {
    Some(make(&serde_json::from_str(run.notes().draft.as_ref()?).unwrap_or_default(), run, scenes))
}

fn make(draft: &Draft, run: &dyn AnyRun, scenes: Scenes) -> Result<Arc<Lesson>, Fault> {
    let (script, Start { settings, schedule }) = (draft.script()?, run.start()?);
    script.check(&settings, &schedule, scenes.find(run.scene())?.panels)?;
    // Its pages say what is hidden, and it has a seed of its own.
    let notes = Notes {
        seed_locked: false,
        hides_counts: false,
        coursework: None,
        draft: None,
        ..run.notes().clone()
    };
    Ok(Arc::new(Lesson { script, settings, schedule, seed: Some(run.seed()), notes }))
}

fn stored(draft: &Draft) -> Arc<str> {
    serde_json::to_string(draft).unwrap_or_default().into()
}

/// The draft that is being written beside one run.
pub struct Editor {
    run: WorkId,
    draft: Draft,
    is_stored: bool,
    page: usize,
    /// The last page to be removed, with its place, until it is put back.
    removed: Option<(usize, DraftPage)>,
    /// What came of the draft when it was last tried or handed out.
    made: Option<Result<Arc<Lesson>, Fault>>,
    handing_out: Option<HandingOut>,
    enclosing: Enclosing,
}

impl Editor {
    /// Makes `editor` that of the session's run, if a lesson is being written about that.
    pub fn follow(editor: &mut Option<Self>, session: &mut dyn AnySession) {
        let (run, notes) = (session.work_id(), session.notes());
        let page = editor.take_if(|editor| editor.run != run).map_or(0, |old| old.page);
        if let (None, Some(text)) = (&editor, &notes.draft) {
            let mut draft: Draft = serde_json::from_str(text).unwrap_or_default();
            draft.pages.resize_with(draft.pages.len().clamp(1, 200), DraftPage::default);
            let page = page.min(draft.pages.len() - 1);
            *editor = Some(Self {
                run,
                draft,
                is_stored: true,
                page,
                removed: None,
                made: None,
                handing_out: None,
                enclosing: Enclosing::default(),
            });
        }
        if let Some(editor) = editor.as_mut().filter(|editor| !editor.is_stored) {
            editor.is_stored =
                session.set_notes(Notes { draft: Some(stored(&editor.draft)), ..notes.clone() }).is_ok();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.enclosing.is_busy()
    }

    pub fn lesson(&self) -> Option<Arc<Lesson>> {
        self.made.clone()?.ok()
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        scenes: Scenes,
        session: &mut dyn AnySession,
        services: &mut Services,
    ) -> Option<Wish> {
        let tip = "Close the editor. What you wrote is kept under Resume.";
        let close = |ui: &mut Ui| {
            widgets::quiet_button(ui, false, icon::X, "Close the editor", tip)
                .clicked()
                .then_some(Wish::Leave)
        };
        let mut wish = heading(ui, "Write a lesson", close);
        let (before, settings) = (self.draft.clone(), session.start_settings());
        let panels = scenes.find(settings.scene()).map(|scene| scene.panels).unwrap_or_default();
        wish = footer(ui, |ui| self.actions(ui, session, scenes, services)).or(wish);
        self.enclosing.tend(&mut self.draft.pages[self.page], services);
        widgets::scrolling(ui, "editor", |ui| {
            self.title_and_speed(ui, session.changes_since_start());
            self.page_buttons(ui);
            let (id, page) = (self.draft.fresh_id(), &mut self.draft.pages[self.page]);
            let wanted = ui.push_id(self.page, |ui| page.ui(ui, &settings, panels, id)).inner;
            wanted.into_iter().for_each(|enclosure| enclosure.ask_for(services));
        });
        if self.draft != before {
            self.is_stored = false;
            self.made.take_if(|made| made.is_err());
            // An answer that is mended after handing out counts in the marking.
            if let Some(old) = self.lesson()
                && let Ok(new) = make(&self.draft, &*session.run(), scenes)
                && new.script.is_same_as(&old.script)
            {
                self.made = Some(Ok(new));
            }
            ui.request_repaint();
        }
        if let Some(handing_out) = &mut self.handing_out {
            let (own, is_closed) = handing_out.dialog(ui, services);
            self.handing_out.take_if(|_| is_closed || own.is_some());
            wish = own.or(wish);
        }
        wish
    }

    fn actions(
        &mut self,
        ui: &mut Ui,
        session: &dyn AnySession,
        scenes: Scenes,
        services: &Services,
    ) -> Option<Wish> {
        if let Some(Err(fault)) = &self.made {
            widgets::error(ui, fault);
        }
        let (tries, hands_out) = ui
            .horizontal(|ui| {
                let tries = widgets::button(ui, icon::STUDENT, "Try it", "See the lesson as a student will");
                let tip = "Give it to a class as a file, a link or a page, without its answers";
                let hands_out = widgets::from_right(ui, |ui| {
                    widgets::primary_button(ui, icon::SHARE_NETWORK, "Hand out", tip)
                });
                (tries.clicked(), hands_out.clicked())
            })
            .inner;
        if tries || hands_out {
            let made = make(&self.draft, &*session.run(), scenes);
            self.page = made.as_ref().err().and_then(|fault| fault.page).unwrap_or(self.page);
            self.handing_out = made
                .clone()
                .ok()
                .filter(|_| hands_out)
                .map(|own| HandingOut::new(own, scenes, &*services.host));
            self.made = Some(made);
            ui.request_repaint();
        }
        self.lesson().filter(|_| tries).map(Wish::Try)
    }

    fn title_and_speed(&mut self, ui: &mut Ui, changes: usize) {
        widgets::note(
            ui,
            match changes {
                0 => "It starts from this world at step 0.".to_owned(),
                _ => format!(
                    "It starts from this world at step 0, and repeats your {}. Undo leaves one out.",
                    counted(changes as u64, "change")
                ),
            },
        );
        widgets::text_field(ui, "Lesson title", &mut self.draft.title, "Title", ui.available_width(), false);
        ui.horizontal(|ui| {
            let tip = "Each student's seed comes from their name, so that counts cannot be copied";
            widgets::switch(ui, &mut self.draft.own_world, "A world for each", tip);
            widgets::from_right(ui, |ui| {
                widgets::text_field(ui, "Lesson speed", &mut self.draft.speed, "usual", 50.0, false)
                    .on_hover_text("Steps a second");
                widgets::muted(ui, "Speed");
            });
        });
    }

    /// A button for each page, and those that add, move and remove one.
    fn page_buttons(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Pages");
        let pages = &mut self.draft.pages;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for place in 0..pages.len() {
                let (number, name) = ((place + 1).to_string(), format!("Page {}", place + 1));
                if widgets::icon_toggle(ui, place == self.page, &number, &name, &name).clicked() {
                    self.page = place;
                }
            }
            if widgets::icon_button(ui, icon::PLUS, "Add a page", "Add a page after this one").clicked() {
                self.page += 1;
                pages.insert(self.page, DraftPage::default());
            }
            if self.page > 0
                && widgets::quiet_button(
                    ui,
                    false,
                    icon::ARROW_LEFT,
                    "Move the page up",
                    "Swap it with the page before",
                )
                .clicked()
            {
                self.page -= 1;
                pages.swap(self.page, self.page + 1);
            }
            if pages.len() > 1
                && widgets::quiet_button(ui, false, icon::TRASH, "Remove the page", "Remove this page")
                    .clicked()
            {
                self.removed = Some((self.page, pages.remove(self.page)));
                self.page = self.page.min(pages.len() - 1);
            }
            let tip = "Put back the page that was removed";
            let is_wanted = |_: &mut _| {
                widgets::quiet_button(ui, false, icon::ARROW_U_UP_LEFT, "Put the page back", tip).clicked()
            };
            if let Some((place, page)) = self.removed.take_if(is_wanted) {
                self.page = place.min(pages.len());
                pages.insert(self.page, page);
            }
        });
    }
}

/// A menu that shows `now`, and the value that was chosen from it.
fn choose<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    (shown, now): (&str, Option<&T>),
    width: f32,
    options: impl IntoIterator<Item = (String, T)>,
) -> Option<T> {
    let (menu, mut chosen) =
        (egui::ComboBox::from_id_salt(name).selected_text(shown).width(width).truncate(), None);
    let response = widgets::drop_down(ui, menu, |ui| {
        for (label, value) in options {
            if ui.selectable_label(Some(&value) == now, label).clicked() {
                chosen = Some(value);
                ui.close();
            }
        }
    });
    widgets::named(response, name, name);
    chosen
}

/// A row that ends in a cross, and whether that was pressed.
fn removable(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui)) -> bool {
    let row = |ui: &mut Ui| {
        let name = format!("Remove {name}");
        let is_removed = widgets::quiet_button(ui, false, icon::X, &name, &name).clicked();
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), add);
        is_removed
    };
    ui.horizontal(|ui| widgets::from_right(ui, row)).inner
}
