//! Wildgrid: a meadow, a Wa-Tor ocean, a food web and a football cup to watch, rewind and experiment on.
//!
//! The product is the `wildgrid` program. This library is its body and offers only [`main`].

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, reason = "what only the command line uses is left in place")
)]

#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(any(test, feature = "internals"))]
mod fuzz;
mod host;
mod scene;
mod share;
mod shell;
#[cfg(test)]
mod tests;
mod worlds;

/// Runs the program on the process's arguments.
#[cfg(not(target_family = "wasm"))]
pub fn main() -> std::process::ExitCode {
    picture::fonts::borrow_from(host::native::fonts::for_pictures);
    let mut context =
        cli::Context { scenes: worlds::ALL, disk: Default::default(), out: &mut std::io::stdout() };
    let open = |wanted: cli::Wanted| {
        host::native::window::open(worlds::ALL, wanted.launch, wanted.table)
            .map_err(cli::Failure::other)
            .inspect_err(cli::Failure::alert)
    };
    let outcome = cli::dispatch(&mut context, wild::args_os()).and_then(|launch| launch.map_or(Ok(()), open));
    outcome.map_or_else(cli::Failure::report, |()| std::process::ExitCode::SUCCESS)
}

/// Runs the program in a web page.
#[cfg(target_family = "wasm")]
pub fn main() -> std::process::ExitCode {
    host::web::open(worlds::ALL);
    std::process::ExitCode::SUCCESS
}

/// The inside of the crate, for our own fuzzers. Any of it may change at any time.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub mod fuzz {
        pub use crate::fuzz::*;
    }
}
