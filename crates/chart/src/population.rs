//! The population graph as a sheet for a report.

use super::labels::{self, MOST_LISTED};
use super::populations::other_futures;
use super::{Area, ChartSheet, Design, Frame, Graph, Ink, Population, Ruler, Scaling};
use super::{last_observed, time_axis};
use engine::number::exact;
use engine::run::{Branch, Logged, Run, Step};
use engine::words::{capitalised, counted, grouped, listed};
use engine::{Paired, World};
use std::collections::BTreeSet;

const INK: Ink = Ink::PRINT;
const SYMBOLS_A_LINE: usize = 9;
/// With more populations than this, the title does not name them.
const MOST_NAMED: usize = 3;

/// The graph of the branch that `run` is on, over its other futures, as SVG.
pub fn population<W: World>(run: &Run<W>, design: &Design) -> String {
    let (branch, columns, interventions) = (run.branch(), run.branch().series.columns(), interventions(run));
    let mut shown = Population::all_of(run);
    shown.retain(|population| design.shows(columns, population));
    let names: Vec<&str> = shown.iter().map(|population| population.label.as_str()).collect();
    let who = if names.len() <= MOST_NAMED { listed(&names, "and") } else { "populations".to_owned() };
    let title = design.title.clone().or(run.notes().title.clone());
    let title = title.unwrap_or_else(|| format!("{} in the {}", capitalised(&who), W::NOUN));
    let subtitle = format!("Seed {} · {}", run.seed(), counted(branch.end().0, "step"));
    let mut sheet = ChartSheet::sized(&title, &subtitle, design.size);
    add_notes(&mut sheet, run, &interventions);

    let (room, drawing) = (sheet.chart(), &mut sheet.drawing);
    let entry = |Population { label: name, tone, elsewhere, .. }: &Population| match elsewhere {
        None => (capitalised(name), INK.pen(*tone), Some(*tone)),
        Some(future) => {
            let pen = Graph::other_future_pen(&INK, INK.colour(*tone));
            (format!("{} (future {future})", capitalised(name)), pen, None)
        }
    };
    let mut legend: Vec<_> = shown.iter().map(entry).collect();
    let others = other_futures(run).count();
    let futures = if others == 1 { "Another future" } else { "Other futures" };
    legend.extend((others > 0).then(|| (futures.to_owned(), Graph::other_future_pen(&INK, INK.text), None)));
    legend.extend(
        interventions.first().map(|_| ("Intervention".to_owned(), Graph::intervention_pen(&INK), None)),
    );
    let mut area = INK.legend(drawing, room, &legend);
    area.top += labels::headroom(interventions.len());
    area.right -= if others > 0 { labels::FUTURES_WIDTH } else { 0.0 };

    let mut graph = whole_graph(run, area, design);
    graph.draw_strips(drawing, run, branch.end());
    graph.draw(drawing, run, branch.end());
    labels::interventions(drawing, &graph, &interventions);
    // Where there are real counts, a symbol must mean one of those.
    for (place, population) in shown.iter().enumerate().filter(|_| run.notes().observed.is_none()) {
        let line = graph.trace(&branch.series, population, Step(0)..=branch.end());
        let spacing = line.len().div_ceil(SYMBOLS_A_LINE).max(1);
        let points = line.into_iter().skip(spacing * (place + 1) / (names.len() + 1)).step_by(spacing);
        points.for_each(|point| INK.symbol(drawing, point, population.tone, 4.0));
    }
    labels::futures(drawing, &graph, run, &shown);
    sheet.svg()
}

fn add_notes<W: World>(sheet: &mut ChartSheet, run: &Run<W>, interventions: &[(Step, String)]) {
    if let Some(observed) = &run.notes().observed {
        let source = format!("Counts from {}; the lines are simulated", observed.source);
        sheet.note("Points", [source].into_iter().chain(observed.series.iter().map(Paired::describe)));
    }
    let time = run.notes().time.iter();
    sheet.note(
        "Time",
        time.map(|time| format!("Unit: {} · Steps per unit: {}", time.unit(), exact(time.steps_per_unit()))),
    );
    let listed = (1..).zip(interventions).take(MOST_LISTED);
    let listed = listed.map(|(number, (step, what))| format!("({number}) step {}: {what}", grouped(step.0)));
    let unlisted = interventions.len().checked_sub(MOST_LISTED).filter(|&more| more > 0);
    sheet.note(
        "Interventions",
        listed.chain(unlisted.map(|more| format!("and {} more", grouped(more as u64)))),
    );
    sheet.note("Formulas", run.notes().formulas.iter().map(ToString::to_string));
    sheet.note_settings("Settings", run.settings(), &[]);
}

/// A graph whose axes hold every future, and every real count.
fn whole_graph<W: World>(run: &Run<W>, area: Area, design: &Design) -> Graph {
    let end = run.branches().map(Branch::end).max().unwrap_or_default();
    let end = end.max(Step(last_observed(run.notes()).ceil() as u64));
    let x = time_axis(run.notes(), 0.0..=end.0 as f64, (area.width() / 90.0) as usize);
    let mut lines = Ruler::peaks(run, Step(0)..=end);
    let (all, columns) = (Population::all_of(run), run.branch().series.columns());
    lines.retain(|&(place, _)| all.iter().any(|own| own.place == place && design.shows(columns, own)));
    let strips = super::height_of_strips(super::formulas(run).len(), INK.size);
    let (scaling, height) = (
        design.scaling.unwrap_or_else(|| Scaling::suiting(&lines)),
        (area.height() - 4.0 * INK.size - strips).max(area.height() / 3.0),
    );
    let ruler = Ruler::new(scaling, lines, 0).stacked(&all, height, INK.size);
    let y = ruler.axis(ruler.title(), ((area.height() / 48.0) as usize).clamp(2, 8));
    Graph { frame: Frame::within(area, x, y, &INK), ruler, ink: INK }
}

/// What was done in each future on show, in order of step. A drag is one intervention, and so is all that was
/// done at one step.
fn interventions<W: World>(run: &Run<W>) -> Vec<(Step, String)> {
    let (mut seen, mut all) = (BTreeSet::new(), Vec::new());
    for branch in [run.branch()].into_iter().chain(other_futures(run)) {
        let whose =
            if branch.id == run.branch().id { String::new() } else { format!(" (future {})", branch.id) };
        let own =
            branch.log.iter().filter(|entry| seen.insert(entry.serial) && !W::is_a_sample(&entry.command));
        let own: Vec<&Logged<W::Command>> = own.collect();
        for group in own.chunk_by(|earlier, later| later.joined || later.step == earlier.step) {
            // A drag is named by its last part, which is where a slider came to rest.
            let mut drags = group.chunk_by(|_, later| later.joined).filter_map(<[_]>::last);
            let named: Vec<String> = drags.by_ref().take(2).map(|entry| entry.phrase()).collect();
            let more = Some(drags.count()).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
            all.push((group[0].step, named.join(", ") + &more.unwrap_or_default() + &whose));
        }
    }
    all.sort_by_key(|&(step, _)| step);
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Axis;
    use engine::run::Memory;
    use engine::settings::Value;
    use engine::{Habitat, Seed};
    use meadow::{Command, Details, Meadow, MeadowSettings, Species};
    use ocean::{Ocean, OceanSettings};
    use picture::svg;

    const ALL: std::ops::RangeInclusive<Step> = Step(0)..=Step(500_000);

    fn ocean(steps: u64) -> Run<Ocean> {
        let settings = OceanSettings { width: 60, height: 45, ..OceanSettings::default() };
        let mut run = Run::new(settings, Seed(7), Memory::REWINDABLE).unwrap();
        run.advance_to(Step(steps));
        run
    }

    #[test]
    fn the_chart_tells_how_the_run_came_about() {
        let mut run = ocean(600);
        assert!(!population(&run, &Design::default()).contains("stroke-dasharray"));
        let fork = run.head_for(Step(300));
        run.advance_to(fork);
        run.apply(Ocean::cull(1, 50)).unwrap();
        run.advance_to(Step(305));
        run.apply(Ocean::tune("starve", Value::Whole(5))).unwrap();
        run.apply_joined(Ocean::tune("starve", Value::Whole(4))).unwrap();
        run.advance_to(Step(500));
        let chart = population(&run, &Design::default());
        let interventions = "(1) step 300: cull 50% of the sharks · (2) step 305: set starve to 4<";
        for words in [
            "Seed 7 · 500 steps",
            "width = 60",
            "starve = 6",
            ">Sharks<",
            ">600<",
            ">Cull 50% of the sharks<",
            ">Future 1<",
            ">Future 2<",
            interventions,
        ] {
            assert!(chart.contains(words), "{words}");
        }
        assert_eq!(chart.matches("stroke-dasharray=\"5 3.5\"").count(), 3, "two lines and their legend");
    }

    #[test]
    fn a_design_chooses_the_title_the_size_and_the_lines_and_every_future_has_its_marks() {
        let mut run = ocean(50);
        run.apply(Ocean::cull(1, 50)).unwrap();
        run.advance_to(Step(90));
        let before = run.undo().unwrap();
        run.advance_to(before.max(Step(90)));
        let (title, series) = (Some("A <cull>".to_owned()), vec!["Shark".to_owned()]);
        let design = Design { title, size: Some([600, 500]), series, scaling: Some(Scaling::Logarithmic) };
        let chart = population(&run, &design);
        for words in
            [">A &lt;cull&gt;<", "0 0 600 500", "(logarithmic)", "of the sharks (future 1)", ">Sharks<"]
        {
            assert!(chart.contains(words), "{words}");
        }
        assert!(!chart.contains(">Fish<") && !chart.contains("meal_energy"));
    }

    #[test]
    fn a_thinned_line_reaches_every_extreme() {
        let run = ocean(6000);
        let (series, graph) =
            (&run.branch().series, whole_graph(&run, ChartSheet::CHART, &Design::default()));
        for (column, population) in Population::all_of(&run).iter().enumerate() {
            let (line, extremes) =
                (graph.trace(series, population, ALL), series.extremes(column, ALL).unwrap());
            assert!(line.len() < 2000);
            for count in [extremes.low, extremes.high] {
                assert!(line.iter().any(|&[_, y]| y == graph.place(Step(0), column, count)[1]));
            }
        }
    }

    #[test]
    fn half_a_million_steps_keep_their_highest_and_lowest_counts_and_the_scale_uses_the_full_height() {
        let settings = OceanSettings { width: 9, height: 9, ..Default::default() };
        let mut run = Run::<Ocean>::new(settings, Seed(1), Memory::SERIES_ONLY).unwrap();
        run.advance_to(Step(123_456));
        run.apply(Ocean::cull(0, 99)).unwrap();
        run.advance_to(Step(500_000));
        let series = &run.branch().series;
        let prey: Vec<u32> = series.rows(ALL).map(|(_, row)| row[0]).collect();
        let (low, high) = (*prey.iter().min().unwrap(), *prey.iter().max().unwrap());
        let [x, y] = [500_000, high].map(|end| Axis::whole("", 0.0, end.into(), 1));
        let plot = Area { left: 0.0, top: 0.0, right: 40.0, bottom: 100.0 };
        let graph = Graph {
            frame: Frame { plot, x, y },
            ruler: Ruler::new(Scaling::Cells, vec![(0, 0.0)], high),
            ink: INK,
        };
        let heights: Vec<f32> =
            graph.trace(series, &Population::all_of(&run)[0], ALL).iter().map(|&[_, y]| y).collect();
        assert!(heights.len() <= 84 && series.at(Step(123_456)).unwrap()[0] == low);
        let [top, bottom] = [f32::min, f32::max].map(|pick| heights.iter().copied().reduce(pick).unwrap());
        assert_eq!((top, bottom), (0.0, graph.place(Step(0), 0, low)[1]));
        assert_eq!(graph.place(Step(0), 0, 0)[1], 100.0);
    }

    #[test]
    fn a_name_stays_text_and_a_run_of_no_steps_is_drawn() {
        let mut run = Run::<Meadow>::new(MeadowSettings::default(), Seed(1), Memory::FLAT).unwrap();
        let details = Details { name: Some("<b>&".to_owned()), ..Details::default() };
        run.apply(Command::Add { species: Species::Cat, details }).unwrap();
        let chart = population(&run, &Design::default());
        assert!(chart.contains("add the cat &lt;b&gt;&amp;") && !chart.contains("NaN"));
        assert_eq!(svg::render(&chart, 96).width(), 96);
    }
}
