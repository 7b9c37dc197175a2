//! Areas that scroll, by the keyboard too. egui's own neither follow the focus nor take keys.

use super::Contents;
use crate::{keys, theme};
use egui::scroll_area::{DragScroll, ScrollAreaOutput, ScrollSource};
use egui::{ComboBox, Id, Key, Rect, Response, ScrollArea, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

/// How far an arrow key scrolls.
const LINE: f32 = 48.0;

/// A panel's contents, scrolling when they are too tall.
pub fn scrolling<T>(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    scrolling_in(ui, name, ScrollArea::vertical().auto_shrink(false), Box::new(add))
}

pub(super) fn scrolling_in<T>(ui: &mut Ui, name: &str, area: ScrollArea, add: Contents<T>) -> T {
    scrolled(ui, name, area, |area, ui| area.show(ui, |ui| following_focus(ui, add).0))
}

/// Shows `area` through `show`. While it has more than fits, Tab stops at it and keys scroll it.
pub fn scrolled<T>(
    ui: &mut Ui,
    name: &str,
    area: ScrollArea,
    show: impl FnOnce(ScrollArea, &mut Ui) -> ScrollAreaOutput<T>,
) -> T {
    // The stop comes before the contents, so it goes by where they overflowed in the last frame.
    let stop_id = ui.id().with((name, "stop"));
    let overflowed = ui.data(|data| data.get_temp::<Option<Rect>>(stop_id)).flatten();
    let stop = overflowed.map(|rect| ui.interact(rect, stop_id, Sense::focusable_noninteractive()));
    let area =
        area.id_salt(name).scroll_source(ScrollSource { drag: DragScroll::Always, ..ScrollSource::ALL });
    let ScrollAreaOutput { inner, id, mut state, content_size, inner_rect } = show(area, ui);
    let excess = (content_size - inner_rect.size()).max(Vec2::ZERO);
    ui.data_mut(|data| data.insert_temp(stop_id, (excess.max_elem() > 0.5).then_some(inner_rect)));
    let Some(stop) = stop.filter(Response::has_focus) else { return inner };
    stop.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("Scroll {name}")));
    super::hold_arrows(ui.ctx(), stop_id);
    ui.painter().rect_stroke(inner_rect, 6, (1.5, theme::colours().accent), egui::StrokeKind::Inside);
    if let Some(way) = keyed_way(ui, inner_rect.height() - LINE, excess) {
        state.offset = (state.offset + way).clamp(Vec2::ZERO, excess);
        state.store(ui.ctx(), id);
        ui.ctx().request_repaint();
    }
    inner
}

/// How far this frame's key scrolls an area that has `excess` out of sight.
fn keyed_way(ui: &Ui, page: f32, excess: Vec2) -> Option<Vec2> {
    let moves = [
        (Key::PageUp, vec2(0.0, -page)),
        (Key::PageDown, vec2(0.0, page)),
        (Key::Home, -excess),
        (Key::End, excess),
    ];
    let leap =
        ui.input(|input| moves.into_iter().find(|&(key, _)| input.key_pressed(key))).map(|(_, way)| way);
    ui.input(keys::arrow).map(|way| way * LINE).or(leap)
}

/// Runs `add` inside a scrolling area, and brings any of its controls that takes the focus into
/// sight. It also tells whether one of them has the focus.
fn following_focus<T>(ui: &mut Ui, add: Contents<T>) -> (T, bool) {
    let ctx = ui.ctx().clone();
    let focused = || {
        let id = ctx.memory(egui::Memory::focused)?;
        ctx.viewport(|viewport| viewport.this_pass.widgets.get(id).map(|widget| (id, widget.rect)))
    };
    let (before, result) = (focused(), add(ui));
    let inside = focused().filter(|&now| Some(now) != before);
    let shown = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or(ui.id().with("shown"), None::<Id>), inside.map(|(id, _)| id))
    });
    if let Some((_, rect)) = inside.filter(|&(id, _)| Some(id) != shown) {
        ui.scroll_to_rect(rect.expand2(vec2(0.0, 12.0)), None);
    }
    (result, inside.is_some())
}

/// A menu of choices. As a click does, Enter or Space on one of them closes it.
pub fn drop_down(ui: &mut Ui, menu: ComboBox, add: impl FnOnce(&mut Ui)) -> Response {
    drop_down_boxed(ui, menu, Box::new(add))
}

fn drop_down_boxed(ui: &mut Ui, menu: ComboBox, add: Contents<()>) -> Response {
    let shown = menu.show_ui(ui, |ui| following_focus(ui, add).1);
    if shown.inner == Some(true)
        && ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Space))
    {
        egui::Popup::close_all(ui);
        shown.response.request_focus();
    }
    shown.response
}
