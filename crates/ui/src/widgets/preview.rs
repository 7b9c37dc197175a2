//! How a file was read, for the user to check and to change before it is used.

use super::icon;
use crate::theme;
use egui::{RichText, ScrollArea, Sense, Ui, vec2};
use tables::{ColumnPreview, Question, Sheets};

const WIDTH: f32 = 620.0;
const NARROWEST_COLUMN: f32 = 110.0;
const ROW_HEIGHT: f32 = 19.0;
/// What the title, the outcome and the buttons need of the window's height.
const ROUND_THE_BODY: f32 = 190.0;

/// What the user decided about a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Use,
    Cancel,
}

/// A dialog with `body`, the `note` on how the file was read, and the `outcome`: what it gives, or why nothing.
pub fn file_preview(
    ctx: &egui::Context,
    title: &str,
    note: Option<String>,
    outcome: Result<&str, &str>,
    body: impl FnOnce(&mut Ui),
) -> Option<Verdict> {
    let (verdict, is_closed) = super::dialog(ctx, title, WIDTH, |ui| {
        let height = ctx.content_rect().height() - ROUND_THE_BODY;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        super::scrolled(ui, "preview", area, |area, ui| {
            area.show(ui, |ui| {
                body(ui);
                note.into_iter().for_each(|note| super::note(ui, note));
            })
        });
        match outcome {
            Ok(summary) => {
                _ = ui.add(egui::Label::new(RichText::new(summary).font(theme::bold(13.5))).wrap())
            }
            Err(sentence) => super::error(ui, sentence),
        }
        let buttons = |ui: &mut Ui| {
            let take = |ui: &mut Ui| {
                super::primary_button(ui, icon::CHECK, "Use these", "Take the file as it is shown")
            };
            let is_taken = super::when(ui, outcome.is_ok(), take).clicked();
            let is_left = super::button(ui, "", "Cancel", "Do without this file (Esc)").clicked();
            is_taken.then_some(Verdict::Use).or(is_left.then_some(Verdict::Cancel))
        };
        ui.horizontal(|ui| super::from_right(ui, buttons)).inner
    });
    verdict.or(is_closed.then_some(Verdict::Cancel))
}

/// A menu of a workbook's sheets if it has several, and the name of the one that was picked.
pub fn sheet_picker(ui: &mut Ui, Sheets { names, chosen }: &Sheets) -> Option<String> {
    let all = names.iter().cloned().zip(0..);
    let picked =
        (names.len() > 1).then(|| ui.horizontal(|ui| super::menu(ui, "Sheet", *chosen, all)).inner)??;
    (picked != *chosen).then(|| names[picked].clone())
}

/// A doubtful cell with a button for each thing that it could be, and the one that was clicked.
pub fn question<T: Copy + PartialEq>(ui: &mut Ui, question: &Question<T>, now: Option<T>) -> Option<T> {
    let row = |ui: &mut Ui| {
        let colour = if now.is_some() { theme::colours().muted } else { theme::colours().text };
        ui.label(RichText::new(format!("Read {} as", tables::words::quoted(&question.about))).color(colour));
        let is_clicked = |(label, answer): &&(String, T)| {
            super::toggle(ui, now == Some(*answer), "", label, "Read it so, and all that are like it")
                .clicked()
        };
        question.answers.iter().filter(is_clicked).last().map(|(_, answer)| *answer)
    };
    ui.horizontal_wrapped(row).inner
}

/// A table's columns side by side, each a button that shows its first cells. It returns the one clicked. Those
/// that make the `time` are marked with a clock.
pub fn column_picker(
    ui: &mut Ui,
    columns: &[ColumnPreview],
    is_chosen: impl Fn(usize) -> bool,
    time: &[usize],
) -> Option<usize> {
    let (gap, across) = (ui.spacing().item_spacing.x, columns.len().max(3) as f32);
    let width = ((ui.available_width() + gap) / across - gap).floor().max(NARROWEST_COLUMN);
    let rows = 1 + columns.iter().map(|column| column.samples.len()).max().unwrap_or(0);
    let (size, mut picked) = (vec2(width, rows as f32 * ROW_HEIGHT + 14.0), None);
    let row = |ui: &mut Ui| {
        for (place, column) in columns.iter().enumerate() {
            picked = picked
                .or(is_clicked(ui, column, size, is_chosen(place), time.contains(&place)).then_some(place));
        }
    };
    super::scrolled(ui, "columns", ScrollArea::horizontal(), |area, ui| {
        area.show(ui, |ui| ui.horizontal(row))
    });
    picked
}

fn is_clicked(ui: &mut Ui, column: &ColumnPreview, size: egui::Vec2, is_chosen: bool, is_time: bool) -> bool {
    let ((rect, response), colours) = (ui.allocate_exact_size(size, Sense::click()), theme::colours());
    let idle = if response.hovered() { colours.hovered } else { colours.raised };
    super::highlight(ui, &response, 7, if is_chosen { colours.accent_dim } else { idle });
    let mark = if is_chosen {
        icon::CHECK
    } else if is_time {
        icon::HOURGLASS
    } else {
        ""
    };
    let heading = super::caption(mark, &column.label);
    let heading = (heading, theme::bold(13.0), if is_chosen { colours.accent } else { colours.text });
    let cell = |cell: &String| {
        (cell.clone(), theme::regular(12.5), if is_chosen { colours.text } else { colours.muted })
    };
    for (row, (text, font, colour)) in
        [heading].into_iter().chain(column.samples.iter().map(cell)).enumerate()
    {
        let galley = super::one_line(ui.painter(), text, font, colour, size.x - 18.0);
        ui.painter().galley(rect.min + vec2(9.0, 7.0 + row as f32 * ROW_HEIGHT), galley, colour);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    super::named(response, &format!("Column {}", column.label), "Take this column").clicked()
}
