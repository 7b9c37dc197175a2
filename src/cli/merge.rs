//! `wildgrid merge`.

use super::Failure;

/// Sweeps
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::other("This command is not built yet."))
}
