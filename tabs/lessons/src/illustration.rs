//! A page's picture.

use egui::{ColorImage, Id, Sense, TextureHandle, TextureOptions, Ui};
use lesson::Illustration;
use std::sync::Arc;
use ui::widgets;

const TALLEST: f32 = 180.0;

/// As wide as its panel, with its description. A click shows it as large as the window allows.
pub fn show(ui: &mut Ui, data: &Arc<str>, description: &str) {
    let Some(texture) = texture(ui, data) else {
        return widgets::error(ui, "The picture is damaged.");
    };
    let image = || egui::Image::new(&texture).corner_radius(6).alt_text(description);
    let small = ui.add(image().max_size(egui::vec2(ui.available_width(), TALLEST)).sense(Sense::click()));
    let is_large = Id::new("the picture is large");
    if widgets::named(small, &format!("Picture: {description}"), "Click to see it larger").clicked() {
        ui.data_mut(|data| data.insert_temp(is_large, ()));
    }
    if ui.data(|data| data.get_temp::<()>(is_large)).is_some() {
        let room = ui.ctx().content_rect().size() - egui::vec2(80.0, 150.0);
        let size = texture.size_vec2() * (room / texture.size_vec2()).min_elem().min(2.0);
        let large = |ui: &mut Ui| {
            ui.add(image().fit_to_exact_size(size));
            widgets::note(ui, description);
        };
        if widgets::dialog(ui.ctx(), "Picture", size.x.max(200.0), large).1 {
            ui.data_mut(|data| data.remove::<()>(is_large));
        }
    }
}

/// Only the picture on show is held.
fn texture(ui: &Ui, data: &Arc<str>) -> Option<TextureHandle> {
    let id = Id::new("the lesson's picture");
    let held = ui.data(|own| own.get_temp::<(Arc<str>, Option<TextureHandle>)>(id));
    if let Some((_, texture)) = held.filter(|(own, _)| Arc::ptr_eq(own, data)) {
        return texture;
    }
    let image = Illustration::pixels(data).map(|pixels| ColorImage::from_rgb(pixels.size, &pixels.rgb));
    let texture = image.map(|image| ui.ctx().load_texture("lesson", image, TextureOptions::LINEAR));
    ui.data_mut(|own| own.insert_temp(id, (Arc::clone(data), texture.clone())));
    texture
}
