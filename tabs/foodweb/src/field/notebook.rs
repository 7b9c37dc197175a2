//! The samples themselves: the latest transect as a kite diagram, and the rows of the table.

use crate::viewer::TabContext;
use egui::{Sense, Ui, Vec2, vec2};
use engine::World;
use engine::words::{counted, grouped};
use foodweb::{FoodWeb, Placing};
use ui::{figures, theme, widgets};
use worlds::foodweb::field::{Kite, Sample, samples};

/// The export has them all.
const MOST_ROWS: usize = 60;

pub fn kite(ui: &mut Ui, web: &FoodWeb) {
    let Some(kite) = Kite::of(web) else { return };
    widgets::section(ui, "Along the transect");
    let (ink, size) =
        (figures::ink(theme::colours().panel, 12.0), vec2(ui.available_width(), kite.height(12.0)));
    let (plot, ()) = figures::show(ui, size, |drawing, area| kite.draw(drawing, area, &ink));
    widgets::named(plot, "Kite diagram", "Each band is as wide as the count in a quadrat");
}

pub fn table(ui: &mut Ui, web: &FoodWeb, context: &mut TabContext) {
    let all = web.notebook().samples();
    widgets::section(ui, &format!("Notebook: {}", counted(all as u64, "sample")));
    let shown: Vec<Sample> = samples(web).rev().take(MOST_ROWS).collect();
    let (settings, looks) = (web.settings(), web.settings().appearances());
    let species: Vec<_> =
        settings.cast().filter(|(id, _)| shown.iter().any(|own| own.count(*id).is_some())).collect();
    let has_catches = shown.iter().any(|own| own.catch.is_some());
    let grid = egui::Grid::new("notebook")
        .striped(true)
        .min_col_width(22.0)
        .min_row_height(16.0)
        .spacing([8.0, 2.0]);
    let rows = |ui: &mut Ui| {
        ["No.", "Step", "How"].into_iter().for_each(|title| _ = widgets::muted(ui, title));
        for (id, own) in &species {
            let (square, heading) = ui.allocate_exact_size(Vec2::splat(22.0), Sense::hover());
            context.viewer.art.draw(ui.painter(), looks[id.index()], square);
            widgets::named(heading, &format!("Column of {}", own.name), &own.name);
        }
        has_catches.then(|| {
            widgets::muted(ui, "Marked").on_hover_text("How many of those caught had a mark already")
        });
        ui.end_row();
        for sample in &shown {
            let cells = [grouped(sample.number as u64), grouped(sample.step), how(sample).to_owned()];
            cells.into_iter().for_each(|cell| _ = widgets::muted(ui, cell));
            let counts = species
                .iter()
                .map(|(id, _)| sample.count(*id))
                .chain(sample.catch.map(|own| Some(own.marked)));
            counts.for_each(|count| _ = ui.label(count.map(grouped).unwrap_or_default()));
            ui.end_row();
        }
    };
    egui::ScrollArea::horizontal().id_salt("notebook").show(ui, |ui| grid.show(ui, rows));
    if all > MOST_ROWS {
        widgets::note(ui, "The earlier ones are under Export, in Notebook (CSV).");
    }
}

fn how(sample: &Sample) -> &'static str {
    match sample.plot.map(|(placing, ..)| placing) {
        Some(Placing::Chosen) => "chosen",
        Some(Placing::Random) => "random",
        Some(Placing::Line) => "line",
        None => "net",
    }
}
