//! Fields that several of the meadow's forms share.

use egui::{Key, RichText, Ui};
use engine::Refusal;
use engine::number::real;
use engine::words::capitalised;
use meadow::{Measure, Offset};
use ui::{theme, widgets};

/// Whether a refusal is about this key.
pub fn is_about(refusal: Option<&Refusal>, key: &str) -> bool {
    refusal.is_some_and(|refusal| refusal.key.as_deref() == Some(key))
}

/// Fields side by side, each under its label. `field` is given the width for one.
pub fn labelled_row<T>(
    ui: &mut Ui,
    items: &[T],
    label: impl Fn(&T) -> String,
    mut field: impl FnMut(&mut Ui, &T, f32),
) {
    let width = (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0;
    ui.horizontal_top(|ui| {
        for item in items {
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.label(RichText::new(label(item)).font(theme::regular(11.5)).color(theme::colours().muted));
                field(ui, item, width);
            });
        }
    });
}

/// "Torso, cm".
pub fn measure_label(measure: &Measure) -> String {
    let name = capitalised(measure.property.word());
    if measure.unit.is_empty() { name } else { format!("{name}, {}", measure.unit) }
}

/// dx, dy and dz as typed. An empty one is 0.
#[derive(Default)]
pub struct OffsetFields([String; 3]);

impl OffsetFields {
    const KEYS: [&str; 3] = ["dx", "dy", "dz"];

    /// Shows the three, and returns whether Enter was pressed. Typing withdraws the refusal.
    pub fn show(&mut self, ui: &mut Ui, owner: &str, width: f32, refusal: &mut Option<Refusal>) -> bool {
        let mut entered = false;
        for (key, text) in Self::KEYS.into_iter().zip(&mut self.0) {
            let field = widgets::text_field(
                ui,
                &format!("{owner} {key}"),
                text,
                key,
                width,
                is_about(refusal.as_ref(), key),
            );
            refusal.take_if(|_| field.changed() || ui.input(|input| input.key_pressed(Key::Escape)));
            entered |= widgets::was_entered(
                &field.on_hover_text(format!("The change in {}; empty is 0", &key[1..])),
            );
        }
        entered
    }

    pub fn offset(&self) -> Result<Offset, Refusal> {
        let part = |index: usize| {
            if self.0[index].trim().is_empty() { Ok(0.0) } else { real(Self::KEYS[index], &self.0[index]) }
        };
        if self.0.iter().all(|text| text.trim().is_empty()) {
            return Err(Refusal::about("dx", "Type a number for dx, dy or dz first."));
        }
        Ok(Offset { dx: part(0)?, dy: part(1)?, dz: part(2)? })
    }
}
