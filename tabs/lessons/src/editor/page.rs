//! The form for one page.

use super::draft::{DraftPage, DraftQuestion, DraftSweep};
use super::enclosing::Enclosure;
use super::{choose, removable};
use crate::parts::{self, Shape};
use egui::Ui;
use engine::AnySettings;
use engine::settings::Setting;
use engine::words::capitalised;
use lesson::Counts;
use ui::widgets::{self, icon};

/// What the menu under a page can add to it.
#[derive(PartialEq)]
enum Extra {
    Button,
    Sweep,
    HideCounts,
    HideEstimates,
    Counts(Counts),
    File(Enclosure),
}

impl DraftPage {
    /// A new question takes `fresh_id`. It gives the kind of file that is to be asked for.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        settings: &AnySettings,
        panels: &[&str],
        fresh_id: String,
    ) -> Option<Enclosure> {
        parts::field(
            ui,
            "Page text",
            &mut self.text,
            "What to do and to look at. **Two stars** make bold.",
            Shape::Paragraphs,
        );
        self.picture.take_if(|data| {
            parts::card(ui, |ui| {
                let is_removed = removable(ui, "the picture", |ui| {
                    drop(ui.label(widgets::caption(icon::IMAGE, "A picture")))
                });
                crate::illustration::show(ui, data, &self.description);
                let hint = "What it shows, for those who cannot see it";
                parts::field(ui, "Picture description", &mut self.description, hint, Shape::Sentence);
                is_removed
            })
        });
        ui.horizontal(|ui| {
            widgets::row_label(ui, "Stop at step", "The world goes no further while this page is open");
            widgets::text_field(ui, "Stop at step", &mut self.stop_at, "never", widgets::FIELD_WIDTH, false);
        });
        widgets::switch(
            ui,
            &mut self.offers_all,
            "Offer every setting and tool",
            "Without this, students get only what you choose",
        );
        if !self.offers_all {
            self.offers(ui, settings, panels);
        }
        self.extras(ui, settings);
        let mut number = 0;
        self.questions.retain_mut(|question| {
            number += 1;
            ui.push_id(number, |ui| parts::card(ui, |ui| question.ui(ui, number, settings, &self.stop_at)))
                .inner
        });
        ui.horizontal(|ui| {
            if widgets::button(ui, icon::PLUS, "Add a question", "Ask something on this page").clicked() {
                self.questions.push(DraftQuestion { id: fresh_id, ..DraftQuestion::default() });
            }
            self.add_an_extra(ui, settings)
        })
        .inner
    }

    fn offers(&mut self, ui: &mut Ui, settings: &AnySettings, panels: &[&str]) {
        self.show.retain(|key| {
            let name = settings.setting(key).map_or_else(|_| key.clone(), |setting| label(&setting));
            !removable(ui, &name, |ui| {
                drop(ui.add(egui::Label::new(widgets::caption(icon::SLIDERS_HORIZONTAL, &name)).truncate()))
            })
        });
        ui.horizontal(|ui| {
            let width = (ui.available_width() - 10.0) / 2.0;
            let others = keys(settings).into_iter().filter(|(_, key)| !self.show.contains(key));
            let chosen = choose(ui, "Offer a setting", ("Offer a setting…", None), width, others);
            self.show.extend(chosen);
            if !panels.is_empty() {
                let name = |panel: Option<&str>| {
                    panel.map_or("No side panel".to_owned(), |panel| format!("Panel: {panel}"))
                };
                let all = [None]
                    .into_iter()
                    .chain(panels.iter().copied().map(Some))
                    .map(|own| (name(own), own.map(str::to_owned)));
                let chosen = choose(
                    ui,
                    "Side panel to offer",
                    (&name(self.panel.as_deref()), Some(&self.panel)),
                    width,
                    all,
                );
                self.panel = chosen.unwrap_or(self.panel.take());
            }
        });
    }

    fn extras(&mut self, ui: &mut Ui, settings: &AnySettings) {
        let mut number = 0;
        self.buttons.retain_mut(|[label, command]| {
            number += 1;
            let name = format!("Button {number}");
            parts::card(ui, |ui| {
                let is_removed = removable(ui, &name, |ui| {
                    widgets::text_field(
                        ui,
                        &format!("{name} label"),
                        label,
                        "The button's words",
                        ui.available_width(),
                        false,
                    );
                });
                widgets::text_field(
                    ui,
                    &format!("{name} command"),
                    command,
                    "A command",
                    ui.available_width(),
                    false,
                );
                widgets::note(ui, "cull NAME PERCENT, add NAME COUNT or tune KEY VALUE");
                !is_removed
            })
        });
        self.sweep.take_if(|sweep| parts::card(ui, |ui| !sweep.ui(ui, settings)));
        for (is_hidden, name) in [
            (&mut self.hides_counts, "The true counts are hidden"),
            (&mut self.hides_estimates, "The estimates are hidden"),
        ] {
            let label = widgets::caption(icon::EYE_SLASH, name);
            *is_hidden = *is_hidden && !removable(ui, name, |ui| drop(ui.label(label)));
        }
        self.counts.take_if(|word| {
            let name = Counts::named(word).as_ref().map_or("Counts", counts_label);
            removable(ui, name, |ui| drop(ui.label(widgets::caption(icon::CHART_SCATTER, name))))
        });
        self.table.take_if(|table| {
            let name = egui::Label::new(widgets::caption(icon::CHART_SCATTER, &table.name)).truncate();
            removable(ui, "your counts", |ui| drop(ui.add(name)))
        });
    }

    fn add_an_extra(&mut self, ui: &mut Ui, settings: &AnySettings) -> Option<Enclosure> {
        let columns = settings.columns();
        let species = columns.populations().last().map(|(_, column)| &column.name);
        let for_habitats = [("An experiment in the Lab", Extra::Sweep)].into_iter();
        let for_habitats = for_habitats
            .chain(Counts::NAMED.map(|(_, counts)| (counts_label(&counts), Extra::Counts(counts))));
        let all = [
            ("A picture", Extra::File(Enclosure::Picture)),
            ("A button that changes the world", Extra::Button),
        ]
        .into_iter()
        .chain(for_habitats.filter(|_| species.is_some()))
        .chain([("A table of your own counts", Extra::File(Enclosure::Counts))])
        .chain(
            [("Hide the true counts", Extra::HideCounts), ("Hide the estimates", Extra::HideEstimates)]
                .into_iter()
                .filter(|_| species.is_some()),
        );
        match choose(
            ui,
            "Add something else",
            ("Add…", None),
            90.0,
            all.map(|(name, extra)| (name.to_owned(), extra)),
        ) {
            Some(Extra::Button) => {
                let example =
                    species.map(|name| [format!("Remove half the {name}"), format!("cull \"{name}\" 50")]);
                self.buttons.push(example.unwrap_or_default());
            }
            Some(Extra::Sweep) => {
                self.sweep.get_or_insert(DraftSweep {
                    repeats: "10".to_owned(),
                    steps: "500".to_owned(),
                    ..DraftSweep::default()
                });
            }
            Some(Extra::Counts(counts)) => {
                (self.counts, self.table) = (counts.word().map(str::to_owned), None)
            }
            Some(Extra::HideCounts) => self.hides_counts = true,
            Some(Extra::HideEstimates) => self.hides_estimates = true,
            Some(Extra::File(enclosure)) => return Some(enclosure),
            None => {}
        }
        None
    }
}

impl DraftSweep {
    /// It returns whether to keep the sweep.
    fn ui(&mut self, ui: &mut Ui, settings: &AnySettings) -> bool {
        let is_removed = removable(ui, "the experiment", |ui| {
            drop(ui.label(widgets::caption(icon::FLASK, "An experiment in the Lab")))
        });
        self.vary.retain_mut(|[key, values]| {
            let name = settings.setting(key).map_or_else(|_| key.clone(), |setting| label(&setting));
            !removable(ui, &format!("the values of {name}"), |ui| {
                widgets::row_label(ui, &name, "Its values: 1,2,5 or, from 15 to 45 in fives, 15..45:5");
                widgets::text_field(
                    ui,
                    &format!("Values of {name}"),
                    values,
                    "15..45:5",
                    ui.available_width(),
                    false,
                );
            })
        });
        let chosen = choose(ui, "Vary a setting", ("Vary a setting…", None), 160.0, keys(settings));
        self.vary.extend(chosen.map(|key| [key, String::new()]));
        ui.horizontal(|ui| {
            widgets::text_field(ui, "Repeats of the experiment", &mut self.repeats, "", 44.0, false);
            widgets::muted(ui, "repeats of");
            widgets::text_field(ui, "Steps of the experiment", &mut self.steps, "", 56.0, false);
            widgets::muted(ui, "steps");
        });
        !is_removed
    }
}

fn counts_label(counts: &Counts) -> &'static str {
    match counts {
        Counts::Own => "Their own counts, to fit",
        Counts::HareAndLynx => "Hare and lynx counts, to fit",
        Counts::Table(_) => "Your own counts, to fit",
    }
}

/// The label and the key of each setting that a slider or a menu can change.
fn keys(settings: &AnySettings) -> Vec<(String, String)> {
    let all = settings.describe();
    let simple = all.iter().filter(|setting| !setting.kind.is_text());
    simple.map(|setting| (label(setting), setting.key.to_string())).collect()
}

/// "Wolves: speed", since other species have a speed too.
fn label(setting: &Setting) -> String {
    match setting.key.split_once('.') {
        Some((owner, _)) => format!("{}: {}", capitalised(owner), setting.label.to_lowercase()),
        None => setting.label.to_string(),
    }
}
