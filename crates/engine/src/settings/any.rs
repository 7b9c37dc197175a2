//! The settings of whichever world, for code that serves them all.

use super::Settings;
use crate::run::Step;
use crate::schedule::Schedule;
use crate::series::Columns;
use crate::{Refusal, Seed, World};
use std::any::Any;
use std::fmt;
use std::ops::{ControlFlow, Deref, DerefMut};

/// Is told each step's figures, and whether the world has settled, until it has seen enough.
type Observer<'a> = &'a mut dyn FnMut(&[u32], bool) -> ControlFlow<()>;

/// The first planned command that a world refused, if any.
type Missed = Option<Refusal>;

/// Settings that know their world. They need not fit together yet.
pub struct AnySettings {
    settings: Box<dyn Settings>,
    world: &'static WorldFunctions,
}

/// What needs the world's own type.
struct WorldFunctions {
    name: &'static str,
    rules_version: u32,
    defaults: fn() -> AnySettings,
    clone: fn(&AnySettings) -> AnySettings,
    presets: fn() -> Vec<(&'static str, &'static str, AnySettings)>,
    columns: fn(&AnySettings) -> Columns,
    check_schedule: fn(&AnySettings, &Schedule) -> Result<(), Refusal>,
    observe: fn(&AnySettings, Seed, &Schedule, Observer) -> Result<Missed, Refusal>,
}

impl AnySettings {
    pub fn new<W: World>(mut settings: W::Settings) -> Self {
        settings.forget_run();
        let world = &const {
            WorldFunctions {
                name: W::NAME,
                rules_version: W::RULES_VERSION,
                defaults: Self::defaults::<W>,
                clone: |any| Self::new::<W>(any.of::<W>().clone()),
                presets: || {
                    let all = W::Settings::presets().iter();
                    all.map(|preset| (preset.name, preset.about, Self::new::<W>((preset.build)()))).collect()
                },
                columns: |any| W::columns(any.of::<W>()),
                check_schedule: |any, schedule| schedule.check::<W>(any.of::<W>()),
                observe: observe::<W>,
            }
        };
        Self { settings: Box::new(settings), world }
    }

    pub fn defaults<W: World>() -> Self {
        Self::new::<W>(W::Settings::default())
    }

    /// The settings in their own type. `W` must be their world.
    pub fn of<W: World>(&self) -> &W::Settings {
        (&*self.settings as &dyn Any).downcast_ref().expect("these are settings of that world")
    }

    /// The name of their world.
    pub fn scene(&self) -> &'static str {
        self.world.name
    }

    pub fn rules_version(&self) -> u32 {
        self.world.rules_version
    }

    pub fn columns(&self) -> Columns {
        (self.world.columns)(self)
    }

    /// The name, the description and the settings of each of their world's presets.
    pub fn presets(&self) -> Vec<(&'static str, &'static str, Self)> {
        (self.world.presets)()
    }

    pub fn defaults_of_its_world(&self) -> Self {
        (self.world.defaults)()
    }

    /// The preset with this name, in any case.
    pub fn preset(&self, name: &str) -> Result<Self, Refusal> {
        let all = self.presets();
        let found = all.iter().find(|(own, ..)| own.eq_ignore_ascii_case(name.trim()));
        let unknown = || Refusal::unknown("preset", name, all.iter().map(|(own, ..)| *own));
        found.map(|(.., settings)| settings.clone()).ok_or_else(unknown)
    }

    /// Checks that their world would understand every planned command.
    pub fn check_schedule(&self, schedule: &Schedule) -> Result<(), Refusal> {
        (self.world.check_schedule)(self, schedule)
    }

    /// Runs a world from `seed` with no record kept, for as long as the observer wishes. Gives the first
    /// planned command that the world refused, if any.
    pub fn observe(&self, seed: Seed, schedule: &Schedule, observer: Observer) -> Result<Missed, Refusal> {
        (self.world.observe)(self, seed, schedule, observer)
    }
}

fn observe<W: World>(
    settings: &AnySettings,
    seed: Seed,
    schedule: &Schedule,
    observer: Observer,
) -> Result<Missed, Refusal> {
    let (mut world, mut missed) = (W::new(settings.of::<W>(), seed)?, None);
    let mut due = (!schedule.is_empty()).then_some(Step(0));
    for step in (0..).map(Step) {
        if due == Some(step) {
            for event in schedule.due_at(step) {
                if let Err(refusal) =
                    event.read::<W>(world.settings()).and_then(|command| world.apply(&command))
                {
                    missed.get_or_insert_with(|| event.missed(step, &refusal));
                }
            }
            due = schedule.next_after(step);
        }
        if observer(world.figures().as_ref(), due.is_none() && world.is_settled()).is_break() {
            break;
        }
        world.step();
    }
    Ok(missed)
}

impl Deref for AnySettings {
    type Target = dyn Settings;

    fn deref(&self) -> &dyn Settings {
        &*self.settings
    }
}

impl DerefMut for AnySettings {
    fn deref_mut(&mut self) -> &mut dyn Settings {
        &mut *self.settings
    }
}

impl Clone for AnySettings {
    fn clone(&self) -> Self {
        (self.world.clone)(self)
    }
}

impl PartialEq for AnySettings {
    fn eq(&self, other: &Self) -> bool {
        let agrees = |key: &str| self.get(key) == other.get(key);
        self.scene() == other.scene() && self.describe().iter().all(|setting| agrees(&setting.key))
    }
}

impl fmt::Debug for AnySettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.settings.fmt(f)
    }
}
