//! What a run can be written as.

use super::desk::Export;
use crate::files::output::Output;
use crate::files::population::PopulationCsv;
use crate::files::{FileError, save, scenario};
use crate::picture::animation::{self, Animation};
use crate::picture::{self, Portrait, chart, svg};
use crate::run::{Run, Step};
use crate::sim::core::{Habitat, World};
use std::num::NonZeroU64;
use std::path::Path;

/// How many of the latest steps the short film shows.
const CLIP_STEPS: u64 = 300;

/// "ocean-7-step-500.png".
pub fn file_name<W: World>(run: &Run<W>, ending: &str) -> String {
    format!("{}-{}-step-{}.{ending}", W::SCENE, run.seed(), run.step())
}

/// An export that writes the run as it is now.
pub fn of_run<W: World>(
    run: &Run<W>,
    [label, tip, ending]: [&'static str; 3],
    write: impl FnOnce(Run<W>, &Path) -> Result<(), FileError> + Send + 'static,
) -> Export {
    let (name, run) = (file_name(run, ending), run.clone());
    Export::new(label, tip, name, move |path| write(run, path))
}

pub fn save<W: World>(run: &Run<W>) -> Export {
    of_run(run, ["Save the run", "Everything, to go on with later", save::EXTENSION], |run, path| {
        save::write(&run, path)
    })
}

pub fn picture<W: World + Portrait>(run: &Run<W>) -> Export {
    let about = ["Picture (PNG)", "The whole world as it is now", "png"];
    of_run(run, about, |run, path| picture::write_png(&run.world().portrait(picture::PORTRAIT_SIDE), path))
}

pub fn scenario<W: World>(run: &Run<W>) -> Export {
    let about = ["Scenario (TOML)", "The seed and the present settings, to hand to a class", "toml"];
    of_run(run, about, |run, path| {
        Output::write_whole(
            path,
            scenario::write(W::SCENE, run.world().settings(), Some(run.seed())).as_bytes(),
        )
    })
}

/// All that a meadow or an ocean offers.
pub fn of_habitat<W: Habitat + Portrait>(run: &Run<W>) -> Vec<Export> {
    let graph = |run: Run<W>, path: &Path| svg::write(&chart::population(&run), path);
    let cycles = |run: Run<W>, path: &Path| svg::write(&chart::phase(&run), path);
    let clip = |run: Run<W>, path: &Path| film(Step(run.step().0.saturating_sub(CLIP_STEPS)), run, path);
    vec![
        of_run(
            run,
            ["Populations (CSV)", "Both counts, births and deaths at every step", "csv"],
            |run, path| populations(&run, path),
        ),
        of_run(
            run,
            ["Chart (SVG)", "The graph with axes, settings and seed, sharp at any size", "svg"],
            graph,
        ),
        of_run(run, ["Chart (PNG)", "The graph with axes, settings and seed", "png"], graph),
        of_run(
            run,
            ["Cycles (SVG)", "The phase plot with its fit, period and lag, sharp at any size", "svg"],
            cycles,
        ),
        of_run(run, ["Cycles (PNG)", "The phase plot with its fit, period and lag", "png"], cycles),
        picture(run),
        of_run(run, ["Clip (GIF)", "The last 300 steps", "gif"], clip),
        of_run(
            run,
            ["Whole run (GIF)", "From the start to this step, speeded up to fit", "gif"],
            |run, path| film(Step(0), run, path),
        ),
        scenario(run),
    ]
}

fn populations<W: Habitat>(run: &Run<W>, path: &Path) -> Result<(), FileError> {
    let (series, output) = (&run.branch().series, Output::create(path)?);
    let write = || {
        let mut csv = PopulationCsv::new(output, W::SPECIES, NonZeroU64::MIN)?;
        series.counts(Step(0)..=series.end()).try_for_each(|(step, census)| csv.push(step, census))?;
        csv.finish()
    };
    write().map_err(|error| FileError::writing(path, &error))?.finish()
}

/// Films a copy of the run from `first` to the step that it is at.
fn film<W: World + Portrait>(first: Step, mut run: Run<W>, path: &Path) -> Result<(), FileError> {
    let (first, last) = (first.max(run.earliest()).0, run.step().0);
    let mut animation = Animation::create(path, run.world())?;
    for step in (first..last).step_by(animation::stride(last - first).get() as usize).chain([last]) {
        let target = run.head_for(Step(step));
        run.advance_to(target);
        animation.add(run.world())?;
    }
    animation.finish()
}
