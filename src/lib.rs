//! Wildgrid: a meadow, a Wa-Tor ocean and a football cup to watch, rewind and experiment on.
//!
//! The product is the `wildgrid` program. This library is its body and offers only [`main`].

mod analysis;
mod app;
mod cli;
mod files;
#[cfg(feature = "internals")]
mod fuzz;
mod lab;
mod picture;
mod run;
mod sim;

use lab::with_base;
use run::{for_scene, with_run};
use sim::core::settings::{choice, settings};
use std::process::ExitCode;

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let open = |launch| app::open(launch).map_err(cli::Failure::other);
    let outcome = cli::dispatch().and_then(|launch| launch.map_or(Ok(()), open));
    outcome.map_or_else(cli::Failure::report, |()| ExitCode::SUCCESS)
}

/// The inside of the crate, for our own benchmarks and fuzzers. Any of it may change at any time.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::sim::{core, cup, meadow, ocean};

    pub mod fuzz {
        pub use crate::fuzz::*;
    }

    pub mod lab {
        pub use crate::lab::*;
    }

    pub mod run {
        pub use crate::run::*;
    }
}
