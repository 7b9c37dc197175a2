//! The open menu of a rule, under its sentence.

use super::choices::{self, Choice};
use super::sentence::{List, Slot};
use crate::parts::{self, dial};
use crate::script::{Script, typed_list};
use crate::viewer::TabContext;
use egui::Ui;
use engine::settings::{Field, Value};
use engine::{Refusal, World};
use foodweb::{Appearance, FoodWeb, Look, Phrase, Rule, WebCommand, WebSettings};
use ui::widgets::{self, Entry};

/// One menu of the rule with this name, and what has been typed in it.
pub struct Chooser {
    pub rule: String,
    pub slot: Slot,
    /// It has yet to be scrolled into sight.
    is_new: bool,
    entry: Entry,
}

pub fn writing(rule: &Rule) -> WebCommand {
    WebCommand::WriteRule { name: rule.name.clone(), settings: rule.given() }
}

impl Chooser {
    pub fn new(rule: &str, slot: Slot) -> Self {
        Self { rule: rule.to_owned(), slot, is_new: true, entry: Entry::default() }
    }

    /// Shows it, and returns the menu that is open afterwards.
    pub fn ui(
        mut self,
        ui: &mut Ui,
        web: &WebSettings,
        rule: &Rule,
        context: &mut TabContext,
    ) -> Option<Self> {
        let is_done = self.fields(ui, web, rule, context);
        let mut chosen = None;
        for (title, choices) in choices::of(web, rule, &self.slot) {
            let is_lit = |own: &Choice| match self.slot {
                Slot::Add | Slot::NewEffect => false,
                Slot::Spares => rule.spares.contains(&own.text),
                _ => own.rule == *rule,
            };
            let all = choices.into_iter().map(|own| (own.text.clone(), is_lit(&own), own));
            chosen = chosen.or(parts::options(ui, title, "Put this in the rule", all));
        }
        if std::mem::take(&mut self.is_new) {
            ui.scroll_to_rect(ui.min_rect().expand(8.0), None);
        }
        let Some(choice) = chosen else { return (!is_done).then_some(self) };
        ui.request_repaint();
        if choice.rule != *rule && !context.apply(ui, writing(&choice.rule)) {
            return Some(self);
        }
        choice.then.map(|slot| Self::new(&rule.name, slot))
    }

    /// What is slid or typed, if anything. It tells whether that has finished with the menu.
    fn fields(&mut self, ui: &mut Ui, web: &WebSettings, rule: &Rule, context: &mut TabContext) -> bool {
        let key = |field: &str| format!("{}.{field}", rule.name);
        match self.slot.clone() {
            Slot::Name => return parts::name_row(ui, &rule.name, &mut self.entry, context).is_some(),
            Slot::Chance => {
                dial(ui, &key("chance"), context);
                widgets::note(
                    ui,
                    if rule.meets.is_empty() {
                        "In each step."
                    } else {
                        "The chance in each step. Meeting two at once gives two such chances."
                    },
                );
            }
            Slot::After => dial(ui, &key("after"), context),
            Slot::Within => dial(ui, &key("within"), context),
            Slot::Condition(list, place) => self.bound(ui, rule, (list, place), context),
            Slot::Outcome => return self.new_state(ui, web, rule, context),
            Slot::Effect(field) => match (&*field, rule.set.get("colour")) {
                ("set.look", _) => looks(ui, web, rule, context),
                ("set.colour", Some(value)) => {
                    let mut colour = engine::Rgb::default();
                    colour.store(value.clone());
                    parts::colour_row(ui, &key(&field), colour, context);
                }
                _ => dial(ui, &key(&field), context),
            },
            _ => {}
        }
        false
    }

    /// The number in a comparison.
    fn bound(&mut self, ui: &mut Ui, rule: &Rule, (list, place): (List, usize), context: &mut TabContext) {
        let Some(Phrase::Comparison(name, sign, number)) =
            list.of(rule).get(place).map(|text| Phrase::parse(text))
        else {
            return;
        };
        let tip = "The number to compare with";
        let row = ui.horizontal(|ui| {
            widgets::row_label(ui, "Compared with", tip);
            self.entry.show(ui, "Compared with", tip, number.to_owned(), ui.available_width())
        });
        if let Some(typed) = row.inner {
            let outcome = engine::number::real("The number", &typed).and_then(|number| {
                let mut rule = rule.clone();
                list.within(&mut rule)[place] =
                    Phrase::Comparison(name, sign, &engine::number::exact(number)).to_string();
                context.edit(writing(&rule), false)
            });
            self.entry.settle(outcome);
            ui.request_repaint();
        }
        self.entry.show_refusal(ui);
    }

    /// A field for a state that the species does not have yet, or for a plant that the web does not.
    fn new_state(&mut self, ui: &mut Ui, web: &WebSettings, rule: &Rule, context: &mut TabContext) -> bool {
        let Ok(id) = web.find(&rule.who) else { return false };
        let (title, tip) = match web[id].is_plant() {
            true => ("A new plant", "Type a name, such as fire, and press Enter"),
            false => ("A new state", "Type a name, such as sick, and press Enter"),
        };
        let row = ui.horizontal(|ui| {
            widgets::row_label(ui, title, tip);
            self.entry.show(ui, title, tip, String::new(), ui.available_width())
        });
        let script = row
            .inner
            .filter(|typed| !typed.trim().is_empty())
            .and_then(|typed| self.entry.settle(becoming(web, rule, typed.trim())));
        self.entry.show_refusal(ui);
        script.is_some_and(|script| context.carry_out(ui, Ok(script)))
    }
}

/// Makes a rule lead to a state or a plant with this name, which is added if it is new.
fn becoming(web: &WebSettings, rule: &Rule, name: &str) -> Result<Script, Refusal> {
    let (mut script, id, mut rule) = (Script::new(web), web.find(&rule.who)?, rule.clone());
    (rule.becomes, rule.moves_to) = (name.to_owned(), String::new());
    if web.meaning(&rule).is_ok() {
    } else if web[id].is_plant() {
        let is_lifeless = Look::suggested_for(name, true).is_some_and(|look| !look.is_living());
        rule.becomes = script.species(
            name,
            "plant",
            &[("living", &(!is_lifeless).to_string()), ("cover", "0%"), ("regrow", "0")],
        )?;
    } else if let Some((group, states)) = web[id].makeup.states.iter().next() {
        let states: Vec<&str> = states.iter().map(String::as_str).chain([name]).collect();
        script.set(&rule.who, &[(&format!("states.{group}"), &typed_list(&states))])?;
    } else {
        script.set(&rule.who, &[("states.state", &typed_list(&["usual", name]))])?;
    }
    script.give(writing(&rule)).map(|()| script)
}

fn looks(ui: &mut Ui, web: &WebSettings, rule: &Rule, context: &mut TabContext) {
    let Ok(id) = web.find(&rule.who) else { return };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
        for &look in Look::ALL.iter().filter(|look| look.is_plant() == web[id].is_plant()) {
            let (name, value): (_, Value) = (format!("The {look} look"), look.to_value());
            let is_chosen = rule.set.get("look") == Some(&value);
            if context
                .viewer
                .art
                .button(ui, Appearance { look, ..web.appearance(id) }, is_chosen, [&name, &name])
                .clicked()
            {
                context.apply(ui, FoodWeb::tune(&format!("{}.set.look", rule.name), value));
            }
        }
    });
}
