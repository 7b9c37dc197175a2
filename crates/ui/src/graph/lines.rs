//! The graph's legend: each line's count, which also hides and shows that line.

use super::ROW_HEIGHT;
use crate::{figures, theme, widgets};
use chart::{Drawing, Population};
use egui::{Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use engine::World;
use engine::run::Run;
use engine::series::figure;
use engine::words::grouped;
use std::collections::BTreeSet;

/// Room for a line's symbol, and after its words.
const SYMBOL_WIDTH: f32 = 17.0;
const GAP: f32 = 6.0;
const WIDEST_WORDS: f32 = 150.0;

/// Which lines are hidden, and how their counts are worded.
#[derive(Default)]
pub struct Lines {
    /// By name, since a place may be another species' in another future.
    hidden: BTreeSet<String>,
    pub singulars: &'static [(&'static str, &'static str)],
}

impl Lines {
    pub fn shows(&self, name: &str) -> bool {
        !self.hidden.contains(name)
    }

    pub fn hide_only(&mut self, names: impl Iterator<Item = String>) {
        self.hidden = names.collect();
    }

    /// "12 snakes" or "1 snake". A name that a user gave has no known singular: "wolves: 1".
    pub fn counted(&self, count: u32, name: &str) -> String {
        match self.singulars.iter().find(|&&(plural, _)| plural == name) {
            _ if count != 1 => format!("{} {name}", grouped(count)),
            Some((_, one)) => format!("1 {one}"),
            None => format!("{name}: 1"),
        }
    }

    /// Lays the counts out from the top of `room` in as many rows as it takes, and returns their height.
    pub fn legend<W: World>(
        &mut self,
        ui: &Ui,
        room: Rect,
        run: &Run<W>,
        peaks: &[(usize, f64)],
        is_attended: bool,
    ) -> f32 {
        let (populations, row, colours) = (Population::all_of(run), run.world().figures(), theme::colours());
        let (ink, mut symbols, mut corner) =
            (figures::ink(colours.panel, 12.0), Drawing::default(), room.min);
        self.hidden.retain(|hidden| populations.iter().any(|own| own.name == *hidden));
        let columns_now = run.columns().list;
        for population @ &Population { ref name, ref label, place, tone, elsewhere, .. } in &populations {
            // In the past, a species may have yet to come, or may have another name.
            let Some(called) = elsewhere.map(|_| &**label).or(columns_now.get(place).map(|own| own.label()))
            else {
                continue;
            };
            let is_shown = self.shows(name);
            let colour = if is_shown { figures::line_colour(population.colour()) } else { colours.muted };
            let widest = WIDEST_WORDS.min(room.width() - SYMBOL_WIDTH);
            let words = |count| {
                let (text, font) = match elsewhere {
                    None => (self.counted(count, called), theme::bold(12.5)),
                    Some(future) => (format!("{label} (future {future})"), theme::regular(12.5)),
                };
                widgets::one_line(ui.painter(), text, font, colour, widest)
            };
            // Room for its peak keeps the others still as a count gains and loses digits.
            let peak = peaks.iter().find(|&&(own, _)| own == place).map_or(0, |&(_, peak)| peak as u32);
            let text = words(figure(row.as_ref(), place));
            let width = SYMBOL_WIDTH + text.size().x.max(words(peak).size().x) + GAP;
            if corner.x > room.left() && corner.x + width - GAP > room.right() {
                corner = egui::pos2(room.left(), corner.y + ROW_HEIGHT);
            }
            let chip = Rect::from_min_size(corner, vec2(width - 2.0, ROW_HEIGHT));
            corner.x += width;
            let label = ui.interact(chip, ui.id().with(("count", place)), Sense::hover());
            label.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text.text()));
            if is_attended {
                self.switch(ui, chip, population);
            }
            let (symbol, start) = (chip.left_center() + vec2(8.0, 0.0), chip.left() + SYMBOL_WIDTH);
            if is_shown && elsewhere.is_some() {
                for dash in [symbol.x - 6.0, symbol.x + 1.0] {
                    ui.painter().hline(dash..=dash + 5.0, symbol.y, (1.5, colour));
                }
            } else if is_shown {
                ink.symbol(&mut symbols, symbol.into(), tone, 4.0);
            } else {
                ui.painter().circle_stroke(symbol, 3.5, (1.0, colour));
                ui.painter().hline(start..=start + text.size().x, symbol.y + 1.0, (1.0, colour));
            }
            ui.painter().galley(egui::pos2(start, symbol.y - text.size().y / 2.0), text, colour);
        }
        figures::paint(ui.painter(), symbols);
        corner.y + ROW_HEIGHT - room.top()
    }

    fn switch(&mut self, ui: &Ui, chip: Rect, Population { name, label, place, .. }: &Population) {
        let response = ui.interact(chip, ui.id().with(("line", place)), Sense::click());
        if response.hovered() || response.has_focus() {
            widgets::highlight(ui, &response, 5, theme::colours().raised);
        }
        let verb = if self.shows(name) { "Hide" } else { "Show" };
        if widgets::named(response, &format!("{verb} {label}"), &format!("{verb} the line of the {label}"))
            .clicked()
        {
            if !self.hidden.remove(name) {
                self.hidden.insert(name.to_owned());
            }
            ui.request_repaint();
        }
    }
}
