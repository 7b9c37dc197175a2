//! A run of whichever world, and the ways to call generic code on one.

use super::Run;
use crate::sim::meadow::Meadow;

/// What opening a save gives.
#[derive(Clone)]
pub enum AnyRun {
    Meadow(Run<Meadow>),
}

impl From<Run<Meadow>> for AnyRun {
    fn from(run: Run<Meadow>) -> Self {
        Self::Meadow(run)
    }
}

/// Evaluates the expression with `$world` as the type of the scene's world.
#[macro_export]
#[doc(hidden)]
macro_rules! for_scene {
    ($scene:expr, $world:ident => $body:expr) => {
        match $scene {
            _ => {
                type $world = $crate::sim::meadow::Meadow;
                $body
            }
        }
    };
}

/// Evaluates the expression with `$run` bound to the run inside an [`AnyRun`].
#[macro_export]
#[doc(hidden)]
macro_rules! with_run {
    ($any:expr, $run:pat => $body:expr) => {
        match $any {
            $crate::run::AnyRun::Meadow($run) => $body,
        }
    };
}
