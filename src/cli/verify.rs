//! `wildgrid verify`.

use super::{Failure, flags, progress};
use crate::files::save;
use crate::run::{Memory, Run};
use crate::sim::core::World;
use crate::sim::core::settings::Settings;
use crate::sim::core::words::{counted, printable};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Replay a save from its seed, list what was done to it, and check that it arrives there
#[derive(clap::Args)]
#[command(
    after_help = "It exits 0 only if the replay matches.\n\nExample:\n  wildgrid verify hand-in.wildgrid"
)]
pub struct Args {
    /// A .wildgrid file
    save: PathBuf,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let run = save::read(&args.save, Memory::SERIES_ONLY)?;
    flags::on_threads(None, || crate::with_run!(&run, run => verify(run, &args.save)))
}

fn verify<W: World>(run: &Run<W>, path: &Path) -> Result<(), Failure> {
    let bar = progress::bar(run.steps_to_verify(), "steps");
    let verdict = run.verify(|| bar.inc(1));
    drop(bar);
    // The exit code is the verdict, whether or not anyone reads the listing to its end.
    let listed = list(run, &mut io::stdout().lock(), verdict.is_ok());
    verdict.map_err(|reason| Failure::other(format!("{} does not verify: {reason}.", path.display())))?;
    Ok(listed?)
}

fn list<W: World>(run: &Run<W>, out: &mut impl Write, verified: bool) -> io::Result<()> {
    writeln!(
        out,
        "The {}, seed {}, saved at step {}, digest {}.",
        W::SCENE,
        run.seed(),
        run.step(),
        run.world().digest()
    )?;
    let changes: Vec<String> =
        run.settings().changes().iter().map(|(key, value)| format!("{key}={value}")).collect();
    writeln!(
        out,
        "Settings: {}.",
        if changes.is_empty() { "the defaults".to_owned() } else { changes.join(", ") }
    )?;
    for branch in run.branches() {
        let saved_here = if branch.id == run.branch().id { " (saved here)" } else { "" };
        let interventions =
            counted(branch.log.iter().filter(|entry| !entry.joined).count() as u64, "intervention");
        writeln!(out, "Future {}{saved_here}, to step {}: {interventions}.", branch.id, branch.end())?;
        for entry in branch.log.iter() {
            writeln!(
                out,
                "  step {}: {}{}",
                entry.step,
                if entry.joined { "and " } else { "" },
                printable(&entry.command.to_string())
            )?;
        }
    }
    if verified {
        writeln!(out, "Verified: the replay arrives at the saved state by the saved graph.")?;
    }
    Ok(())
}
