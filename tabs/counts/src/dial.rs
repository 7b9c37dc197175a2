//! The slider and the field of one parameter.

use analysis::fitting::Slider;
use chart::significant;
use egui::Ui;
use engine::number::real;
use ui::widgets::{self, Entry};

/// Room for the longest that [`brief`] gives.
const FIELD_WIDTH: f32 = 96.0;

/// A value to so many digits, with an exponent wherever it would not fit its field without.
pub fn brief(value: f64, digits: usize) -> String {
    let is_ordinary = value == 0.0 || (1e-3..1e8).contains(&value.abs());
    if is_ordinary {
        significant(value, digits)
    } else {
        format!("{:e}", analysis::significant(value, digits))
    }
}

/// Tells whether the value has changed.
pub fn show(ui: &mut Ui, slider: &mut Slider, entry: &mut Entry) -> bool {
    let (name, tip) = (slider.parameter.label, format!("{} in the equations", slider.parameter.key));
    let before = slider.value;
    let rail = egui::Slider::new(&mut slider.value, slider.range.clone()).logarithmic(slider.is_logarithmic);
    let width = (ui.available_width() - FIELD_WIDTH - ui.spacing().item_spacing.x).max(20.0);
    widgets::named(widgets::slim(ui, width, rail.smart_aim(false)), &format!("{name} slider"), &tip);
    let typed = entry.show(ui, name, &tip, brief(slider.value, 4), FIELD_WIDTH);
    slider.value = typed.and_then(|text| entry.settle(real(name, &text))).unwrap_or(slider.value);
    slider.value != before
}
