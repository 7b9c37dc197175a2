//! `wildgrid run`.

use super::Failure;

/// Run
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Ok(())
}
