//! A rule in words, some of which are menus. Users' names have no known singular, so all is said in the plural.

use engine::number::exact;
use engine::settings::Value;
use engine::words::{capitalised, counted, listed};
use foodweb::{DEAD, Distance, Phrase, Rule, Sign, SpeciesId, Subject, WebSettings};

/// One of a rule's lists of conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    While,
    Unless,
    Met,
}

impl List {
    pub fn of(self, rule: &Rule) -> &Vec<String> {
        [&rule.r#while, &rule.unless, &rule.meets_while][self as usize]
    }

    pub fn within(self, rule: &mut Rule) -> &mut Vec<String> {
        let own = &mut rule.settings;
        match self {
            Self::While => &mut own.r#while,
            Self::Unless => &mut own.unless,
            Self::Met => &mut own.meets_while,
        }
    }
}

/// The part of a rule that a menu changes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Name,
    Who,
    /// By its place, which is past the end for a new one.
    Condition(List, usize),
    Meets,
    Within,
    After,
    Chance,
    Outcome,
    Otherwise,
    /// What it sets or multiplies, by its key with `set.` or `times.`.
    Effect(String),
    NewEffect,
    Spares,
    /// What else it could have.
    Add,
}

impl Slot {
    /// What a screen reader calls its menu.
    pub fn title(&self) -> String {
        match self {
            Self::Condition(list, place) => format!(
                "{} {}",
                ["Condition", "Exception", "Condition of the other"][*list as usize],
                place + 1
            ),
            Self::Effect(key) => capitalised(&key.replace(['.', '_'], " ")),
            Self::Name => "Title".to_owned(),
            Self::Who => "Subject".to_owned(),
            Self::Meets => "Meeting".to_owned(),
            Self::Within => "Distance".to_owned(),
            Self::After => "Wait".to_owned(),
            Self::Chance => "Share".to_owned(),
            Self::Outcome => "Outcome".to_owned(),
            Self::Otherwise => "Other outcome".to_owned(),
            Self::NewEffect => "New effect".to_owned(),
            Self::Spares => "Spared foods".to_owned(),
            Self::Add => "More".to_owned(),
        }
    }
}

/// Words that stay on one line.
pub struct Word {
    pub text: String,
    pub slot: Option<Slot>,
    /// The comma or the full stop after it.
    pub mark: &'static str,
}

/// The whole of a rule as text.
pub fn sentence_of(web: &WebSettings, rule: &Rule) -> String {
    words(web, rule).into_iter().map(|word| word.text + word.mark).collect::<Vec<_>>().join(" ")
}

pub fn words(web: &WebSettings, rule: &Rule) -> Vec<Word> {
    let mut writer = Writer { web, rule, words: Vec::new(), has_subject: false, clauses: 0 };
    if let Ok(who) = web.find(&rule.who) {
        writer.circumstances(who);
        if rule.is_while() {
            writer.effects(who)
        } else {
            writer.outcomes()
        }
        writer.mark(".");
    }
    writer.words
}

/// A condition as it is read: "age at least 30", or "over 100 fish".
fn condition(text: &str, subject: Subject) -> String {
    match (Phrase::parse(text), subject) {
        (Phrase::Comparison(name, sign, number), Subject::Count(_)) => {
            format!("{} {number} {name}", sign_word(sign))
        }
        (Phrase::Comparison(name, sign, number), _) => format!("{name} {} {number}", sign_word(sign)),
        (other, _) => other.to_string(),
    }
}

pub fn sign_word(sign: Sign) -> &'static str {
    match sign {
        Sign::AtMost => "at most",
        Sign::AtLeast => "at least",
        Sign::Below => "under",
        Sign::Above => "over",
    }
}

/// "die", or "become sick".
pub fn outcome(name: &str) -> String {
    if name == DEAD { "die".to_owned() } else { format!("become {name}") }
}

pub fn distance(within: Distance) -> String {
    match within {
        Distance::SAME_CELL => "on the same cell".to_owned(),
        Distance::Cells(1.0) => "within 1 cell".to_owned(),
        Distance::Cells(cells) => format!("within {} cells", exact(cells)),
        Distance::Anywhere => "anywhere".to_owned(),
    }
}

/// One condition, with the menu that changes it.
struct Condition {
    slot: Slot,
    text: String,
    subject: Subject,
    is_wanted: bool,
}

impl Condition {
    /// Whether it can stand before a noun.
    fn is_adjective(&self) -> bool {
        self.is_wanted && matches!(self.subject, Subject::Group(_) | Subject::Gene(_) | Subject::Sex)
    }
}

/// A rule's sentence so far.
struct Writer<'a> {
    web: &'a WebSettings,
    rule: &'a Rule,
    words: Vec<Word>,
    /// Whether the rule's subject has been named, and so is "they" from here on.
    has_subject: bool,
    clauses: usize,
}

impl Writer<'_> {
    fn plain(&mut self, text: &str) {
        self.words.extend(text.split_whitespace().map(|text| Word {
            text: text.to_owned(),
            slot: None,
            mark: "",
        }));
    }

    fn menu(&mut self, text: impl Into<String>, slot: Slot) {
        self.words.push(Word { text: text.into(), slot: Some(slot), mark: "" });
    }

    fn mark(&mut self, mark: &'static str) {
        self.words.last_mut().into_iter().for_each(|word| word.mark = mark);
    }

    fn begin_clause(&mut self) {
        self.plain(if self.clauses > 0 {
            "and"
        } else if self.rule.is_while() {
            "While"
        } else {
            "When"
        });
        self.clauses += 1;
    }

    fn subject(&mut self) {
        if std::mem::replace(&mut self.has_subject, true) {
            return self.plain("they");
        }
        self.plain(if self.web.find(&self.rule.who).is_ok_and(|id| self.web[id].is_plant()) {
            "patches of"
        } else {
            ""
        });
        self.menu(&self.rule.who, Slot::Who);
    }

    fn conditions(&self, id: SpeciesId, lists: &[List]) -> Vec<Condition> {
        let all = lists.iter().flat_map(|&list| {
            list.of(self.rule).iter().enumerate().map(move |(place, text)| (list, place, text))
        });
        let read = |(list, place, text): (List, usize, &String)| {
            let (subject, _) = self.web.condition(id, text).ok()?;
            Some(Condition {
                slot: Slot::Condition(list, place),
                text: condition(text, subject),
                subject,
                is_wanted: list != List::Unless,
            })
        };
        all.filter_map(read).collect()
    }

    /// All before the comma.
    fn circumstances(&mut self, who: SpeciesId) {
        let (rule, mut own) = (self.rule, self.conditions(who, &[List::While, List::Unless]));
        let is_clock =
            |own: &Condition| rule.after > 0 && own.is_wanted && matches!(own.subject, Subject::Group(_));
        let clock = own.iter().position(is_clock).map(|place| own.remove(place));
        if let Ok(other) = self.web.find(&rule.meets) {
            let (adjectives, others): (Vec<_>, _) =
                self.conditions(other, &[List::Met]).into_iter().partition(Condition::is_adjective);
            self.begin_clause();
            own.extract_if(.., |own| own.is_adjective()).for_each(|own| self.menu(own.text, own.slot));
            self.subject();
            self.plain("meet");
            adjectives.into_iter().for_each(|own| self.menu(own.text, own.slot));
            self.menu(&rule.meets, Slot::Meets);
            for own in others {
                self.plain(match own.subject {
                    Subject::Ground => "on",
                    Subject::Season => "in",
                    _ => "with",
                });
                self.menu(own.text, own.slot);
            }
            self.menu(distance(rule.within), Slot::Within);
        }
        if rule.after > 0 {
            self.begin_clause();
            self.subject();
            self.plain(if clock.is_some() {
                "have been"
            } else if self.web[who].is_plant() {
                "have stood"
            } else {
                "have lived"
            });
            clock.into_iter().for_each(|own| self.menu(own.text, own.slot));
            self.plain("for");
            self.menu(counted(rule.after, "step"), Slot::After);
        }
        own.into_iter().for_each(|own| self.clause(own));
        if self.clauses == 0 {
            self.plain(if rule.is_while() { "Always" } else { "In each step" });
        }
        self.mark(",");
    }

    fn clause(&mut self, Condition { slot, text, subject, is_wanted }: Condition) {
        let not = if is_wanted { "" } else { "not " };
        self.begin_clause();
        match subject {
            Subject::Season => self.plain("it is"),
            Subject::Count(_) => self.plain(if is_wanted { "there are" } else { "there are not" }),
            _ => {
                self.subject();
                self.plain(match subject {
                    Subject::Measure(_) if is_wanted => "have",
                    Subject::Measure(_) => "do not have",
                    _ => "are",
                });
            }
        }
        match subject {
            Subject::Count(_) | Subject::Measure(_) => self.menu(text, slot),
            Subject::Ground => self.menu(format!("{not}on {text}"), slot),
            _ => self.menu(format!("{not}{text}"), slot),
        }
    }

    fn outcomes(&mut self) {
        let rule = self.rule;
        self.menu(exact(rule.chance.0) + "%", Slot::Chance);
        if !self.has_subject {
            self.plain("of the");
            self.subject();
        }
        self.menu(
            if rule.moves_to.is_empty() {
                outcome(&rule.becomes)
            } else {
                format!("move to {}", rule.moves_to)
            },
            Slot::Outcome,
        );
        if !rule.otherwise.is_empty() {
            self.mark(",");
            self.plain("and the rest");
            self.menu(outcome(&rule.otherwise), Slot::Otherwise);
        }
    }

    fn effects(&mut self, who: SpeciesId) {
        let given = self
            .rule
            .given()
            .into_iter()
            .filter_map(|(key, value)| Some((effect(self.web, who, &key, &value)?, Slot::Effect(key))));
        let spared = (!self.rule.spares.is_empty())
            .then(|| (format!("do not eat {}", listed(&self.rule.spares, "or")), Slot::Spares));
        let all: Vec<_> = given.chain(spared).collect();
        self.subject();
        let last = all.len() - 1;
        for (place, (text, slot)) in all.into_iter().enumerate() {
            match place {
                0 => {}
                _ if place == last => self.plain("and"),
                _ => self.mark(","),
            }
            self.menu(text, slot);
        }
    }
}

/// What a `set` or a `times` makes them do. None for any other key.
fn effect(web: &WebSettings, who: SpeciesId, key: &str, value: &Value) -> Option<String> {
    let (verb, field) = key.split_once('.')?;
    let (is_none, amount) =
        (value.number() == Some(0.0), if verb == "times" { format!("× {value}") } else { value.to_string() });
    Some(match field {
        "speed" if is_none => "do not move".to_owned(),
        "birth_chance" if is_none => "have no young".to_owned(),
        "regrow" if is_none => "do not regrow".to_owned(),
        "regrow" if verb == "times" => format!("take {value} times as long to regrow"),
        "regrow" => format!("regrow after {value} steps"),
        "sprout" | "spread" | "wither" if verb == "times" => format!("{field} {value} times as often"),
        "sprout" | "spread" | "wither" => format!("{field} with a chance of {value}"),
        "look" => format!("have the {value} look"),
        "colour" => "change colour".to_owned(),
        "lives_on" => format!("keep to {value}"),
        _ => format!("have {} {amount}", web.own_setting(who, field).ok()?.label.to_lowercase()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::Script;

    #[test]
    fn rules_read_as_sentences() {
        let mut script = Script::new(&WebSettings::default());
        script.states(script.web.find("sheep").unwrap(), "health", ["well", "sick", "immune"], "0%").unwrap();
        script.set("seasons", &[("summer", "9"), ("winter", "9")]).unwrap();
        for (who, keys, expected) in [
            (
                "sheep",
                "while=well meets=sheep meets_while=sick chance=30% becomes=sick",
                "When well sheep meet sick sheep on the same cell, 30% become sick.",
            ),
            (
                "sheep",
                "while=sick after=20 chance=75% becomes=immune otherwise=dead",
                "When sheep have been sick for 20 steps, 75% become immune, and the rest die.",
            ),
            (
                "wolves",
                "while=winter set.speed=0 times.upkeep=0.1",
                "While it is winter, wolves do not move and have upkeep × 0.1.",
            ),
            ("grass", "chance=1% becomes=dead", "In each step, 1% of the patches of grass die."),
            (
                "sheep",
                "while=age>=30 unless=refuge moves_to=refuge",
                "When sheep have age at least 30 and they are not on refuge, 100% move to refuge.",
            ),
            (
                "wolves",
                "while=sheep<20 spares=sheep",
                "While there are under 20 sheep, wolves do not eat sheep.",
            ),
        ] {
            script
                .rule(
                    "a rule",
                    who,
                    &keys.split(' ').filter_map(|pair| pair.split_once('=')).collect::<Vec<_>>(),
                )
                .unwrap();
            assert_eq!(sentence_of(&script.web, script.web.rules.last().unwrap()), expected);
        }
    }
}
