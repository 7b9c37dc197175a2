//! The sheet below the world of an upright window. It holds a lesson, a tab's side panel, or both.
//! In a wide window the side panel stands at the right.

use crate::theme::{self, Room};
use crate::widgets::{self, icon};
use egui::{Context, Id, Rect, Ui, UiBuilder, vec2};

const SIDE_PANEL_WIDTH: f32 = 336.0;
/// The sheet's share of the window's height.
const SHARE_OF_A_PHONE: f32 = 0.45;
const SHARE_OF_A_TABLET: f32 = 0.37;

/// What is in the sheet, as it is kept from frame to frame.
#[derive(Clone, Copy, Default)]
struct Sheet {
    /// Where the lesson and the panel go in this frame, if they are on show.
    lesson: Option<Rect>,
    panel: Option<Rect>,
    /// Whether the tab has asked for a panel: in the last frame, and so far in this one.
    had_panel: bool,
    has_panel: bool,
    /// On a phone there is room for only one of the two.
    prefers_panel: bool,
    is_folded: bool,
}

fn change<T>(ctx: &Context, change: impl FnOnce(&mut Sheet) -> T) -> T {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::new("sheet"))))
}

/// Sets its room aside. Call it each frame, before the lesson and the tab are laid out.
pub fn begin_frame(ui: &mut Ui, has_lesson: bool) {
    let before = change(ui, |sheet| *sheet);
    let mut sheet =
        Sheet { lesson: None, panel: None, had_panel: before.has_panel, has_panel: false, ..before };
    // A panel that the student has just opened comes to the front. One that a lesson's page has opened waits.
    sheet.prefers_panel =
        sheet.had_panel && (sheet.prefers_panel || (!before.had_panel && crate::focus::get(ui).is_none()));
    sheet.is_folded &= sheet.had_panel == before.had_panel || has_lesson;
    if !theme::is_upright() || !(has_lesson || sheet.had_panel) {
        change(ui, |own| *own = sheet);
        return ui.skip_ahead_auto_ids(1);
    }
    let frame = theme::panel().inner_margin(egui::Margin::symmetric(12, 4));
    let height = if sheet.is_folded {
        theme::control_height() + 10.0
    } else {
        let share = if theme::is_a_phone() { SHARE_OF_A_PHONE } else { SHARE_OF_A_TABLET };
        (ui.content_rect().height() * share).round()
    };
    egui::Panel::bottom("sheet").frame(frame).resizable(false).exact_size(height).show(ui, |ui| {
        let room = ui.max_rect();
        match (has_lesson, sheet.had_panel) {
            _ if sheet.is_folded => {
                let name = if has_lesson { "Show the lesson" } else { "Show the panel" };
                sheet.is_folded =
                    !widgets::primary_button(ui, icon::CARET_UP, name, "Bring it back up").clicked();
                sheet.prefers_panel &= sheet.is_folded;
            }
            (true, true) if theme::room() == Room::Tablet => {
                let (left, right) = room.split_left_right_at_fraction(0.5);
                ui.painter().vline(room.center().x, room.y_range(), (1.0, theme::colours().line));
                (sheet.lesson, sheet.panel) =
                    (Some(left.with_max_x(left.right() - 12.0)), Some(right.with_min_x(right.left() + 12.0)));
            }
            (true, true) if sheet.prefers_panel => {
                let tip = "Your tools stay as they are";
                sheet.prefers_panel =
                    !widgets::primary_button(ui, icon::STUDENT, "Back to the lesson", tip).clicked();
                sheet.panel = Some(room.with_min_y(ui.cursor().top()));
            }
            (true, _) => sheet.lesson = Some(room),
            (false, _) => sheet.panel = Some(room),
        }
    });
    if (sheet.is_folded, sheet.prefers_panel) != (before.is_folded, before.prefers_panel) {
        ui.request_repaint();
    }
    change(ui, |own| *own = sheet);
}

/// Call it each frame, last.
pub fn end_frame(ctx: &Context) {
    if theme::is_upright() && change(ctx, |sheet| sheet.has_panel != sheet.had_panel) {
        ctx.request_repaint();
    }
}

fn show<T>(ui: &mut Ui, name: &str, place: Option<Rect>, add: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let Some(place) = place else {
        ui.skip_ahead_auto_ids(1);
        return None;
    };
    let mut inside = ui.new_child(UiBuilder::new().id(Id::new((name, "in the sheet"))).max_rect(place));
    inside.set_clip_rect(place.expand2(vec2(8.0, 3.0)));
    crate::regions::start(&inside);
    Some(add(&mut inside))
}

pub fn lesson<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let place = change(ui, |sheet| sheet.lesson);
    show(ui, "lesson", place, add)
}

/// The panel at the right of every tab, or in the sheet of an upright window.
pub fn side_panel(ui: &mut Ui, tab: &'static str, add: impl FnOnce(&mut Ui)) {
    if theme::is_upright() {
        let place = change(ui, |sheet| {
            sheet.has_panel = true;
            sheet.panel
        });
        show(ui, tab, place, add);
        return;
    }
    let side = egui::Panel::right(Id::new((tab, "side"))).frame(theme::panel()).resizable(false);
    side.exact_size(SIDE_PANEL_WIDTH).show(ui, |ui| {
        crate::regions::start(ui);
        add(ui);
    });
}

/// Whether it takes much of the window.
pub fn is_up(ctx: &Context) -> bool {
    change(ctx, |sheet| sheet.lesson.or(sheet.panel).is_some())
}

/// For a lesson's heading, from right to left: the button that folds the sheet, and the way to a panel that is behind.
pub fn buttons(ui: &mut Ui) {
    let folds =
        widgets::quiet_button(ui, false, icon::CARET_DOWN, "Fold the lesson", "Give the world its room")
            .clicked();
    let is_behind = change(ui, |sheet| sheet.had_panel && sheet.panel.is_none());
    let turns = is_behind
        && widgets::button(ui, icon::SLIDERS_HORIZONTAL, "Tools", "The panel that this page uses").clicked();
    if folds || turns {
        change(ui, |sheet| (sheet.is_folded, sheet.prefers_panel) = (folds, turns));
        ui.request_repaint();
    }
}
