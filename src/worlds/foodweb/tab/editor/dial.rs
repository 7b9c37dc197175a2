//! A slider and a field for one of a species' numbers.

use crate::worlds::foodweb::tab::viewer::Reach;
use egui::Ui;
use engine::World;
use engine::settings::{Amount, Kind, Settings, Value};
use ui::widgets;

/// Ten times the round numbers of one decade.
const DECADE: [u32; 12] = [10, 12, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90];

/// The row of the setting with this key, if the web has it. The field takes any value that is allowed.
pub fn dial(ui: &mut Ui, key: &str, reach: &mut Reach) {
    let Ok(setting) = reach.session.world().settings().setting(key) else { return };
    reach.session.edit_setting(ui, &setting, |ui, value, entry, tip| {
        let (notches, now) = (notches(setting.kind), amount(value));
        let nearest = notches.iter().position(|notch| amount(notch) >= now).unwrap_or(notches.len() - 1);
        let (range, place) = (Kind::Whole(0, notches.len() as u32 - 1), Value::Whole(nearest as u32));
        let slid = widgets::slider(ui, range, &place, &setting.label, tip);
        let typed = entry.show_setting(ui, &setting, value, tip);
        let slid = slid.and_then(|place| notches.get(amount(&place) as usize).cloned());
        typed.or(slid.map(Ok))
    });
}

fn amount(value: &Value) -> f64 {
    match *value {
        Value::Whole(number) => number.into(),
        Value::Real(number) | Value::Amount(Amount::Percent(number)) => number,
        _ => 0.0,
    }
}

/// The values at which a slider stops. Allowed ranges run into millions, and useful values lie far apart.
fn notches(kind: Kind) -> Vec<Value> {
    let round = |least: f64, most: f64| {
        let thousandths = (0..7).flat_map(|power| DECADE.map(|lead| lead * 10_u32.pow(power)));
        let all = thousandths.map(|number| f64::from(number) / 1000.0);
        [0.0].into_iter().chain(all.filter(move |number| (least..=most).contains(number)))
    };
    match kind {
        Kind::OrAuto(kind) => notches(*kind),
        Kind::Percent => round(0.1, 100.0).map(|share| Value::Amount(Amount::Percent(share))).collect(),
        Kind::Real(_, 1.0) => (0..=50).map(|part| Value::Real(f64::from(part) / 50.0)).collect(),
        Kind::Real(_, most) => round(0.05, most.min(500.0)).map(Value::Real).collect(),
        _ => round(1.0, 5000.0)
            .filter(|number| number.fract() == 0.0)
            .map(|number| Value::Whole(number as u32))
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::testing::TestWindow;
    use egui::PointerButton;
    use egui_kittest::kittest::Queryable;
    use engine::run::Run;
    use engine::settings::Declared;
    use foodweb::{FoodWeb, WebSettings};

    /// A web past its start, with the sheep's form open.
    fn at_the_sheep() -> TestWindow {
        let mut window = TestWindow::open("foodweb", &["width=11", "height=11"]);
        ["Step", "Step", "Edit sheep"].into_iter().for_each(|name| window.click(name));
        window
    }

    fn in_force(window: &mut TestWindow, key: &str) -> String {
        let run: Box<dyn std::any::Any> = window.run();
        run.downcast::<Run<FoodWeb>>().unwrap().world().settings().get(key).unwrap().to_string()
    }

    #[test]
    fn what_is_typed_goes_to_its_own_setting_whatever_is_clicked_next() {
        for next in ["Edit wolves", "Edit grass", "Traits", "Ocean", "Side panel"] {
            for by_pointer in [true, false] {
                let mut window = at_the_sheep();
                window.fill("Birth chance", "9%");
                match by_pointer {
                    true => window.stroke(PointerButton::Primary, &[window.place_of(next).center()]),
                    false => window.click(next),
                }
                assert!(!window.shows("Eats grass") || next == "Edit wolves", "{next} was not clicked");
                window.click("Food web");
                let chances =
                    ["sheep.birth_chance", "wolves.birth_chance"].map(|key| in_force(&mut window, key));
                assert_eq!(chances, ["9%", "5%"], "{next}");
            }
        }
    }

    #[test]
    fn the_click_that_leaves_a_field_comes_after_its_value() {
        let mut window = at_the_sheep();
        window.fill("Birth chance", "9%");
        window.stroke(PointerButton::Primary, &[window.place_of("Reset").center()]);
        assert!(window.state()["run"]["step"] == 0 && in_force(&mut window, "sheep.birth_chance") == "9%");
    }

    #[test]
    fn a_field_follows_its_slider_though_it_had_the_focus() {
        let mut window = at_the_sheep();
        window.fill("Birth chance", "9%");
        let rail = window.place_of("Birth chance slider");
        window.stroke(PointerButton::Primary, &[rail.center(), rail.right_center()]);
        assert_eq!(
            [window.text_of("Birth chance"), in_force(&mut window, "sheep.birth_chance")],
            ["100%"; 2]
        );
    }

    #[test]
    fn a_text_that_is_not_in_force_says_so() {
        let mut window = at_the_sheep();
        window.fill("Birth chance", "0.5");
        ["Edit wolves", "Edit sheep"].into_iter().for_each(|name| window.click(name));
        assert!(window.text_of("Birth chance") == "0.5" && window.shows("write 0.5% or 50%"));
        window.enter("Birth chance", "7,5");
        assert_eq!(
            [window.text_of("Birth chance"), in_force(&mut window, "sheep.birth_chance")],
            ["7.5%"; 2]
        );

        // The field goes with no input, as the window gets too small for anything.
        window.fill("Birth chance", "9");
        for size in [[300.0, 200.0], [1280.0, 800.0]] {
            window.harness.set_size(size.into());
            window.settle();
        }
        assert!(window.text_of("Birth chance") == "9" && window.shows("This is not in force"));
        window.harness.get_by_role_and_label(egui::accesskit::Role::TextInput, "Birth chance").focus();
        window.settle();
        window.press(egui::Key::Enter);
        assert!(in_force(&mut window, "sheep.birth_chance") == "9%" && !window.shows("not in force"));
    }

    #[test]
    fn every_notch_is_allowed_and_the_default_web_lies_on_notches() {
        let all = WebSettings::default().values().into_iter();
        let numbers: Vec<_> = all.filter(|(_, value)| amount(value) > 0.0).collect();
        assert!(numbers.len() > 10);
        for (setting, value) in numbers.into_iter().filter(|(setting, _)| setting.key.contains('.')) {
            let notches = notches(setting.kind);
            // From 60 stops on, the shared slider would be logarithmic.
            assert!(notches.len() < 60 && notches.contains(&value), "{}", setting.key);
            assert!(notches.iter().all(|notch| setting.kind.check("", notch).is_ok()), "{}", setting.key);
        }
    }
}
