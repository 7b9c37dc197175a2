//! Settings, each declared once. Sliders, `--set`, scenarios, sweeps, saves and the reference all read the
//! same description.

mod curve;
mod declare;
mod kind;
mod value;

pub use crate::map::Lines;
pub use curve::{CURVES, Curve, Curves, MOST_POINTS, Span, Unit};
pub use declare::plain_key;
pub use kind::{FileKind, Kind};
pub(crate) use value::split_names;
pub use value::{AUTO, Amount, Field, Percent, Value};

use crate::Refusal;
use std::any::Any;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Debug;

/// When a change to a setting takes hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applies {
    /// At once, as a command.
    Live,
    /// In the next new world.
    NewWorld,
}

/// The description of one setting.
#[derive(Clone, Debug)]
pub struct Setting {
    /// It may have dots, and users' names between them: `wolves.eats.sheep`.
    pub key: Cow<'static, str>,
    /// Its short name in the window.
    pub label: Cow<'static, str>,
    /// What its number counts, such as "cells per step". It is empty if the label says so, or it is no number.
    pub unit: &'static str,
    pub help: Cow<'static, str>,
    pub kind: Kind,
    pub applies: Applies,
    pub section: Section,
}

impl Setting {
    /// Its label, after the name of whatever it belongs to: "Wolves: speed".
    pub fn full_label(&self) -> String {
        let Some((owner, rest)) = self.key.split_once('.').filter(|_| self.label != self.key) else {
            return self.label.to_string();
        };
        // Case tells alleles apart, so a user's name stays as it is.
        let (first, others) = self.label.split_at(self.label.find(' ').unwrap_or(self.label.len()));
        let is_a_name = rest.split('.').any(|part| part == first);
        let first = if is_a_name { first.to_owned() } else { first.to_lowercase() };
        format!("{}: {first}{others}", crate::words::capitalised(owner))
    }
}

/// The part of a long form in which a setting stands.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    /// Sections are in the order of their ranks.
    pub rank: u8,
    pub title: &'static str,
}

impl Section {
    /// The common settings, which are always on show.
    pub const MAIN: Self = Self { rank: 0, title: "" };
}

/// The key of a setting that was added to mend a rule, and the value, as typed, that gives the rule as it was.
pub type FormerValue = (&'static str, &'static str);

/// A list of names whose members have settings of their own, as `NAME.KEY`. A scenario gives each member as a
/// table, `[GROUP.NAME]`.
#[derive(Clone, Copy)]
pub struct Group {
    pub key: &'static str,
    /// A scenario that has a member of any such group replaces the members of them all. It adds to any other group.
    pub is_replaced: bool,
}

/// When a key is set, among those that come in no order, as a scenario's do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// It brings other keys into being, or gives them their defaults.
    Early,
    Usual,
    /// It overrides others, as a map does the size.
    Late,
}

/// A named starting point.
pub struct Preset<S> {
    pub name: &'static str,
    pub about: &'static str,
    pub build: fn() -> S,
}

/// Which settings there are, and their values. [`settings!`](crate::settings!) writes it for a fixed set.
pub trait Declared {
    /// The settings that there are now. One whose value brings others into being comes before them.
    fn describe(&self) -> Cow<'static, [Setting]>;

    fn get(&self, key: &str) -> Option<Value>;

    /// Stores a value unchecked; [`Settings::set`] is the checked way.
    fn store(&mut self, key: &str, value: Value);

    /// None if these settings can have none.
    fn curves(&self) -> Option<&Curves> {
        None
    }
}

/// A world's settings, with the presets and the checks across them.
pub trait Settings: Declared + Any + Debug + Send + Sync {
    /// The first is the defaults.
    fn presets() -> &'static [Preset<Self>]
    where
        Self: Sized;

    /// Checks what no single setting can: that they all fit together.
    fn check(&self) -> Result<(), Refusal>;

    /// Brings other settings into line after `key` was set, as a map does with the size.
    fn follow(&mut self, _key: &str) {}

    /// As [`Settings::set`], for someone who is editing a world: a new size keeps what it can of the map.
    fn revise(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        self.set(key, value)
    }

    /// A save, a sweep or a link that lacks one of these keys was made before it, and gets this value.
    fn former_values(&self) -> &'static [FormerValue] {
        &[]
    }

    fn has_former_value(&self, key: &str) -> bool {
        self.former_values().iter().any(|(own, _)| *own == key)
    }

    /// Takes the user's own lists of names from `other`, since no preset has any.
    fn keep_names_of(&mut self, other: &dyn Settings) {
        for (setting, names) in other.values() {
            if matches!(setting.kind, Kind::File(FileKind::Names)) {
                self.store(&setting.key, names);
            }
        }
    }

    /// Whether other settings leave this one with nothing to do, so that forms can dim it.
    fn is_idle(&self, _key: &str) -> bool {
        false
    }

    /// Whether this setting's present value does anything to the counts, so that a caption should name it.
    fn has_effect(&self, key: &str) -> bool {
        !self.is_idle(key) && !self.has_former_value(key)
    }

    fn groups(&self) -> &'static [Group] {
        &[]
    }

    fn precedence(&self, key: &str) -> Precedence {
        if key == "map" || key.starts_with(CURVES) { Precedence::Late } else { Precedence::Usual }
    }

    /// The key as it is now, of a setting whose owner may have been renamed.
    fn present_key(&self, key: &str) -> String {
        key.to_owned()
    }

    #[inline]
    fn has_curves(&self) -> bool {
        self.curves().is_some_and(|curves| !curves.is_empty())
    }

    /// The values that its curves have at a step, where those are not in force already.
    fn due_at(&self, step: u64) -> Vec<(String, Value)> {
        let due = |(key, curve): (&String, &Curve)| {
            let value = self.setting(key).ok()?.kind.span()?.value(curve.at(step)?);
            (self.get(key).as_ref() != Some(&value)).then(|| (key.clone(), value))
        };
        self.curves().into_iter().flat_map(|curves| &curves.0).filter_map(due).collect()
    }

    /// Ends the curve of a setting, if it has one.
    fn end_curve(&mut self, key: &str) {
        if self.has_curves() {
            self.store(&format!("{CURVES}{key}"), Value::Curve(Curve::default()));
        }
    }

    /// Drops whatever a running world noted in its settings, so that they describe a new one.
    fn forget_run(&mut self) {}

    fn setting(&self, key: &str) -> Result<Setting, Refusal> {
        if let Some(driven) =
            key.strip_prefix(CURVES).filter(|rest| self.curves().is_some() && !rest.contains('.'))
        {
            return self.setting(driven)?.curve();
        }
        let all = self.describe();
        let found = all.iter().find(|setting| setting.key == key).cloned();
        found.ok_or_else(|| Refusal::unknown("setting", key, all.iter().map(|setting| &*setting.key)))
    }

    /// As [`Settings::setting`], unless it cannot change while the world runs.
    fn live_setting(&self, key: &str) -> Result<Setting, Refusal> {
        let setting = self.setting(key)?;
        if setting.applies == Applies::NewWorld {
            return Err(Refusal::about(key, format!("{key} can only be set for a new world.")));
        }
        Ok(setting)
    }

    /// Every setting with its value.
    fn values(&self) -> Vec<(Setting, Value)> {
        let with_value = |setting: &Setting| Some((setting.clone(), self.get(&setting.key)?));
        self.describe().iter().filter_map(with_value).collect()
    }

    /// Sets one value if it is in its own range. Call [`Settings::check`] after the last.
    fn set(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        self.setting(key)?.kind.check(key, &value)?;
        self.store(key, value);
        self.follow(key);
        self.end_curve(key);
        Ok(())
    }

    /// Sets one value as a person typed it.
    fn set_text(&mut self, key: &str, text: &str) -> Result<(), Refusal> {
        self.set(key, self.setting(key)?.kind.parse(key, text)?)
    }

    /// Checks every value's range, and then that they fit together.
    fn check_all(&self) -> Result<(), Refusal> {
        for Setting { key, kind, .. } in self.describe().iter() {
            self.get(key).map_or(Ok(()), |value| kind.check(key, &value))?;
        }
        self.check()
    }

    /// A copy with one live setting changed, for a world that is under way.
    fn tuned(&self, key: &str, value: &Value) -> Result<Self, Refusal>
    where
        Self: Clone,
    {
        self.live_setting(key)?;
        let mut tuned = self.clone();
        tuned.set(key, value.clone())?;
        tuned.check()?;
        Ok(tuned)
    }

    /// A copy with one value [revised](Settings::revise), and not yet checked against the others.
    fn revised(&self, key: &str, value: &Value) -> Result<Self, Refusal>
    where
        Self: Clone,
    {
        let mut revised = self.clone();
        revised.revise(key, value.clone()).map(|()| revised)
    }

    /// What a digest takes of the settings. Neither a new setting nor its former value changes the digest of an
    /// earlier run.
    fn digested(&self) -> Vec<(Cow<'static, str>, Value)>
    where
        Self: Default,
    {
        self.changes().into_iter().filter(|(key, _)| !self.has_former_value(key)).collect()
    }

    /// The values that differ from the defaults.
    fn changes(&self) -> Vec<(Cow<'static, str>, Value)>
    where
        Self: Default,
    {
        let (defaults, values) = (Self::default(), self.values().into_iter());
        let values = values.map(|(setting, value)| (setting.key, value));
        values.filter(|(key, value)| defaults.get(key).as_ref() != Some(value)).collect()
    }
}

/// Puts stored values back, each through `read`, with every check. A key that is missing takes its
/// former value, or else keeps the one that it has.
pub fn restore<Stored>(
    settings: &mut dyn Settings,
    mut stored: BTreeMap<String, Stored>,
    read: impl Fn(&Setting, Stored) -> Result<Value, Refusal>,
) -> Result<(), Refusal> {
    settings.former_values().iter().try_for_each(|(key, text)| settings.set_text(key, text))?;
    let put = |settings: &mut dyn Settings, setting: Setting, value| {
        let value = read(&setting, value)?;
        setting.kind.check(&setting.key, &value).map(|()| settings.store(&setting.key, value))
    };
    // Each value may change which settings follow it, so they are described afresh.
    let mut described = settings.describe();
    for place in 0.. {
        let Some(setting) = described.get(place).cloned() else { break };
        let Some(value) = stored.remove(&*setting.key) else { continue };
        let may_bring_others = matches!(setting.kind, Kind::Names | Kind::File(_));
        put(settings, setting, value)?;
        if may_bring_others {
            described = settings.describe();
        }
    }
    // Some keys are described only once they have a value.
    let mut rest = Vec::from_iter(stored);
    rest.sort_by_key(|(key, _)| settings.precedence(key));
    for (key, value) in rest {
        let setting = settings.setting(&key)?;
        put(settings, setting, value)?;
    }
    settings.check()
}

/// Writes settings for a save, as a map from key to value.
pub fn serialize<Out: serde::Serializer>(settings: &dyn Settings, out: Out) -> Result<Out::Ok, Out::Error> {
    out.collect_map(settings.values().into_iter().map(|(setting, value)| (setting.key, value)))
}

/// Reads settings from a save, with every check. A key added since then takes its default.
pub fn deserialize<'de, S: Settings + Default, In: serde::Deserializer<'de>>(
    input: In,
) -> Result<S, In::Error> {
    let (mut settings, stored) = (S::default(), serde::Deserialize::deserialize(input)?);
    restore(&mut settings, stored, |_, value| Ok(value)).map_err(serde::de::Error::custom)?;
    Ok(settings)
}
