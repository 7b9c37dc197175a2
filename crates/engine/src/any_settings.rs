//! The settings of whichever world, for code that serves them all.

use crate::moment::Step;
use crate::schedule::{Misread, Schedule};
use crate::series::Columns;
use crate::settings::Settings;
use crate::{Refusal, Seed, World, stepping};
use std::any::Any;
use std::fmt;
use std::ops::{ControlFlow, Deref, DerefMut};

/// Is told each step's figures, and whether the world has settled, until it has seen enough.
type Observer<'a> = &'a mut dyn FnMut(&[u32], bool) -> ControlFlow<()>;

/// The settings and the columns that a plan leads to.
type Followed = Result<(AnySettings, Columns), Misread>;

/// How a run that was [observed](AnySettings::observe) ended.
pub struct Ending {
    /// The first planned command that its world refused.
    pub missed: Option<Refusal>,
    /// For each column.
    pub presence: Vec<Presence>,
}

/// What became of a population.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Never,
    Lost,
    Alive,
}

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
    after: fn(&AnySettings, &Schedule, Step) -> Followed,
    observe: fn(&AnySettings, Seed, &Schedule, Observer) -> Result<Ending, Refusal>,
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
                after: |any, schedule, last| {
                    let settings = schedule.check::<W>(any.of::<W>(), last)?;
                    let columns = W::columns(&settings);
                    Ok((Self::new::<W>(settings), columns))
                },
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
        self.after(schedule, Step(u64::MAX)).map(drop).map_err(|misread| misread.refusal)
    }

    /// These settings and their run's columns, once the plan has been followed up to step `last`.
    pub fn after(&self, schedule: &Schedule, last: Step) -> Followed {
        (self.world.after)(self, schedule, last)
    }

    /// Whether the two are alike but for the settings that have a [former value](Settings::former_values).
    pub fn is_same_world(&self, other: &Self) -> bool {
        let agrees = |key: &str| self.has_former_value(key) || self.get(key) == other.get(key);
        let (own, others) = (self.describe(), other.describe());
        self.scene() == other.scene()
            && own.len() == others.len()
            && own.iter().all(|setting| agrees(&setting.key))
    }

    /// Runs a world from `seed` with no record kept, for as long as the observer wishes.
    pub fn observe(&self, seed: Seed, schedule: &Schedule, observer: Observer) -> Result<Ending, Refusal> {
        (self.world.observe)(self, seed, schedule, observer)
    }
}

fn observe<W: World>(
    settings: &AnySettings,
    seed: Seed,
    schedule: &Schedule,
    observer: Observer,
) -> Result<Ending, Refusal> {
    let (mut world, mut missed) = (stepping::begin::<W>(settings.of::<W>(), seed)?, None);
    // Any bit in a column shows that it was above 0 at some time.
    let mut ever = Vec::new();
    let mut notice = |row: &[u32]| {
        ever.resize(row.len(), 0);
        ever.iter_mut().zip(row).for_each(|(ever, figure)| *ever |= figure);
    };
    let last_due = schedule.last_due();
    for step in (0..).map(Step) {
        if Some(step) <= last_due {
            for event in schedule.due_at(step) {
                notice(world.figures().as_ref());
                if let Err(refusal) =
                    event.read::<W>(world.settings()).and_then(|command| world.apply(&command))
                {
                    missed.get_or_insert_with(|| event.missed(step, &refusal));
                }
            }
        }
        notice(world.figures().as_ref());
        let is_settled = Some(step) >= last_due && world.is_settled() && !world.settings().has_curves();
        if observer(world.figures().as_ref(), is_settled).is_break() {
            break;
        }
        stepping::step_to(&mut world, Step(step.0 + 1));
    }
    let presence = |(column, (&now, ever)): (usize, (&u32, u32))| match ever {
        _ if now > 0 || world.is_dormant(column) => Presence::Alive,
        0 => Presence::Never,
        _ => Presence::Lost,
    };
    let presence = world.figures().as_ref().iter().zip(ever).enumerate().map(presence).collect();
    Ok(Ending { missed, presence })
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
        self.is_same_world(other)
            && self.former_values().iter().all(|(key, _)| self.get(key) == other.get(key))
    }
}

impl fmt::Debug for AnySettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.settings.fmt(f)
    }
}
