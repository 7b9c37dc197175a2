//! The world that a sweep starts from, whichever scene it is of.

use super::Variation;
use crate::files::FileError;
use crate::files::recipe::Recipe;
use crate::picture::chart::Page;
use crate::sim::core::settings::{Settings, Value};
use crate::sim::core::{Habitat, Refusal, Scene, World};
use crate::sim::meadow::{Meadow, MeadowSettings};
use crate::sim::ocean::{Ocean, OceanSettings};

/// The settings of a world that can be swept.
#[derive(Clone, Debug, PartialEq)]
pub enum Base {
    Meadow(MeadowSettings),
    Ocean(OceanSettings),
}

/// Evaluates the expression with `$settings` bound to what is inside a [`Base`], and `$world` as the
/// type of its world.
macro_rules! with_base {
    ($base:expr, $settings:pat => $body:expr) => {
        match $base {
            $crate::lab::Base::Meadow($settings) => $body,
            $crate::lab::Base::Ocean($settings) => $body,
        }
    };
    ($base:expr, $settings:pat, $world:ident => $body:expr) => {
        match $base {
            $crate::lab::Base::Meadow($settings) => {
                type $world = $crate::sim::meadow::Meadow;
                $body
            }
            $crate::lab::Base::Ocean($settings) => {
                type $world = $crate::sim::ocean::Ocean;
                $body
            }
        }
    };
}

pub(crate) use with_base;

impl From<MeadowSettings> for Base {
    fn from(settings: MeadowSettings) -> Self {
        Self::Meadow(settings)
    }
}

impl From<OceanSettings> for Base {
    fn from(settings: OceanSettings) -> Self {
        Self::Ocean(settings)
    }
}

impl Base {
    /// The settings need not fit together yet, since what is varied may mend that.
    pub fn of_recipe(scene: Scene, recipe: &Recipe) -> Result<Self, FileError> {
        match scene {
            Scene::Meadow => recipe.unchecked_settings::<Meadow>().map(Self::Meadow),
            Scene::Ocean => recipe.unchecked_settings::<Ocean>().map(Self::Ocean),
            Scene::Cup => Err(Refusal::new(
                "A sweep takes the meadow or the ocean; for many cups, use `wildgrid odds`.",
            )
            .into()),
        }
    }

    pub fn scene(&self) -> Scene {
        with_base!(self, _, W => W::SCENE)
    }

    pub fn species(&self) -> [&'static str; 2] {
        with_base!(self, _, W => W::SPECIES)
    }

    pub fn variation(&self, text: &str) -> Result<Variation, Refusal> {
        with_base!(self, _, W => Variation::parse::<<W as World>::Settings>(text))
    }

    pub(super) fn set(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        with_base!(self, settings => settings.set(key, value))
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        with_base!(self, settings => settings.check())
    }

    pub(super) fn is_idle(&self, key: &str) -> bool {
        with_base!(self, settings => settings.is_idle(key))
    }

    /// Drops the lists of names, which are slow to check and bear on no other setting.
    pub(super) fn forget_names(&mut self) {
        if let Self::Meadow(settings) = self {
            (settings.cat_names, settings.snake_names) = Default::default();
        }
    }

    /// Every key with its value.
    pub(super) fn values(&self) -> Vec<(&'static str, Value)> {
        with_base!(self, settings => values(settings))
    }

    /// Every key with its line for the notes under a chart.
    pub(super) fn notes(&self) -> Vec<(&'static str, String)> {
        with_base!(self, settings => Page::settings_of(settings))
    }

    /// The flags that give these settings, leaving out the keys that are `varied`. None if it takes
    /// the contents of a file.
    pub(super) fn flags(&self, varied: &[&str]) -> Option<Vec<String>> {
        with_base!(self, settings => flags(settings, varied))
    }
}

fn values<S: Settings>(settings: &S) -> Vec<(&'static str, Value)> {
    S::TABLE.iter().map(|setting| (setting.key, (setting.get)(settings))).collect()
}

/// The shortest way to say it: a preset and what differs from that.
fn flags<S: Settings>(settings: &S, varied: &[&str]) -> Option<Vec<String>> {
    let ways = S::PRESETS.iter().enumerate().filter_map(|(index, preset)| {
        let mut flags = Vec::from_iter((index > 0).then(|| format!("--preset {}", preset.name)));
        for (own, usual) in values(settings).into_iter().zip(values(&(preset.build)())) {
            match own {
                _ if own == usual || varied.contains(&own.0) => {}
                (_, Value::Lines(_)) => return None,
                (key, value) => flags.push(format!("--set {key}={value}")),
            }
        }
        Some(flags)
    });
    ways.min_by_key(Vec::len)
}
