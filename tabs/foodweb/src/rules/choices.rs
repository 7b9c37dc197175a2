//! What each menu of a rule offers: whole rules that differ in that part, and that make sense in the web.

use super::sentence::{List, Slot, distance, outcome, sign_word};
use engine::settings::{Field, Value};
use foodweb::{
    ANY, DEAD, Distance, Look, MARKS, Measure, Phrase, Rule, SEXES, Sign, SpeciesId, Trait, WebSettings,
};

/// One line of a menu.
pub struct Choice {
    pub text: String,
    pub rule: Rule,
    /// The menu that is open afterwards.
    pub then: Option<Slot>,
}

/// Choices under a title.
pub type Section = (&'static str, Vec<Choice>);

pub fn of(web: &WebSettings, rule: &Rule, slot: &Slot) -> Vec<Section> {
    let Ok(who) = web.find(&rule.who) else { return Vec::new() };
    let menu = Menu { web, rule, who };
    let mut sections = match slot {
        Slot::Name | Slot::Chance | Slot::After => Vec::new(),
        Slot::Who => vec![("Whom is it about?", menu.species(|rule, name| rule.who = name))],
        Slot::Meets => vec![("Whom must they meet?", menu.species(|rule, name| rule.meets = name))],
        Slot::Within => vec![("How near?", menu.distances())],
        Slot::Condition(list, place) => menu.conditions(*list, *place),
        Slot::Outcome => vec![("What happens to them?", menu.outcomes(false)), ("", menu.journeys())],
        Slot::Otherwise => vec![("What happens to the rest?", menu.outcomes(true))],
        Slot::Effect(key) => vec![("", menu.ways(key))],
        Slot::NewEffect => menu.effects(),
        Slot::Spares => vec![("What do they leave uneaten?", menu.spared())],
        Slot::Add => vec![("Add", menu.additions())],
    };
    let without = without(rule, slot).filter(|less| less != rule);
    sections.push((
        "",
        Vec::from_iter(without.map(|rule| Choice { text: "Take this out".to_owned(), rule, then: None })),
    ));
    sections.iter_mut().for_each(|(_, choices)| choices.retain(|choice| web.meaning(&choice.rule).is_ok()));
    sections.retain(|(_, choices)| !choices.is_empty());
    sections
}

/// The rule without one of its parts, unless it cannot do without that.
fn without(rule: &Rule, slot: &Slot) -> Option<Rule> {
    let mut less = rule.clone();
    match slot {
        Slot::Condition(list, place) => {
            _ = (*place < list.of(rule).len()).then(|| list.within(&mut less).remove(*place))?
        }
        Slot::Meets => {
            less.settings = foodweb::RuleSettings {
                meets: String::new(),
                meets_while: Vec::new(),
                within: Distance::SAME_CELL,
                ..less.settings
            }
        }
        Slot::After => less.after = 0,
        Slot::Otherwise => less.otherwise.clear(),
        Slot::Spares => less.spares.clear(),
        Slot::Effect(key) => match key.split_once('.')? {
            ("set", field) => _ = less.set.remove(field),
            (_, field) => _ = less.times.remove(field),
        },
        _ => return None,
    }
    Some(less)
}

/// Makes the choices for one rule, whose subject is `who`.
struct Menu<'a> {
    web: &'a WebSettings,
    rule: &'a Rule,
    who: SpeciesId,
}

impl Menu<'_> {
    fn choice(&self, text: impl Into<String>, then: Option<Slot>, change: impl FnOnce(&mut Rule)) -> Choice {
        let mut rule = self.rule.clone();
        change(&mut rule);
        Choice { text: text.into(), rule, then }
    }

    fn species(&self, put: fn(&mut Rule, String)) -> Vec<Choice> {
        let choice = |(_, own): (_, &foodweb::Species)| {
            self.choice(&own.name, None, |rule| {
                put(rule, own.name.clone());
                mend(self.web, rule);
            })
        };
        self.web.cast().map(choice).collect()
    }

    fn distances(&self) -> Vec<Choice> {
        let all = [0.0, 1.0, 1.5, 3.0].map(Distance::Cells).into_iter().chain([Distance::Anywhere]);
        all.map(|within| self.choice(distance(within), None, |rule| rule.within = within)).collect()
    }

    fn conditions(&self, list: List, place: usize) -> Vec<Section> {
        let (web, slot) = (self.web, Slot::Condition(list, place));
        let Ok(id) = web.find(if list == List::Met { &self.rule.meets } else { &self.rule.who }) else {
            return Vec::new();
        };
        let (species, now) = (&web[id], list.of(self.rule).get(place));
        let put = |label: &str, text: String, then| {
            self.choice(label, then, |rule| match list.within(rule).get_mut(place) {
                Some(old) => *old = text,
                None => list.within(rule).push(text),
            })
        };
        let words =
            |all: Vec<String>| all.into_iter().map(|word| put(&word.clone(), word, None)).collect::<Vec<_>>();
        let genotypes = species.makeup.genes.values().flat_map(|alleles| {
            let whole = species.genotypes_of(alleles).into_iter().map(|pair| species.genotype_name(pair));
            whole.chain(alleles.iter().map(|allele| format!("{allele}/{ANY}")))
        });
        let compared = |name: &str, text: String| {
            let is_now =
                now.filter(|now| matches!(Phrase::parse(now), Phrase::Comparison(own, ..) if own == name));
            put(name, is_now.cloned().unwrap_or(text), Some(slot.clone()))
        };
        let figures = Measure::ALL
            .map(|measure| compared(measure.word(), format!("{} {}", measure.word(), usual_bound(measure))));
        let mut sections = Vec::new();
        if let Some(Phrase::Comparison(name, _, number)) = now.map(|now| Phrase::parse(now)) {
            let signs = Sign::ALL.iter().map(|&sign| {
                put(sign_word(sign), Phrase::Comparison(name, sign, number).to_string(), Some(slot.clone()))
            });
            sections.push(("Is", signs.collect()));
        }
        sections.extend([
            (
                "State",
                words(
                    species
                        .makeup
                        .all_states()
                        .cloned()
                        .chain([SEXES[0], SEXES[1], MARKS[1]].map(str::to_owned))
                        .collect(),
                ),
            ),
            ("Genotype", words(genotypes.collect())),
            ("Season", words(web.seasons.iter().map(|own| own.name.clone()).collect())),
            ("On", words(web.open_grounds().map(|(_, name)| name.to_owned()).collect())),
            ("Their", figures.into()),
            (
                "Count of",
                web.cast().map(|(_, own)| compared(&own.name, format!("{} > 100", own.name))).collect(),
            ),
        ]);
        if let Some(now) = now.filter(|_| list != List::Met) {
            let other = if list == List::While { List::Unless } else { List::While };
            sections.push((
                "",
                vec![self.choice("The opposite", None, |rule| {
                    list.within(rule).remove(place);
                    other.within(rule).push(now.clone());
                })],
            ));
        }
        sections
    }

    fn outcomes(&self, is_the_other: bool) -> Vec<Choice> {
        let (species, plants) =
            (&self.web[self.who], self.web.cast().filter(|&(id, own)| own.is_plant() && id != self.who));
        let names = species
            .makeup
            .all_states()
            .chain(plants.filter(|_| species.is_plant()).map(|(_, own)| &own.name));
        let choice = |name: &str| {
            self.choice(outcome(name), None, |rule| match is_the_other {
                true => rule.otherwise = name.to_owned(),
                false => (rule.becomes, rule.moves_to) = (name.to_owned(), String::new()),
            })
        };
        names.map(String::as_str).chain([DEAD]).map(choice).collect()
    }

    fn journeys(&self) -> Vec<Choice> {
        let choice = |name: &str| {
            self.choice(format!("move to {name}"), None, |rule| {
                (rule.becomes, rule.moves_to) = (String::new(), name.to_owned())
            })
        };
        self.web.open_grounds().map(|(_, name)| choice(name)).collect()
    }

    /// The rule with one more setting set, to a value from which to start.
    fn setting(&self, rule: &mut Rule, field: &str) {
        let (species, own) = (&self.web[self.who], self.web.appearance(self.who));
        let value = match field {
            "look" => Some(if species.is_plant() { Look::Flower } else { Look::Egg }.to_value()),
            "colour" => Some(own.colour.mixed(engine::Rgb(0xff, 0xff, 0xff), 0.6).to_value()),
            _ => self.web.own_value(species, field),
        };
        rule.set.extend(value.map(|value: Value| (field.to_owned(), value)));
    }

    /// Setting a number, or multiplying it.
    fn ways(&self, key: &str) -> Vec<Choice> {
        let Some((verb, field)) = key.split_once('.') else { return Vec::new() };
        let way = |text, own: &str| {
            self.choice(text, Some(Slot::Effect(format!("{own}.{field}"))), |rule| match own {
                _ if own == verb => {}
                "set" => _ = rule.times.remove(field).map(|_| self.setting(rule, field)),
                _ => _ = rule.set.remove(field).map(|_| rule.times.insert(field.to_owned(), 2.0)),
            })
        };
        let is_a_number = self.web.own_setting(self.who, field).is_ok_and(|own| own.kind.span().is_some());
        [way("Set it", "set"), way("Multiply it", "times")].into_iter().filter(|_| is_a_number).collect()
    }

    fn effects(&self) -> Vec<Section> {
        let (mut settings, name) = (self.web.settings_of(self.who), &self.web[self.who].name);
        settings.retain(|own| !own.kind.is_text());
        settings.sort_by_key(|own| own.section.rank);
        let choice = |own: &engine::settings::Setting| {
            let field = &own.key[name.len() + 1..];
            let is_new = self.rule.altered_keys().all(|key| key != field);
            is_new.then(|| {
                self.choice(own.label.to_lowercase(), Some(Slot::Effect(format!("set.{field}"))), |rule| {
                    self.setting(rule, field)
                })
            })
        };
        let sections = settings.chunk_by(|a, b| a.section.rank == b.section.rank);
        sections
            .map(|all| (all[0].section.title, all.iter().filter_map(choice).collect()))
            .chain([("Do not eat", self.spared())])
            .collect()
    }

    fn spared(&self) -> Vec<Choice> {
        let foods = self.web[self.who].links.keys().map(|&food| &self.web[food].name);
        let choice = |food: &String| {
            self.choice(food, None, |rule| match rule.spares.iter().position(|own| own == food) {
                Some(place) => _ = rule.spares.remove(place),
                None => rule.spares.push(food.clone()),
            })
        };
        foods.map(choice).collect()
    }

    fn additions(&self) -> Vec<Choice> {
        let (rule, then) = (self.rule, |text, slot| self.choice(text, Some(slot), |_| ()));
        let mut all = vec![then("a condition", Slot::Condition(List::While, rule.r#while.len()))];
        all.push(match rule.meets.is_empty() {
            true => then("a meeting", Slot::Meets),
            false => then("a condition of the other", Slot::Condition(List::Met, rule.meets_while.len())),
        });
        all.push(then("an exception", Slot::Condition(List::Unless, rule.unless.len())));
        if rule.is_while() {
            all.push(then("an effect", Slot::NewEffect));
        } else {
            all.extend(
                (rule.after == 0).then(|| self.choice("a wait", Some(Slot::After), |rule| rule.after = 10)),
            );
            all.extend(rule.otherwise.is_empty().then(|| then("what the rest do", Slot::Otherwise)));
        }
        all
    }
}

fn usual_bound(measure: Measure) -> &'static str {
    match measure {
        Measure::Age => ">= 30",
        Measure::Energy => "< 5",
        Measure::Trait(Trait::Shade) => "< 0.5",
        Measure::Trait(_) => "> 1",
        Measure::Toxin => "> 10",
    }
}

/// Drops or replaces what no longer fits a rule that has been given another subject, or another to meet.
fn mend(web: &WebSettings, rule: &mut Rule) {
    let (Ok(who), other) = (web.find(&rule.who), web.find(&rule.meets).ok()) else { return };
    let was_while = rule.is_while();
    for (list, id) in [(List::While, Some(who)), (List::Unless, Some(who)), (List::Met, other)] {
        list.within(rule).retain(|text| id.is_some_and(|id| web.condition(id, text).is_ok()));
    }
    if web[who].is_plant()
        && other.is_some_and(|other| web[other].is_plant())
        && matches!(rule.within, Distance::Cells(..1.0))
    {
        rule.within = Distance::Cells(1.0);
    }
    let is_possible = |name: &str| {
        web[who].state(name).is_some()
            || (web[who].is_plant() && web.find(name).is_ok_and(|id| web[id].is_plant()))
    };
    if !is_possible(&rule.otherwise) && rule.otherwise != DEAD {
        rule.otherwise.clear();
    }
    if !was_while && !is_possible(&rule.becomes) && (rule.moves_to.is_empty() || web[who].is_plant()) {
        (rule.becomes, rule.moves_to) = (DEAD.to_owned(), String::new());
    }
    rule.set.retain(|field, _| web.own_setting(who, field).is_ok());
    rule.times.retain(|field, _| web.own_setting(who, field).is_ok());
    rule.spares.retain(|food| {
        !web[who].is_plant() && web.find(food).is_ok_and(|food| web[who].links.contains_key(&food))
    });
    if was_while && !rule.is_while() {
        rule.times.insert(if web[who].is_plant() { "regrow" } else { "speed" }.to_owned(), 0.5);
    }
}

#[cfg(test)]
mod tests {
    use super::super::sentence::words;
    use super::*;
    use crate::script::Script;
    use engine::settings::Settings;
    use foodweb::WebCommand;

    #[test]
    fn whatever_a_menu_offers_can_be_written_and_any_species_can_be_the_subject() {
        for web in WebSettings::presets().iter().map(|preset| (preset.build)()) {
            for rule in &web.rules {
                let slots = words(&web, rule).into_iter().filter_map(|word| word.slot);
                let more = [
                    Slot::Add,
                    Slot::Meets,
                    Slot::NewEffect,
                    Slot::Condition(List::Unless, rule.unless.len()),
                ];
                for Choice { text, rule, .. } in
                    slots.chain(more).flat_map(|slot| of(&web, rule, &slot)).flat_map(|(_, all)| all)
                {
                    let mut script = Script::new(&web);
                    let written = script
                        .give(WebCommand::WriteRule { name: rule.name.clone(), settings: rule.given() });
                    assert_eq!(written, Ok(()), "{text} in {}", rule.name);
                    assert!(script.web.rules.contains(&rule), "{text} in {}", rule.name);
                }
                assert!(
                    rule.is_while() || of(&web, rule, &Slot::Who)[0].1.len() == web.cast().count(),
                    "{}",
                    rule.name
                );
            }
        }
    }
}
