//! What a run can be written as.

use super::film::film;
use chart::Design;
use engine::World;
use engine::run::{Run, Step};
use engine::series::{CsvLayout, SeriesCsv};
use picture::svg;
use std::num::NonZeroU64;
use std::sync::Arc;
use tables::{File, FileError};
use ui::host::Host;
use ui::services::Export;
use worlds::{AnyRun, Scene, share};

/// How many of the latest steps the short film shows.
const CLIP_STEPS: u64 = 300;

/// An export that writes the run as it is now.
fn of_run<W: World>(
    run: &Run<W>,
    [label, tip, ending]: [&'static str; 3],
    write: fn(&Run<W>, &dyn File) -> Result<(), FileError>,
) -> Export {
    let (name, run) = (run.file_name(ending), run.clone());
    Export::new(label, tip, name, move |file| write(&run, file))
}

pub fn picture<W: Scene>(run: &Run<W>) -> Export {
    let about = ["Picture (PNG)", "The whole world as it is now", ".png"];
    of_run(run, about, |run, file| picture::write_png(&run.world().portrait(picture::PORTRAIT_SIDE), file))
        .without_counts()
}

pub fn scenario<W: Scene>(run: &Run<W>) -> Export {
    let about =
        ["Scenario (TOML)", "The start and all that you did, which give this very run again", ".toml"];
    of_run(run, about, |run, file| {
        let text = run.scenario()?;
        if text.len() as u64 > tables::text::MOST_BYTES {
            return Err(FileError::content(
                file.name(),
                "would be too large for a scenario; use Save instead",
            ));
        }
        file.write(text.as_bytes())
    })
}

/// Writes the host's page with `scenario` inside.
pub fn page(host: &dyn Host, file_name: String, scenario: String) -> Export {
    let blank = host.page();
    Export::new("Save as page", "One file that opens in any browser", file_name, move |file| {
        file.write(share::page(blank.as_deref(), &scenario)?.as_bytes())
    })
}

/// The population graph as SVG, and as PNG.
pub fn charts(run: Arc<dyn AnyRun>, design: &Design) -> [Export; 2] {
    [
        ["Chart (SVG)", "The graph with axes, settings and seed, sharp at any size", "-chart.svg"],
        ["Chart (PNG)", "The graph with axes, settings and seed", "-chart.png"],
    ]
    .map(|[label, tip, ending]| {
        let (run, design) = (Arc::clone(&run), design.clone());
        Export::new(label, tip, run.file_name(ending), move |file| svg::write(&run.chart(&design), file))
    })
}

/// All that a world with populations offers.
pub fn of_habitat<W: Scene>(run: &Run<W>) -> Vec<Export> {
    let cycles = |run: &Run<W>, file: &dyn File| svg::write(&chart::phase(run), file);
    let [sharp_chart, chart] = charts(Arc::new(run.clone()), &Design::default());
    vec![
        populations(run.clone()),
        sharp_chart,
        chart,
        of_run(
            run,
            ["Cycles (SVG)", "The phase plot with its fit, period and lag, sharp at any size", "-cycles.svg"],
            cycles,
        ),
        of_run(run, ["Cycles (PNG)", "The phase plot with its fit, period and lag", "-cycles.png"], cycles),
        picture(run),
        film(run, ["Clip (GIF)", "The last 300 steps", "-clip.gif"], run.step().0.saturating_sub(CLIP_STEPS)),
        film(run, ["Whole run (GIF)", "From the start to this step, speeded up to fit", ".gif"], 0),
        scenario(run),
    ]
}

fn populations<W: World>(run: Run<W>) -> Export {
    let tip = "The counts, births and deaths at every step, and what you added and removed";
    Export::styled("Populations (CSV)", tip, run.file_name(".csv"), move |file, style| {
        let (series, layout) =
            (&run.branch().series, CsvLayout { every: NonZeroU64::MIN, all_columns: true, style });
        let table = || {
            let mut csv = SeriesCsv::laid_out(Vec::new(), series.columns(), &run.notes().formulas, layout)?;
            for (step, row) in series.rows(Step(0)..=series.end()) {
                csv.note(run.branch().changes_at(step));
                csv.push(step, row)?;
            }
            csv.finish()
        };
        file.write(&table().map_err(|error| FileError::writing(file.name(), &error))?)
    })
}
