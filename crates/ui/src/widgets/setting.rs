//! The parts of a row that edits one setting.

use super::Entry;
use crate::theme;
use egui::{Sense, Slider, Ui, vec2};
use engine::settings::{Amount, Kind, Setting, Value};
use engine::words::capitalised;
use engine::{AnySettings, Refusal, number};

pub const FIELD_WIDTH: f32 = 66.0;

/// That of the name at the start of a row.
pub fn label_width(ui: &Ui) -> f32 {
    if theme::is_upright() && ui.max_rect().width() > 600.0 { 200.0 } else { 120.0 }
}

/// The name at the start of a row.
pub fn row_label(ui: &mut Ui, text: &str, tip: &str) {
    row_label_with_unit(ui, [text, ""], tip);
}

/// A setting's name and unit, at the start of its row.
pub fn setting_label(ui: &mut Ui, setting: &Setting, tip: &str) {
    row_label_with_unit(ui, [&setting.label, setting.unit], tip);
}

/// The unit goes under the name, where it takes no room from the slider.
pub fn row_label_with_unit(ui: &mut Ui, [name, unit]: [&str; 2], tip: &str) {
    let [name_font, unit_font] = [13.0, 11.0].map(theme::regular);
    let width = label_width(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, theme::control_height()), Sense::hover());
    let write = |text: &str, font, colour, drop: f32| {
        let words = super::one_line(ui.painter(), text.to_owned(), font, colour, width);
        ui.painter().galley(rect.left_center() + vec2(0.0, drop - words.size().y / 2.0), words, colour);
    };
    let half_line = (0.6 * unit_font.size).round();
    write(name, name_font, theme::colours().text, if unit.is_empty() { 0.0 } else { 1.0 - half_line });
    write(unit, unit_font, theme::colours().muted, half_line);
    let spoken = || if unit.is_empty() { name.to_owned() } else { format!("{name} ({unit})") };
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, spoken()));
    response.on_hover_text(tip);
}

/// What a setting is, its key, and what it allows.
pub fn setting_tip(setting: &Setting) -> String {
    format!("{} ({}: {}.)", setting.help, setting.key, setting.kind.allowed())
}

/// All the values of a setting that has only a few.
pub fn options(kind: Kind) -> Option<Vec<Value>> {
    match kind {
        Kind::Flag => Some(vec![Value::Flag(false), Value::Flag(true)]),
        Kind::Choice(words) => Some(words.iter().map(|&word| Value::Choice(word.to_owned())).collect()),
        Kind::OneOf(numbers) => Some(numbers.iter().copied().map(Value::Whole).collect()),
        _ => None,
    }
}

/// The controls for any setting but a file, and what the user gave through them.
pub fn edit_value(
    ui: &mut Ui,
    setting: &Setting,
    value: &Value,
    entry: &mut Entry,
    tip: &str,
) -> Option<Result<Value, Refusal>> {
    if let &Value::Flag(mut flag) = value {
        let response = super::switch(ui, &mut flag, "", tip);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &setting.label));
        return response.clicked().then_some(Ok(Value::Flag(flag)));
    }
    if let Some(options) = options(setting.kind) {
        let is_clicked =
            |option: &Value| super::toggle(ui, option == value, "", &option.to_string(), tip).clicked();
        return options.into_iter().filter(is_clicked).last().map(Ok);
    }
    let slid = slider(ui, setting.kind, value, &setting.label, tip);
    entry.show_setting(ui, setting, value, tip).or(slid.map(Ok))
}

impl Entry {
    /// Shows the field of a setting, and returns what the user typed in it.
    pub fn show_setting(
        &mut self,
        ui: &mut Ui,
        setting: &Setting,
        value: &Value,
        tip: &str,
    ) -> Option<Result<Value, Refusal>> {
        // Two species' settings may have the same label.
        let field = |ui: &mut Ui| self.show(ui, &setting.label, tip, value.to_string(), FIELD_WIDTH);
        ui.push_id(&*setting.key, field).inner.map(|text| typed_value(setting, &text))
    }
}

/// A chance needs no % sign where it could not be a part of 1.
fn typed_value(Setting { key, kind, .. }: &Setting, text: &str) -> Result<Value, Refusal> {
    let is_a_chance = matches!(kind, Kind::Percent | Kind::Or(_, Kind::Percent));
    match number::real(key, text).ok().filter(|&bare| is_a_chance && bare > 0.0) {
        Some(bare) if bare > 1.0 => kind.parse(key, &format!("{}%", text.trim())),
        Some(bare) => {
            let [small, large] = [number::exact(bare), number::rounded(bare * 100.0, 9)];
            Err(Refusal::about(key, format!("{key} is ambiguous as {small}: write {small}% or {large}%.")))
        }
        None => kind.parse(key, text),
    }
}

/// A button for each preset, with `effect` after its tooltip; returns the settings of the one clicked.
pub fn presets(ui: &mut Ui, current: &AnySettings, effect: &str) -> Option<AnySettings> {
    let mut chosen = None;
    for (name, about, settings) in current.presets() {
        let tip = format!("{about} {effect}");
        if super::toggle(ui, settings == *current, "", &capitalised(name), tip.trim_end()).clicked() {
            chosen = Some(settings);
        }
    }
    chosen
}

/// A slider that leaves room for a field after it. Wide ranges are logarithmic.
pub fn slider(ui: &mut Ui, kind: Kind, value: &Value, label: &str, tip: &str) -> Option<Value> {
    let whole = |number: f64| number.round() as u32;
    let (mut number, range, make): (f64, _, &dyn Fn(f64) -> Value) = match (kind, value) {
        (Kind::Whole(least, most), &Value::Whole(now)) => {
            (now.into(), least.into()..=most.into(), &|new| Value::Whole(whole(new)))
        }
        (Kind::Real(least, most), &Value::Real(now)) => {
            (now, least..=most, &|new| Value::Real((new * 10.0).round() / 10.0))
        }
        (_, &Value::Amount(Amount::Percent(now))) => {
            (now, 0.0..=100.0, &|new| Value::Amount(Amount::Percent(new.round())))
        }
        (Kind::Amount(most), &Value::Amount(Amount::Count(now))) => {
            (now.into(), 0.0..=most.into(), &|new| Value::Amount(Amount::Count(whole(new))))
        }
        _ => return None,
    };
    let is_wide = *range.end() >= 60.0 && !matches!(value, Value::Amount(Amount::Percent(_)));
    let slider = Slider::new(&mut number, range).logarithmic(is_wide).smallest_positive(1.0);
    let slider = slider.step_by(if matches!(kind, Kind::Real(..)) { 0.1 } else { 1.0 });
    let response = rail(ui, slider, label, tip);
    response.widget_info(|| egui::WidgetInfo::slider(true, number, format!("{label} slider")));
    response.changed().then(|| make(number))
}

/// Any slider, in our look and with room for a field after it.
pub fn rail(ui: &mut Ui, slider: Slider, label: &str, tip: &str) -> egui::Response {
    let width = (ui.available_width() - FIELD_WIDTH - ui.spacing().item_spacing.x).max(20.0);
    let response = slim(ui, width, slider);
    let name = || egui::WidgetInfo::labeled(egui::WidgetType::Slider, true, format!("{label} slider"));
    response.widget_info(name);
    response.on_hover_text(tip)
}

/// A slider in our look, with no figure of its own.
pub fn slim(ui: &mut Ui, width: f32, slider: Slider) -> egui::Response {
    let shown = ui.scope(|ui| {
        (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) =
            (width, if theme::is_upright() { 28.0 } else { 16.0 });
        ui.visuals_mut().selection.bg_fill = theme::colours().accent.gamma_multiply(0.6);
        ui.add(slider.show_value(false).clamping(egui::SliderClamping::Edits))
    });
    shown.inner
}
