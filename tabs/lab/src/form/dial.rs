//! The part of the form for one varied setting.

use analysis::significant;
use egui::Ui;
use engine::Refusal;
use engine::number::rounded;
use engine::settings::{Amount, Kind, Setting, Settings, Value};
use engine::words::counted;
use lab::Variation;
use serde::{Deserialize, Serialize};
use ui::theme;
use ui::widgets::{self, icon, options};

/// How many values a newly chosen setting is given, if its range allows.
const VALUES_AT_FIRST: f64 = 10.0;

/// A setting and the values typed for it. The fields' names are in stored files.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dial {
    pub key: String,
    /// The key above it with which it goes in step.
    pub leader: Option<String>,
    /// From, to and step. A setting that has only a few values takes them all instead.
    range: [String; 3],
    /// The values as `--vary` takes them, while they are typed so.
    list: Option<String>,
}

/// What the user did to a dial.
pub enum Choice {
    Chose(Setting, Value),
    InStep(bool),
    Removed,
}

impl Dial {
    /// A range from about a fifth of the setting's present value to about twice it.
    pub fn around(setting: &Setting, value: &Value, leader: Option<String>) -> Self {
        let mut dial = Self { key: setting.key.to_string(), leader, range: Default::default(), list: None };
        let (now, least, most, finest, unit) = match (numeric(setting.kind), value.clone()) {
            (Kind::Whole(least, most), Value::Whole(now)) => (now.into(), least.into(), most.into(), 1.0, ""),
            (Kind::Amount(most), Value::Amount(Amount::Count(now))) => {
                (now.into(), 0.0, most.into(), 1.0, "")
            }
            (Kind::Real(least, most), Value::Real(now)) => (now, least, most, 0.1, ""),
            (Kind::Real(least, most), _) => (0.0, least, most, 1.0, ""),
            (_, Value::Amount(Amount::Percent(now))) => (now, 0.0, 100.0, 1.0, "%"),
            _ => return dial,
        };
        let step = significant(2.0 * now / VALUES_AT_FIRST, 1).max(finest);
        let from = step.max(least);
        let to = (from + (VALUES_AT_FIRST - 1.0) * step).min(most);
        dial.range = [from, to, step].map(|number| rounded(number, 6) + unit);
        dial
    }

    /// The dial that gives this variation, in a sweep whose keys go `together` so.
    pub fn of(variation: &Variation, together: &[Vec<String>]) -> Self {
        let (key, typed) = (variation.key.clone(), variation.typed());
        let leader = together.iter().find(|keys| keys[1..].contains(&key)).map(|keys| keys[0].clone());
        let range = typed.split_once("..").filter(|_| !typed.contains([',', ';'])).map(|(from, rest)| {
            let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
            [from, to, step].map(str::to_owned)
        });
        let ends = [0, variation.count() - 1].map(|index| variation.value(index).to_string());
        let list = range.is_none().then_some(typed);
        Self {
            key,
            leader,
            range: range.unwrap_or_else(|| [ends[0].clone(), ends[1].clone(), "1".to_owned()]),
            list,
        }
    }

    pub fn variation(&self, settings: &dyn Settings) -> Result<Variation, Refusal> {
        let all = |options: Vec<Value>| options.iter().map(Value::to_string).collect::<Vec<_>>().join(",");
        match self.list.clone().or(options(settings.setting(&self.key)?.kind).map(all)) {
            Some(values) => Variation::parse(settings, &format!("{}={values}", self.key)),
            None => Variation::range(settings, &self.key, &self.range),
        }
    }

    /// Shows the card. Its controls' names begin with `ordinal`; `choices` are the settings on offer, and
    /// `leader` is the label of the one with which it could go in step.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        ordinal: &str,
        settings: &dyn Settings,
        choices: &[(Setting, Value)],
        leader: Option<&str>,
    ) -> Option<Choice> {
        let (setting, variation) = (&settings.setting(&self.key).ok()?, self.variation(settings));
        let card = egui::Frame::new().stroke((1.0, theme::colours().line)).corner_radius(8).inner_margin(8);
        let shown = card.show(ui, |ui| {
            let mut chosen = ui.horizontal(|ui| self.heading(ui, ordinal, setting, choices, variation.as_ref().ok())).inner;
            match &mut self.list {
                Some(list) => {
                    let tip = format!("Values and ranges, with commas between them. Each is {}.", setting.kind.allowed());
                    let (name, width) = (format!("{ordinal} values"), ui.available_width());
                    widgets::text_field(ui, &name, list, "1..3, 8, 20", width, variation.is_err()).on_hover_text(tip);
                }
                None if options(setting.kind).is_none() => self.range_rows(ui, ordinal, setting),
                None => {}
            }
            match self.variation(settings) {
                Ok(variation) => widgets::note(ui, preview(&variation)),
                Err(refusal) => widgets::error(ui, refusal),
            }
            if let Some(leader) = leader {
                let mut is_on = self.leader.is_some();
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                let tip = "The first value goes with the first, the second with the second, and so on. That gives a line, not a heat map.";
                let switch = ui.checkbox(&mut is_on, format!("Together with {leader}"));
                chosen = chosen.or(widgets::named(switch, &format!("{ordinal} in step"), tip).changed().then_some(Choice::InStep(is_on)));
            }
            chosen
        });
        shown.inner
    }

    fn heading(
        &mut self,
        ui: &mut Ui,
        ordinal: &str,
        setting: &Setting,
        choices: &[(Setting, Value)],
        variation: Option<&Variation>,
    ) -> Option<Choice> {
        let mut chosen = None;
        let menu = egui::ComboBox::from_id_salt(ordinal)
            .selected_text(setting.full_label())
            .height(480.0)
            .truncate();
        let width = ui.available_width() - 2.0 * (widgets::quiet_side() + ui.spacing().item_spacing.x);
        let menu = ui.allocate_ui(egui::vec2(width, theme::control_height()), |ui| {
            widgets::drop_down(ui, menu.width(width), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (choice, value) in choices {
                    let item = ui.selectable_label(choice.key == setting.key, choice.full_label());
                    if widgets::named(item, &format!("Vary {}", choice.key), &choice.help).clicked()
                        && choice.key != setting.key
                    {
                        chosen = Some(Choice::Chose(choice.clone(), value.clone()));
                    }
                }
            })
        });
        widgets::named(menu.inner, &format!("{ordinal} setting"), &setting.help);
        let (name, tip) = (format!("{ordinal} as a list"), "Type the values as a list, such as 1..3, 8, 20");
        if widgets::quiet_button(ui, self.list.is_some(), icon::LIST_NUMBERS, &name, tip).clicked() {
            self.list = self.list.is_none().then(|| variation.map(Variation::typed).unwrap_or_default());
        }
        let remove = format!("Drop the {} setting", ordinal.to_lowercase());
        widgets::quiet_button(ui, false, icon::X, &remove, "Keep this setting fixed")
            .clicked()
            .then_some(Choice::Removed)
            .or(chosen)
    }

    fn range_rows(&mut self, ui: &mut Ui, ordinal: &str, setting: &Setting) {
        let (kind, allowed) = (numeric(setting.kind), numeric(setting.kind).allowed());
        let step_kind = match kind {
            Kind::Whole(_, most) => Kind::Whole(1, most),
            Kind::Real(_, most) => Kind::Real(0.1, most),
            other => other,
        };
        let rows = [
            ("From", kind, format!("The lowest value: {allowed}")),
            ("To", kind, format!("The highest value: {allowed}")),
            ("Step", step_kind, "The gap from one value to the next".to_owned()),
        ];
        for ((label, kind, tip), text) in rows.into_iter().zip(&mut self.range) {
            let name = format!("{ordinal} {}", label.to_lowercase());
            ui.horizontal(|ui| {
                ui.allocate_ui(egui::vec2(36.0, theme::control_height()), |ui| {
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

/// The kind of a setting's numbers, if it may be left to follow from others.
fn numeric(kind: Kind) -> Kind {
    if let Kind::Or(_, kind) = kind { *kind } else { kind }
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
