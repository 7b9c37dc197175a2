//! The dialog in which a run's chart gets its title, size, lines and scale.

use chart::Design;
use egui::{ColorImage, TextureHandle, TextureOptions, Ui};
use engine::Notes;
use engine::words::capitalised;
use std::sync::Arc;
use tab::exports;
use ui::host::Derived;
use ui::services::Services;
use ui::theme;
use ui::widgets::{self, Entry, icon};
use worlds::AnyRun;

const WIDTH: f32 = 760.0;
/// What the title and the controls need of the window's height.
const ROUND_THE_PREVIEW: f32 = 210.0;

/// A copy of the run, and the choices so far.
pub struct Designer {
    run: Arc<dyn AnyRun>,
    design: Design,
    title: Entry,
    size: Entry,
    drawn: Derived<Design, Arc<ColorImage>>,
    preview: Option<(Arc<ColorImage>, TextureHandle)>,
}

impl Designer {
    pub fn new(run: Arc<dyn AnyRun>) -> Self {
        let design = Design { title: run.notes().title.clone(), ..Design::default() };
        let (title, size, drawn, preview) = Default::default();
        Self { run, design, title, size, drawn, preview }
    }

    /// Shows it, and returns whether it stays open.
    pub fn ui(&mut self, ctx: &egui::Context, services: &mut Services) -> bool {
        let (chosen, is_closed) = widgets::dialog(ctx, "Design a chart", WIDTH, |ui| {
            self.fields(ui);
            ui.horizontal_wrapped(|ui| self.lines_and_scale(ui));
            self.preview(ui, services);
            let charts = exports::charts(Arc::clone(&self.run), &self.design);
            let buttons = |ui: &mut Ui| {
                let offered = charts.into_iter();
                offered
                    .filter(|chart| {
                        widgets::primary_button(ui, icon::EXPORT, chart.label, chart.tip).clicked()
                    })
                    .last()
            };
            ui.horizontal(|ui| widgets::from_right(ui, buttons)).inner
        });
        let stays = !is_closed && chosen.is_none();
        chosen.into_iter().for_each(|export| services.export(export));
        stays
    }

    fn fields(&mut self, ui: &mut Ui) {
        let Self { design, title, size, .. } = self;
        ui.horizontal_wrapped(|ui| {
            widgets::muted(ui, "Title");
            let for_the_size = if theme::is_a_phone() { 0.0 } else { 240.0 };
            let width = ui.available_size_before_wrap().x - for_the_size;
            let now = design.title.clone().unwrap_or_default();
            let typed = title.show(ui, "Title", "Empty gives the usual title", now, width);
            design.title =
                typed.and_then(|text| title.settle(Notes::title_from(&text))).unwrap_or(design.title.take());
            theme::is_a_phone().then(|| ui.end_row());
            ui.horizontal(|ui| widgets::muted(ui, "Size, as in 960x600"));
            let now = design.size.map(|[width, height]| format!("{width}x{height}")).unwrap_or_default();
            let tip = "Width and height, as in 960x600. Empty makes room for all the notes.";
            let parse =
                |text: String| (!text.trim().is_empty()).then(|| Design::parse_size(&text)).transpose();
            let typed = size.show(ui, "Size", tip, now, ui.available_size_before_wrap().x);
            design.size = typed.and_then(|text| size.settle(parse(text))).unwrap_or(design.size);
        });
        [title, size].iter().for_each(|entry| entry.show_refusal(ui));
    }

    fn lines_and_scale(&mut self, ui: &mut Ui) {
        widgets::muted(ui, "Scale");
        for (scaling, word) in Design::SCALES {
            let tip =
                "One scale for all lines, small graphs one above another, or equal heights for equal factors";
            if widgets::toggle(ui, self.design.scaling == Some(scaling), "", &capitalised(word), tip)
                .clicked()
            {
                self.design.scaling = Some(scaling).filter(|_| self.design.scaling != Some(scaling));
            }
        }
        widgets::divider(ui);
        let (names, chosen) = (self.run.populations().into_iter(), &mut self.design.series);
        let mut is_on = |name: &String| {
            let mut on = chosen.is_empty() || chosen.contains(name);
            widgets::switch(ui, &mut on, &capitalised(name), "Draw this line");
            on
        };
        let on: Vec<String> = names.map(|population| population.name).filter(|name| is_on(name)).collect();
        // The last line stays.
        if !on.is_empty() {
            *chosen = on;
        }
    }

    fn preview(&mut self, ui: &mut Ui, services: &Services) {
        self.drawn.keep_up(ui, &*services.host, self.design.clone(), || {
            let (run, design, side) =
                (Arc::clone(&self.run), self.design.clone(), WIDTH * ui.pixels_per_point());
            move || Arc::new(ui::cells::image(&picture::svg::render(&run.chart(&design), side as u32)))
        });
        let is_new =
            |image: &&Arc<ColorImage>| self.preview.as_ref().is_none_or(|(old, _)| !Arc::ptr_eq(old, image));
        if let Some(image) = self.drawn.latest().filter(is_new).cloned() {
            self.preview =
                Some((Arc::clone(&image), ui.load_texture("chart", image, TextureOptions::LINEAR)));
        }
        let width = ui.available_width();
        let room = egui::vec2(width, (ui.content_rect().height() - ROUND_THE_PREVIEW).min(0.64 * width));
        let (rect, _) = ui.allocate_exact_size(room, egui::Sense::hover());
        if let Some((_, texture)) = &self.preview {
            let size = texture.size_vec2() * (room / texture.size_vec2()).min_elem();
            egui::Image::new(texture).paint_at(ui, egui::Rect::from_center_size(rect.center(), size));
        }
    }
}
