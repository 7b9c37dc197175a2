//! A list of animals in columns, of which only the rows in sight are made.

use crate::viewer::{MeadowPage, Viewer};
use egui::{Align2, Color32, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};
use meadow::Animal;
use picture::sprite::Pose;
use ui::{theme, widgets};
use worlds::meadow::picture::{backing, figure};

/// Every row starts with the animal's picture.
const PICTURE_WIDTH: f32 = 28.0;
const SCROLL_BAR_WIDTH: f32 = 10.0;

/// A column's heading and width. The first, the name, takes what the others leave.
pub type Column = (&'static str, f32);

fn row_height() -> f32 {
    if theme::is_upright() { theme::control_height() } else { 24.0 }
}

/// The `columns`, with the second as wide as the longest ID.
pub fn with_room_for_ids<const N: usize>(mut columns: [Column; N], meadow: &meadow::Meadow) -> [Column; N] {
    let digits = meadow.animals().last().map_or(1, |newest| newest.id().to_string().len());
    columns[1].1 = (8.0 + 7.5 * digits as f32).max(36.0);
    if theme::is_upright() {
        // Text is larger there.
        columns.iter_mut().for_each(|(_, width)| *width *= 1.2);
    }
    columns
}

/// The picture's cell, then each column's.
fn cells(row: Rect, columns: &[Column]) -> Vec<Rect> {
    let name_width = row.width() - PICTURE_WIDTH - columns[1..].iter().map(|(_, width)| width).sum::<f32>();
    let widths = [PICTURE_WIDTH, name_width].into_iter().chain(columns[1..].iter().map(|&(_, width)| width));
    widths
        .scan(row.left(), |left, width| {
            Some(Rect::from_x_y_ranges(std::mem::replace(left, *left + width)..=*left, row.y_range()))
        })
        .collect()
}

fn write(ui: &Ui, cell: Rect, is_name: bool, text: String, font: egui::FontId, colour: Color32) {
    let galley = widgets::one_line(ui.painter(), text, font, colour, cell.width() - 3.0);
    let anchor = if is_name { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
    ui.painter().galley(
        anchor.align_size_within_rect(galley.size(), cell.shrink2(vec2(2.0, 0.0))).min,
        galley,
        colour,
    );
}

/// The headings, with `marked` lit and its text after it. Returns each one's response, the
/// picture's first.
pub fn headings(
    ui: &mut Ui,
    columns: &[Column],
    marked: Option<(usize, &str)>,
    sense: Sense,
) -> Vec<Response> {
    let (row, _) =
        ui.allocate_exact_size(vec2(ui.available_width() - SCROLL_BAR_WIDTH, 20.0), Sense::hover());
    ui.painter().hline(row.x_range(), row.bottom() + 2.0, (1.0, theme::colours().line));
    let titles = [widgets::icon::PAW_PRINT].into_iter().chain(columns.iter().map(|&(title, _)| title));
    let heading = |(index, (title, cell)): (usize, (&str, Rect))| {
        let response = ui.interact(cell, ui.id().with(title), sense);
        let mark = marked.filter(|&(column, _)| column == index).map(|(_, mark)| mark);
        let lit = mark.is_some() || response.has_focus() || (response.hovered() && sense.senses_click());
        write(
            ui,
            cell,
            index < 2,
            format!("{title}{}", mark.unwrap_or_default()),
            theme::bold(11.5),
            if lit { theme::colours().accent } else { theme::colours().muted },
        );
        response
    };
    titles.zip(cells(row, columns)).enumerate().map(heading).collect()
}

/// `count` rows. `row` gives the animal at a place and its texts after the name, or none if it
/// has died since the list was made. A click selects; a click on the selected one inspects.
pub fn list<'a>(
    ui: &mut Ui,
    columns: &[Column],
    count: usize,
    viewer: &mut Viewer,
    row: impl Fn(usize) -> Option<(&'a Animal, Vec<String>)>,
) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let width = ui.available_width() - SCROLL_BAR_WIDTH;
    let rows = |ui: &mut Ui, places: std::ops::Range<usize>| {
        let mut pictures = viewer.sprites.batch(ui.ctx(), 24.0);
        for place in places {
            let (rect, response) = ui.allocate_exact_size(vec2(width, row_height()), Sense::click());
            let Some((animal, texts)) = row(place) else { continue };
            let is_selected = viewer.selected == Some(animal.id());
            if is_selected || response.hovered() || response.has_focus() {
                widgets::highlight(
                    ui,
                    &response,
                    5,
                    if is_selected { theme::colours().accent_dim } else { theme::colours().raised },
                );
            }
            let cells = cells(rect, columns);
            let badge = Rect::from_center_size(cells[0].center() - vec2(2.0, 0.0), vec2(22.0, 21.0));
            ui.painter().rect_filled(badge, 5, theme::colour(backing(animal.species())));
            let (sprite, pose) = figure(animal, Pose::upright(badge.center().into(), 22.0), 0.0);
            pictures.add(sprite, pose, Color32::WHITE);
            write(ui, cells[1], true, animal.name().to_owned(), theme::regular(13.0), theme::colours().text);
            cells[2..].iter().zip(texts).for_each(|(&cell, text)| {
                write(ui, cell, false, text, theme::regular(12.0), theme::colours().muted)
            });
            response.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Button, true, format!("Row {}: {}", place + 1, animal.name()))
            });
            if response
                .on_hover_text(if is_selected { "Click again to inspect" } else { "Click to select" })
                .clicked()
            {
                viewer.select(Some(animal.id()));
                viewer.drawer.page = if is_selected { MeadowPage::Inspect } else { viewer.drawer.page };
            }
        }
        pictures.paint(ui.painter());
    };
    let area = egui::ScrollArea::vertical().auto_shrink(false);
    widgets::scrolled(ui, "animals", area, |area, ui| area.show_rows(ui, row_height(), count, rows));
}

/// A coordinate or a distance, with a decimal while there is room for one.
pub fn number(value: f64) -> String {
    format!("{value:.*}", usize::from((-99.9..999.9).contains(&value)))
}
