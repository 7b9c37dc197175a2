//! Wildgrid: a meadow, a Wa-Tor ocean, a food web and a football cup to watch, rewind and experiment on.
//!
//! The product is the `wildgrid` program. This library is its body and offers only [`main`].

mod built_in;
#[cfg(any(test, feature = "internals"))]
mod fuzz;
mod host;
mod shell;
mod tabs;
#[cfg(test)]
mod tests;

/// Runs the program on the process's arguments.
#[cfg(not(target_family = "wasm"))]
pub fn main() -> std::process::ExitCode {
    picture::fonts::borrow_from(host::native::fonts::for_pictures);
    let mut context =
        cli::Context { scenes: worlds::ALL, disk: Default::default(), out: &mut std::io::stdout() };
    let open = |wanted: cli::Wanted| {
        host::native::window::open(tabs::WORLD_TABS, wanted.launch, wanted.table).map_err(cli::Failure::other)
    };
    // Someone who double-clicked sees no stderr.
    let alert = |failure: &cli::Failure| failure.sentence().into_iter().for_each(host::native::alert);
    let outcome =
        cli::dispatch(&mut context, wild::args_os(), |wanted| wanted.and_then(open).inspect_err(alert));
    outcome.map_or_else(cli::Failure::report, |()| std::process::ExitCode::SUCCESS)
}

/// Runs the program in a web page.
#[cfg(target_family = "wasm")]
pub fn main() -> std::process::ExitCode {
    host::web::open(tabs::WORLD_TABS);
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
