//! One thing to open: its picture, its words and, for a lesson, how far it has come.

use super::catalogue::{Choice, words_of};
use super::progress::{Progress, Record};
use super::thumbnail::{self, Thumbnail};
use egui::text::LayoutJob;
use egui::{Align2, CornerRadius, Rect, Sense, Ui, UiBuilder, Vec2, vec2};
use lesson::Script;
use std::sync::Arc;
use ui::host::Host;
use ui::widgets::{self, icon};
use ui::{stage, theme};

pub const LEAST_WIDTH: f32 = 316.0;
/// The second is for an upright window, whose text is larger.
const HEIGHTS: [f32; 2] = [112.0, 132.0];
/// Its picture is square, unless that would leave the words less than this.
const LEAST_WORDS: f32 = 222.0;
const PADDING: Vec2 = vec2(11.0, 8.0);
const RADIUS: u8 = 10;

/// What a card says.
pub struct About {
    /// What its name begins with.
    pub kind: &'static str,
    pub title: String,
    pub line: &'static str,
    /// It stands in for the picture until that is made.
    pub icon: &'static str,
    /// A lesson's topic, and its pages.
    pub lesson: Option<(&'static str, Arc<Script>)>,
}

impl About {
    pub fn new(kind: &'static str, title: String, line: &'static str, icon: &'static str) -> Self {
        Self { kind, title, line, icon, lesson: None }
    }
}

/// A card in the gallery.
pub struct Card {
    about: About,
    choice: Choice,
    /// What a search finds it by.
    words: Vec<String>,
    pub thumbnail: Thumbnail,
}

impl Card {
    /// A search finds it by the `keywords` as well as by what it says.
    pub fn new(about: About, choice: Choice, keywords: &str) -> Self {
        let words = words_of(&[about.kind, &about.title, about.line, keywords].join(" "));
        Self { about, choice, words, thumbnail: Thumbnail::default() }
    }

    /// Whether each of these begins one of its words. A plural finds the singular too.
    pub fn has(&self, sought: &[String]) -> bool {
        let is_found = |word: &String| {
            self.words.iter().any(|own| own.starts_with(word) || word.strip_suffix('s') == Some(own))
        };
        sought.iter().all(is_found)
    }

    fn progress(&self, record: &Record) -> Option<Progress> {
        record.of(&self.about.lesson.as_ref()?.1.title)
    }

    pub fn is_done(&self, record: &Record) -> bool {
        self.progress(record).is_some_and(Progress::is_done)
    }

    /// Sets its picture going if that was never asked for, and tells whether it did.
    pub fn start_thumbnail(&mut self, ctx: &egui::Context, host: &Arc<dyn Host>) -> bool {
        matches!(&self.choice, Choice::World { scene, recipe, .. } if self.thumbnail.start(ctx, host, scene, recipe))
    }

    /// Gives its place, and what was chosen on it.
    pub fn ui(&self, ui: &mut Ui, width: f32, record: &Record) -> (Rect, Option<Choice>) {
        let height = HEIGHTS[usize::from(theme::is_upright())];
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
        let (colours, name) = (theme::colours(), format!("{}: {}", self.about.kind, self.about.title));
        let (picture, rest) =
            rect.split_left_right_at_x(rect.left() + height.min((width - LEAST_WORDS).max(0.0)));
        let room = rest.shrink2(PADDING);
        if ui.is_rect_visible(rect) {
            ui.painter().rect_filled(rect, RADIUS, colours.raised);
            self.picture(ui, picture);
            self.words(ui, room);
            let is_lit = response.hovered() || response.has_focus();
            let outline = if is_lit { (2.0, colours.accent) } else { (1.0, colours.line) };
            ui.painter().rect_stroke(rect, RADIUS, outline, egui::StrokeKind::Inside);
        }
        let response = widgets::named(response, &name, &format!("Open {name}"));
        let is_clicked = response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked();
        let print = self.about.lesson.as_ref().and_then(|(topic, script)| {
            let corner = Rect::from_min_max(rect.max - Vec2::splat(widgets::quiet_side()), rect.max)
                .translate(Vec2::splat(-5.0));
            self.status(
                ui,
                corner.with_min_x(room.left()).with_max_x(corner.left()),
                topic,
                self.progress(record),
            );
            let mut corner = ui.new_child(UiBuilder::new().max_rect(corner));
            let (name, tip) = (format!("Print {}", script.title), lessons_tab::PRINT_TIP);
            let is_clicked = widgets::quiet_button(&mut corner, false, icon::PRINTER, &name, tip).clicked();
            is_clicked.then(|| Choice::Print(Arc::clone(script)))
        });
        (rect, print.or_else(|| is_clicked.then(|| self.choice.clone())))
    }

    fn picture(&self, ui: &Ui, frame: Rect) {
        let (painter, colours) = (ui.painter(), theme::colours());
        let corners = CornerRadius { nw: RADIUS, sw: RADIUS, ne: 0, se: 0 };
        painter.rect_filled(frame, corners, colours.backdrop);
        match (self.thumbnail.texture(), &self.choice) {
            (Some(texture), _) => {
                let middle = Rect::from_center_size([0.5, 0.5].into(), vec2(frame.aspect_ratio(), 1.0));
                egui::Image::new(texture).uv(middle).corner_radius(corners).paint_at(ui, frame);
            }
            (None, Choice::Counts(example)) => thumbnail::sketch(painter, frame.shrink(12.0), example),
            (None, _) => {
                let (mark, font) = (self.about.icon, theme::regular(30.0));
                painter.text(frame.center(), Align2::CENTER_CENTER, mark, font, colours.muted);
            }
        }
    }

    /// The title, and as much of the line as there is room for.
    fn words(&self, ui: &Ui, mut room: Rect) {
        let (painter, colours) = (ui.painter(), theme::colours());
        room.max.y -= if self.about.lesson.is_some() { widgets::quiet_side() * 0.7 } else { -2.0 };
        for (text, font, colour) in [
            (&*self.about.title, theme::bold(14.0), colours.text),
            (self.about.line, theme::regular(12.0), colours.muted),
        ] {
            let row_height = ui.fonts_mut(|fonts| fonts.row_height(&font));
            let mut job = LayoutJob::simple(text.to_owned(), font, colour, room.width());
            job.wrap.max_rows = ((room.height() / row_height) as usize).max(1);
            let words = painter.layout_job(job);
            let corner = room.min;
            room.min.y += words.size().y + 3.0;
            painter.galley(corner, words, colour);
        }
    }

    /// A lesson's topic, or once it is begun, how far it has come.
    fn status(&self, ui: &Ui, foot: Rect, topic: &str, progress: Option<Progress>) {
        let colours = theme::colours();
        let (mark, words, colour) = match progress {
            None => ("", topic.to_owned(), colours.text),
            Some(own) if own.is_done() => (icon::CHECK_CIRCLE, "Done".to_owned(), colours.success),
            Some(Progress { answered, questions }) => {
                (icon::PENCIL_SIMPLE, format!("Begun: {answered} of {questions} answered"), colours.accent)
            }
        };
        let text = widgets::caption(mark, &words);
        let line = widgets::one_line(ui.painter(), text, theme::regular(12.0), colour, foot.width());
        ui.painter().galley(foot.left_center() - vec2(0.0, line.size().y / 2.0), line, colour);
        if progress.is_some() {
            stage::caption(
                ui,
                foot,
                ("status", &self.about.title),
                &format!("{}, {words}", self.about.title),
            );
        }
    }
}
