//! The part of the form for one varied setting.

use analysis::significant;
use egui::Ui;
use engine::Refusal;
use engine::number::rounded;
use engine::settings::{Amount, Kind, Setting, Settings, Value};
use engine::words::counted;
use lab::Variation;
use ui::theme;
use ui::widgets::{self, icon, options};

/// How many values a newly chosen setting is given, if its range allows.
const VALUES_AT_FIRST: f64 = 10.0;

/// A setting and the range typed for it. One that has only a few values takes them all.
pub struct Dial {
    pub key: String,
    /// From, to and step.
    range: [String; 3],
}

/// What the user did to a dial.
pub enum Choice {
    Chose(String),
    Removed,
}

impl Dial {
    /// A range from about a fifth of the setting's present value to about twice it.
    pub fn around(setting: &Setting, value: &Value) -> Self {
        let (now, least, most, finest, unit) = match (setting.kind, value.clone()) {
            (Kind::Whole(least, most), Value::Whole(now)) => (now.into(), least.into(), most.into(), 1.0, ""),
            (Kind::Amount(most), Value::Amount(Amount::Count(now))) => {
                (now.into(), 0.0, most.into(), 1.0, "")
            }
            (Kind::Real(least, most), Value::Real(now)) => (now, least, most, 0.1, ""),
            (_, Value::Amount(Amount::Percent(now))) => (now, 0.0, 100.0, 1.0, "%"),
            _ => return Self { key: setting.key.to_string(), range: Default::default() },
        };
        let step = significant(2.0 * now / VALUES_AT_FIRST, 1).max(finest);
        let from = step.max(least);
        let to = (from + (VALUES_AT_FIRST - 1.0) * step).min(most);
        Self { key: setting.key.to_string(), range: [from, to, step].map(|number| rounded(number, 6) + unit) }
    }

    pub fn variation(&self, settings: &dyn Settings) -> Result<Variation, Refusal> {
        let [from, to, step] = &self.range;
        let values = match options(settings.setting(&self.key)?.kind) {
            Some(options) => options.iter().map(Value::to_string).collect::<Vec<_>>().join(","),
            None => format!("{from}..{to}:{step}"),
        };
        Variation::parse(settings, &format!("{}={values}", self.key))
    }

    /// Shows the card. Its controls' names begin with `ordinal`; `choices` are the settings on offer.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        ordinal: &str,
        settings: &dyn Settings,
        choices: &[&Setting],
    ) -> Option<Choice> {
        let setting = &settings.setting(&self.key).ok()?;
        let card = egui::Frame::new().stroke((1.0, theme::colours().line)).corner_radius(8).inner_margin(8);
        let shown = card.show(ui, |ui| {
            let chosen = ui.horizontal(|ui| heading(ui, ordinal, setting, choices)).inner;
            if options(setting.kind).is_none() {
                self.range_rows(ui, ordinal, setting);
            }
            match self.variation(settings) {
                Ok(variation) => widgets::note(ui, preview(&variation)),
                Err(refusal) => widgets::error(ui, refusal),
            }
            chosen
        });
        shown.inner
    }

    fn range_rows(&mut self, ui: &mut Ui, ordinal: &str, setting: &Setting) {
        let allowed = setting.kind.allowed();
        let step_kind = match setting.kind {
            Kind::Whole(_, most) => Kind::Whole(1, most),
            Kind::Real(_, most) => Kind::Real(0.1, most),
            other => other,
        };
        let rows = [
            ("From", setting.kind, format!("The lowest value: {allowed}")),
            ("To", setting.kind, format!("The highest value: {allowed}")),
            ("Step", step_kind, "The gap from one value to the next".to_owned()),
        ];
        for ((label, kind, tip), text) in rows.into_iter().zip(&mut self.range) {
            let name = format!("{ordinal} {}", label.to_lowercase());
            ui.horizontal(|ui| {
                ui.allocate_ui(egui::vec2(36.0, theme::CONTROL_HEIGHT), |ui| {
                    ui.set_min_width(36.0);
                    widgets::muted(ui, label);
                });
                slide_or_type(ui, &name, &tip, kind, text);
            });
        }
    }
}

/// A slider and a field for one number, which is kept as it is typed.
pub fn slide_or_type(ui: &mut Ui, name: &str, tip: &str, kind: Kind, text: &mut String) {
    let value = kind.parse(name, text);
    let at_rest = if let Kind::Real(least, _) = kind { Value::Real(least) } else { lowest_whole(kind) };
    if let Some(slid) = widgets::slider(ui, kind, value.as_ref().unwrap_or(&at_rest), name, tip) {
        *text = slid.to_string();
    }
    widgets::text_field(ui, name, text, "", widgets::FIELD_WIDTH, false).on_hover_text(tip);
}

fn lowest_whole(kind: Kind) -> Value {
    if let Kind::Whole(least, _) = kind { Value::Whole(least) } else { Value::Amount(Amount::Count(0)) }
}

fn heading(ui: &mut Ui, ordinal: &str, setting: &Setting, choices: &[&Setting]) -> Option<Choice> {
    let mut chosen = None;
    let menu = egui::ComboBox::from_id_salt(ordinal).selected_text(&*setting.label).height(480.0);
    let menu = widgets::drop_down(ui, menu.width(ui.available_width() - 26.0), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for choice in choices {
            let item = ui.selectable_label(choice.key == setting.key, &*choice.label);
            if widgets::named(item, &format!("Vary {}", choice.key), &choice.help).clicked() {
                chosen = Some(Choice::Chose(choice.key.to_string()));
            }
        }
    });
    widgets::named(menu, &format!("{ordinal} setting"), &setting.help);
    let remove = format!("Drop the {} setting", ordinal.to_lowercase());
    if widgets::quiet_button(ui, false, icon::X, &remove, "Keep this setting fixed").clicked() {
        chosen = Some(Choice::Removed);
    }
    chosen
}

/// "10 values: 1, 2, 3 … 10".
fn preview(variation: &Variation) -> String {
    let count = variation.count();
    let first =
        |most| variation.values().take(most).map(|value| value.to_string()).collect::<Vec<_>>().join(", ");
    let values =
        if count <= 5 { first(5) } else { format!("{} … {}", first(3), variation.value(count - 1)) };
    format!("{}: {values}", counted(count, "value"))
}
