//! Shows a table of the report, cell for cell as the results file has it.

use super::parts::{self, left_of, right_of};
use super::stage::figure;
use cup::Cup;
use cup::report::{self, Cell, Table};
use egui::{Rect, Ui, vec2};
use ui::{theme, widgets};
use worlds::cup::picture::Kit;

const ROW_HEIGHT: f32 = 22.0;
const PADDING: f32 = 6.0;
const SHIRT_ROOM: f32 = 21.0;
const CROWN_ROOM: f32 = 16.0;

pub fn ui(ui: &mut Ui, cup: &Cup, table: &Table) {
    parts::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(egui::RichText::new(&table.title).font(theme::bold(14.0)));
        let widths = widths(ui, table);
        let headings = table
            .headings
            .iter()
            .enumerate()
            .map(|(column, heading)| Cell { is_figure: table.holds_figures(column), ..Cell::words(heading) });
        let headings: Vec<Cell> = headings.collect();
        for (index, cells) in [&headings].into_iter().chain(&table.rows).enumerate() {
            let rect = parts::strip(ui, ROW_HEIGHT);
            let words: Vec<&str> = cells.iter().map(|cell| &*cell.text).collect();
            parts::describe(ui, rect, &words.join(" "));
            if ui.is_rect_visible(rect) {
                if index % 2 == 1 {
                    ui.painter().rect_filled(rect, 4, ui.visuals().faint_bg_color);
                }
                row(ui, cup, rect, cells.iter().zip(&widths), index == 0);
            }
        }
    });
}

/// The ranking by each factor, side by side.
pub fn factor_rankings(ui: &mut Ui, cup: &Cup) {
    widgets::section(ui, "Rankings by each factor");
    parts::tiles(ui, &report::factor_rankings(cup), 210.0, 3, |ui, table| self::ui(ui, cup, table));
}

/// Figures get the room that they need, and words share what is left.
fn widths(ui: &Ui, table: &Table) -> Vec<f32> {
    let measure = |text: &str, size| {
        ui.painter().layout_no_wrap(text.to_owned(), theme::regular(size), theme::colours().text).size().x
    };
    let needed = |column: usize| {
        let longest = table.rows.iter().map(|row| &row[column].text).max_by_key(|text| text.len());
        let crown = if table.rows.iter().any(|row| row[column].leads) { CROWN_ROOM } else { 0.0 };
        longest.map_or(0.0, |text| crown + measure(text, 14.0)).max(measure(&table.headings[column], 11.5))
            + 2.0 * PADDING
    };
    let columns = 0..table.headings.len();
    let figures: f32 = columns.clone().filter(|&column| table.holds_figures(column)).map(needed).sum();
    let wordy = columns.clone().filter(|&column| !table.holds_figures(column)).count().max(1) as f32;
    let share = ((ui.available_width() - figures) / wordy).min(220.0);
    let counted = |column: &usize| table.holds_figures(*column) && table.headings[*column] != "#";
    let spare = (ui.available_width() - figures - share * wordy)
        / columns.clone().filter(counted).count().max(1) as f32;
    let width = |column| match table.holds_figures(column) {
        true => needed(column) + if counted(&column) { spare } else { 0.0 },
        false => share,
    };
    columns.map(width).collect()
}

fn row<'a>(
    ui: &Ui,
    cup: &Cup,
    rect: Rect,
    cells: impl Iterator<Item = (&'a Cell, &'a f32)>,
    is_heading: bool,
) {
    let (painter, mut left) = (ui.painter(), rect.left());
    for (cell, &width) in cells {
        let area = Rect::from_x_y_ranges(left..=left + width, rect.y_range());
        left += width;
        let (font, colour) = match (is_heading, cell.leads) {
            (true, _) => (theme::regular(11.5), theme::colours().muted),
            (false, true) => (theme::bold(13.0), theme::colours().accent),
            (false, false) => (theme::regular(13.0), theme::colours().text),
        };
        let indent = cell.team.map_or(0.0, |team| {
            figure::shirt(painter, area.left_center() + vec2(PADDING + 8.0, 0.0), 15.0, Kit::of(cup, team));
            SHIRT_ROOM
        });
        let anchor = if cell.is_figure { right_of(area, PADDING) } else { left_of(area, PADDING + indent) };
        let drawn = parts::text(painter, anchor, &cell.text, font, colour, width - PADDING - indent);
        if cell.leads {
            let before = (drawn.left_center() - vec2(4.0, 0.0), egui::Align2::RIGHT_CENTER);
            parts::text(
                painter,
                before,
                widgets::icon::CROWN_SIMPLE,
                theme::regular(11.0),
                theme::colours().accent,
                20.0,
            );
        }
    }
}
