//! A card over the whole window, which takes all clicks and keys.

use egui::{Id, Order, Ui};

/// Shows `add` under a title, `width` wide if there is room, and scrolling if it is taller than the window. It also
/// tells whether the user closed it: by its button, by Esc, or by a click outside.
pub fn dialog<T>(ctx: &egui::Context, title: &str, width: f32, add: impl FnOnce(&mut Ui) -> T) -> (T, bool) {
    dialog_boxed(ctx, title, width, Box::new(add))
}

/// Call it in each frame for which a dialog is open. It tells whether no later one is.
pub fn stack_dialog(ctx: &egui::Context, id: Id) -> bool {
    let pass = ctx.cumulative_pass_nr();
    ctx.data_mut(|data| {
        // In the order in which they were opened, each with the pass in which it was last seen.
        let open = data.get_temp_mut_or_default::<Vec<(Id, u64)>>(Id::new("open dialogs"));
        open.retain(|&(_, seen)| seen + 1 >= pass);
        match open.iter_mut().find(|(own, _)| *own == id) {
            Some((_, seen)) => *seen = pass,
            None => open.push((id, pass)),
        }
        open.last().is_some_and(|&(last, _)| last == id)
    })
}

fn dialog_boxed<T>(ctx: &egui::Context, title: &str, width: f32, add: super::Contents<T>) -> (T, bool) {
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(16);
    let id = Id::new(("dialog", title));
    // The drawn file dialog is an ordinary window, and so can cover nothing in the foreground.
    let order = if stack_dialog(ctx, id) { Order::Foreground } else { Order::Middle };
    let modal =
        egui::Modal::new(id).area(egui::Modal::default_area(id).order(order)).frame(frame).show(ctx, |ui| {
            ui.set_width(
                width.min(ctx.content_rect().width() - if crate::theme::is_upright() { 40.0 } else { 64.0 }),
            );
            let header = ui.horizontal(|ui| {
                ui.heading(title);
                super::from_right(ui, |ui| {
                    super::icon_button(ui, super::icon::X, "Close", "Close this (Esc)").clicked()
                })
            });
            let round =
                frame.total_margin().sum().y + header.response.rect.height() + ui.spacing().item_spacing.y;
            let height = ctx.content_rect().height() - round;
            let room = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            (super::scroll::scrolling_in(ui, title, room, add), header.inner)
        });
    let is_closed = modal.should_close() || modal.inner.1;
    (modal.inner.0, is_closed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dialog_that_was_opened_last_is_on_top_whichever_is_drawn_last() {
        let frame = |ui: &mut Ui, open: &mut Vec<&str>| {
            for title in ["First", "Second"].into_iter().filter(|title| open.contains(title)) {
                dialog(ui, title, 200.0, |_| {});
            }
            if open.contains(&"File") {
                let id = Id::new(("dialog", "File"));
                stack_dialog(ui, id);
                egui::Window::new("File").id(id).current_pos([0.0, 0.0]).show(ui, |_| {});
                ui.move_to_top(egui::LayerId::new(Order::Middle, id));
            }
        };
        let mut harness = egui_kittest::Harness::new_ui_state(frame, Vec::new());
        for open in
            [&["Second"][..], &["Second", "First"], &["Second", "First", "File"], &["Second", "First"]]
        {
            *harness.state_mut() = open.to_vec();
            harness.run_steps(4);
            let top = harness.ctx.layer_id_at([20.0, 10.0].into()).filter(|_| open.contains(&"File"));
            let top = top.or(harness.ctx.memory(|memory| memory.top_modal_layer()));
            assert_eq!(top.map(|layer| layer.id), open.last().map(|title| Id::new(("dialog", title))));
        }
    }
}
