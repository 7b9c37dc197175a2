//! A run of whichever world, and the ways to call generic code on one.

use super::Run;
use crate::sim::core::Scene;
use crate::sim::cup::Cup;
use crate::sim::meadow::Meadow;
use crate::sim::ocean::Ocean;

/// What opening a save gives.
#[derive(Clone)]
pub enum AnyRun {
    Meadow(Run<Meadow>),
    Ocean(Run<Ocean>),
    Cup(Run<Cup>),
}

impl AnyRun {
    pub fn scene(&self) -> Scene {
        match self {
            Self::Meadow(_) => Scene::Meadow,
            Self::Ocean(_) => Scene::Ocean,
            Self::Cup(_) => Scene::Cup,
        }
    }
}

impl From<Run<Meadow>> for AnyRun {
    fn from(run: Run<Meadow>) -> Self {
        Self::Meadow(run)
    }
}

impl From<Run<Ocean>> for AnyRun {
    fn from(run: Run<Ocean>) -> Self {
        Self::Ocean(run)
    }
}

impl From<Run<Cup>> for AnyRun {
    fn from(run: Run<Cup>) -> Self {
        Self::Cup(run)
    }
}

/// Evaluates the expression with `$world` as the type of the scene's world.
macro_rules! for_scene {
    ($scene:expr, $world:ident => $body:expr) => {
        match $scene {
            $crate::sim::core::Scene::Meadow => {
                type $world = $crate::sim::meadow::Meadow;
                $body
            }
            $crate::sim::core::Scene::Ocean => {
                type $world = $crate::sim::ocean::Ocean;
                $body
            }
            $crate::sim::core::Scene::Cup => {
                type $world = $crate::sim::cup::Cup;
                $body
            }
        }
    };
}

/// Evaluates the expression with `$run` bound to the run inside an [`AnyRun`].
macro_rules! with_run {
    ($any:expr, $run:pat => $body:expr) => {
        match $any {
            $crate::run::AnyRun::Meadow($run) => $body,
            $crate::run::AnyRun::Ocean($run) => $body,
            $crate::run::AnyRun::Cup($run) => $body,
        }
    };
}

pub(crate) use {for_scene, with_run};
