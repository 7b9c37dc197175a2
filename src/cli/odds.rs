//! `wildgrid odds`.

use super::Failure;

/// Play the cup
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::other("This command is not built yet."))
}
