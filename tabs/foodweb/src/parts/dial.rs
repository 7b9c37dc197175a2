//! A slider and a field for one of the web's numbers.

use crate::viewer::TabContext;
use egui::Ui;
use engine::World;
use engine::settings::{Amount, Kind, Settings, Value};
use ui::widgets;

/// Ten times the round numbers of one decade.
const DECADE: [u32; 12] = [10, 12, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90];

/// The row of the setting with this key, if the web has it. The field takes any value that is allowed.
pub fn dial(ui: &mut Ui, key: &str, context: &mut TabContext) {
    let Ok(setting) = context.session.world().settings().setting(key) else { return };
    context.session.edit_setting(ui, &setting, |ui, value, entry, tip| {
        let (notches, now) = (notches(setting.kind), amount(value));
        // A rule may set what is no number, such as the grounds to live on.
        if notches.is_empty() || widgets::options(setting.kind).is_some() {
            return widgets::edit_value(ui, &setting, value, entry, tip);
        }
        let nearest = notches.iter().position(|notch| amount(notch) >= now).unwrap_or(notches.len() - 1);
        let (range, place) = (Kind::Whole(0, notches.len() as u32 - 1), Value::Whole(nearest as u32));
        let slid = widgets::slider(ui, range, &place, &setting.label, tip);
        let typed = entry.show_setting(ui, &setting, value, tip);
        let slid = slid.and_then(|place| notches.get(amount(&place) as usize).cloned());
        typed.or(slid.map(Ok))
    });
}

fn amount(value: &Value) -> f64 {
    value.number().unwrap_or(0.0)
}

/// The values at which a slider stops. Allowed ranges run into millions, and useful values lie far apart.
fn notches(kind: Kind) -> Vec<Value> {
    let round = |least: f64, most: f64| {
        let thousandths = (0..7).flat_map(|power| DECADE.map(|lead| lead * 10_u32.pow(power)));
        let all = thousandths.map(|number| f64::from(number) / 1000.0);
        [0.0].into_iter().chain(all.filter(move |number| (least..=most).contains(number)))
    };
    match kind {
        Kind::Or(_, kind) => notches(*kind),
        Kind::Percent => round(0.1, 100.0).map(|share| Value::Amount(Amount::Percent(share))).collect(),
        Kind::Real(_, 1.0) => (0..=50).map(|part| Value::Real(f64::from(part) / 50.0)).collect(),
        Kind::Real(_, most) => round(0.05, most.min(500.0)).map(Value::Real).collect(),
        _ => round(1.0, 5000.0)
            .filter(|number| number.fract() == 0.0)
            .map(|number| Value::Whole(number as u32))
            .filter(|notch| kind.check("", notch).is_ok())
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use foodweb::WebSettings;

    #[test]
    fn every_notch_is_allowed_and_the_default_web_lies_on_notches() {
        let all = WebSettings::default().values().into_iter();
        let numbers: Vec<_> = all.filter(|(_, value)| amount(value) > 0.0).collect();
        assert!(numbers.len() > 10);
        for (setting, value) in numbers
            .into_iter()
            .filter(|(setting, _)| setting.key.contains('.') && widgets::options(setting.kind).is_none())
        {
            let notches = notches(setting.kind);
            // From 60 stops on, the shared slider would be logarithmic.
            assert!(notches.len() < 60 && notches.contains(&value), "{}", setting.key);
            assert!(notches.iter().all(|notch| setting.kind.check("", notch).is_ok()), "{}", setting.key);
        }
    }
}
