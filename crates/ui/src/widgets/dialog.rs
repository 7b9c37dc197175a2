//! A card over the whole window, which takes all clicks and keys.

use egui::Ui;

/// Shows `add` under a title, `width` wide if there is room. It also tells whether the user closed it: by its
/// button, by Esc, or by a click outside.
pub fn dialog<T>(ctx: &egui::Context, title: &str, width: f32, add: impl FnOnce(&mut Ui) -> T) -> (T, bool) {
    dialog_boxed(ctx, title, width, Box::new(add))
}

fn dialog_boxed<T>(ctx: &egui::Context, title: &str, width: f32, add: super::Contents<T>) -> (T, bool) {
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(16);
    let modal = egui::Modal::new(egui::Id::new(("dialog", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 64.0));
        let header = ui.horizontal(|ui| {
            ui.heading(title);
            super::from_right(ui, |ui| {
                super::icon_button(ui, super::icon::X, "Close", "Close this (Esc)").clicked()
            })
        });
        (add(ui), header.inner)
    });
    let is_closed = modal.should_close() || modal.inner.1;
    (modal.inner.0, is_closed)
}
