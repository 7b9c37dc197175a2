//! `wildgrid verify`.

use super::{Context, Failure, Subcommand, flags, progress};
use engine::run::Memory;
use std::io::{self, Write};
use std::path::PathBuf;
use worlds::AnyRun;

/// Replay a save from its seed, list what was done to it, and check that it arrives there
#[derive(clap::Args)]
#[command(
    after_help = "It exits 0 only if the replay matches.\n\nExample:\n  wildgrid verify hand-in.wildgrid"
)]
pub struct Args {
    /// A .wildgrid file
    save: PathBuf,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let run =
            context.scenes.read_save(&context.disk.file("the save", &self.save), Memory::SERIES_ONLY)?;
        let bar = progress::bar(run.steps_to_verify(), "steps");
        let verdict = flags::on_threads(None, || Ok(run.verify(&|| bar.inc(1))))?;
        drop(bar);
        // The exit code is the verdict, whether or not anyone reads the listing to its end.
        let listed = list(&*run, context.out, verdict.is_ok());
        verdict.map_err(|reason| {
            Failure::other(format!("{} does not verify: {reason}.", self.save.display()))
        })?;
        Ok(listed?)
    }
}

fn list(run: &dyn AnyRun, out: &mut dyn Write, verified: bool) -> io::Result<()> {
    writeln!(
        out,
        "The {}, seed {}, saved at step {}, digest {}.",
        run.scene(),
        run.seed(),
        run.step(),
        run.digest()
    )?;
    run.write_history(out)?;
    if verified {
        writeln!(out, "Verified: the replay arrives at the saved state by the saved graph.")?;
    }
    Ok(())
}
