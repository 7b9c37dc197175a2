//! Both populations against the step, with the interventions and the other futures.

use super::axes::{Axis, Frame};
use super::{Anchor, Area, Figure, Ink, Lettering, Mark, Page, Pen, Point, Tone};
use crate::run::{Branch, Run, Series, Step};
use crate::sim::core::words::{capitalised, counted, grouped};
use crate::sim::core::{Census, Habitat, World};

const INK: Ink = Ink::PRINT;
/// More interventions than this are marked, but not numbered or listed.
const MOST_LISTED: usize = 16;
const BADGE_RADIUS: f32 = 9.0;
const SYMBOLS_A_LINE: usize = 9;

/// The graph of the branch that `run` is on, as SVG.
pub fn population<W: Habitat>(run: &Run<W>) -> String {
    let ([prey, predators], branch) = (W::SPECIES, run.branch());
    let has_own_future = |other: &&Branch<W>| other.end() > other.parts_from(branch);
    let others: Vec<&Branch<W>> = run.branches().filter(has_own_future).collect();
    let interventions = interventions(branch);

    let title = format!("{} and {predators} in the {}", capitalised(prey), W::SCENE);
    let mut page = Page::new(&title, &format!("Seed {} · {}", run.seed(), counted(branch.end().0, "step")));
    let figure = &mut page.figure;
    let badges = if interventions.is_empty() { 0.0 } else { 2.0 * BADGE_RADIUS };
    let frame = frame(others.iter().copied().chain([branch]), Page::CHART.top + 26.0 + badges);
    frame.draw(figure, &INK);
    mark(figure, &frame, interventions.iter().map(|(step, _)| *step));

    let faded = |colour| Pen::solid(INK.faded(colour, 0.4), 1.4).dashed(5.0, 3.5);
    for other in &others {
        for (line, tone) in
            trace(&other.series, other.parts_from(branch), &frame).into_iter().zip(Tone::SPECIES)
        {
            figure.line(line, faded(INK.colour(tone)));
        }
    }
    let mut legend = [frame.plot.left, Page::CHART.top + 8.0];
    for (species, line) in trace(&branch.series, Step(0), &frame).into_iter().enumerate() {
        let tone = Tone::SPECIES[species];
        figure.line(line.clone(), INK.pen(tone));
        let spacing = line.len().div_ceil(SYMBOLS_A_LINE).max(1);
        for &point in line.iter().skip(spacing * (species + 1) / 3).step_by(spacing) {
            INK.symbol(figure, point, tone, 4.0);
        }
        INK.legend(figure, &mut legend, &capitalised(W::SPECIES[species]), INK.pen(tone), Some(tone));
    }
    if !others.is_empty() {
        let name = if others.len() == 1 { "Another future" } else { "Other futures" };
        INK.legend(figure, &mut legend, name, faded(INK.text), None);
    }
    if !interventions.is_empty() {
        INK.legend(figure, &mut legend, "Intervention", intervention_pen(), None);
    }

    let listed = (1..).zip(&interventions).take(MOST_LISTED);
    let listed = listed.map(|(number, (step, what))| format!("({number}) step {}: {what}", grouped(step.0)));
    let unlisted = interventions.len().checked_sub(MOST_LISTED).filter(|&more| more > 0);
    page.note(
        "Interventions",
        listed.chain(unlisted.map(|more| format!("and {} more", grouped(more as u64)))),
    );
    page.note("Settings", Page::settings_of(run.settings()).into_iter().map(|(_, text)| text));
    page.svg()
}

/// Axes that hold all of these branches.
fn frame<'a, W: Habitat>(branches: impl Iterator<Item = &'a Branch<W>>, top: f32) -> Frame {
    let (mut end, mut highest) = (Step(0), 0);
    for branch in branches {
        end = end.max(branch.end());
        let peaks = branch.series.extremes(Step(0)..=branch.end()).into_iter().flat_map(|found| found.high);
        highest = peaks.fold(highest, u32::max);
    }
    let x = Axis::whole("Step", 0.0, end.0 as f64, 10);
    let y = Axis::covering("Animals", 0.0, f64::from(highest) * 1.02, 8);
    Frame::within(Area { top, ..Page::CHART }, x, y, &INK)
}

/// Each species' line from step `from` on, thinned where steps far outnumber the points across the page.
fn trace(series: &Series<Census>, from: Step, frame: &Frame) -> [Vec<Point>; 2] {
    let steps_a_point = (frame.x.high / f64::from(frame.plot.width())).ceil() as u64;
    let bucket = if steps_a_point <= 4 { 1 } else { steps_a_point };
    let place = |(step, count): (Step, u32)| frame.at(step.0 as f64, count.into());
    [0, 1].map(|line| series.outline(line, from..=series.end(), bucket).into_iter().map(place).collect())
}

/// What was done, and when. A drag is one intervention, and so is all that was done at one step.
fn interventions<W: World>(branch: &Branch<W>) -> Vec<(Step, String)> {
    let groups = branch.log.chunk_by(|earlier, later| later.joined || later.step == earlier.step);
    let described = groups.map(|group| {
        // A drag is named by its last part, which is where a slider came to rest.
        let mut drags = group.chunk_by(|_, later| later.joined).filter_map(<[_]>::last);
        let named: Vec<String> = drags.by_ref().take(2).map(|entry| entry.command.to_string()).collect();
        let more = Some(drags.count()).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
        (group[0].step, named.join(", ") + &more.unwrap_or_default())
    });
    described.collect()
}

fn intervention_pen() -> Pen {
    Pen::solid(INK.faded(INK.text, 0.3), 1.2).dashed(1.5, 3.0)
}

/// Draws a line at each step, under its number. Numbers that would overlap are moved apart.
fn mark(figure: &mut Figure, frame: &Frame, steps: impl Iterator<Item = Step>) {
    let Area { top, right, bottom, .. } = frame.plot;
    let mut places: Vec<f32> = steps.map(|step| frame.at(step.0 as f64, 0.0)[0]).collect();
    let (numbered, pitch) = (places.len().min(MOST_LISTED), 2.0 * BADGE_RADIUS + 2.0);
    let mut free_from = 0.0_f32;
    for (index, &x) in places[..numbered].iter().enumerate() {
        let badge = [x.max(free_from).min(right - (numbered - 1 - index) as f32 * pitch), top - 16.0];
        free_from = badge[0] + pitch;
        figure.line(
            [[x, top], [badge[0], badge[1] + BADGE_RADIUS]],
            Pen { dashes: None, ..intervention_pen() },
        );
        figure.add(Mark::Disc(badge, BADGE_RADIUS, INK.faded(INK.text, 0.15)));
        figure.text(badge, (index + 1).to_string(), Lettering::new(11.0, INK.paper, Anchor::Middle).bold());
    }
    places.dedup_by(|later, earlier| *later - *earlier < 2.0);
    for x in places {
        figure.line([[x, top], [x, bottom]], intervention_pen());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::svg;
    use crate::run::Memory;
    use crate::sim::core::Seed;
    use crate::sim::core::settings::{Settings, Value};
    use crate::sim::meadow::{Command, Details, Meadow, MeadowSettings, Species};
    use crate::sim::ocean::{Ocean, OceanSettings};

    fn ocean(steps: u64) -> Run<Ocean> {
        let settings = OceanSettings { width: 60, height: 45, ..OceanSettings::preset("waves").unwrap() };
        let mut run = Run::new(settings, Seed(7), Memory::REWINDABLE).unwrap();
        run.advance_to(Step(steps));
        run
    }

    #[test]
    fn the_chart_tells_how_the_run_came_about() {
        let mut run = ocean(600);
        assert!(!population(&run).contains("stroke-dasharray"));
        let fork = run.head_for(Step(300));
        run.advance_to(fork);
        run.apply(Ocean::cull(1, 50)).unwrap();
        run.advance_to(Step(305));
        run.apply(Ocean::tune("starve", Value::Whole(5))).unwrap();
        run.apply_joined(Ocean::tune("starve", Value::Whole(4))).unwrap();
        run.advance_to(Step(500));
        let chart = population(&run);
        let interventions = "(1) step 300: cull 50% of the sharks · (2) step 305: set starve to 4<";
        for words in ["Seed 7 · 500 steps", "width = 60", "starve = 6", ">Sharks<", ">600<", interventions] {
            assert!(chart.contains(words), "{words}");
        }
        assert_eq!(chart.matches("stroke-dasharray=\"5 3.5\"").count(), 3, "two lines and their legend");
    }

    #[test]
    fn a_thinned_line_reaches_every_extreme() {
        let run = ocean(6000);
        let (series, frame) = (&run.branch().series, frame(run.branches(), 0.0));
        let extremes = series.extremes(Step(0)..=Step(6000)).unwrap();
        for (species, line) in trace(series, Step(0), &frame).iter().enumerate() {
            assert!(line.len() < 2000);
            for count in [extremes.low[species], extremes.high[species]] {
                assert!(line.iter().any(|&[_, y]| y == frame.at(0.0, count.into())[1]));
            }
        }
    }

    #[test]
    fn a_name_stays_text_and_a_run_of_no_steps_is_drawn() {
        let mut run = Run::<Meadow>::new(MeadowSettings::default(), Seed(1), Memory::FLAT).unwrap();
        let details = Details { name: Some("<b>&".to_owned()), ..Details::default() };
        run.apply(Command::Add { species: Species::Cat, details }).unwrap();
        let chart = population(&run);
        assert!(chart.contains("add the cat &lt;b&gt;&amp;") && !chart.contains("NaN"));
        assert_eq!(svg::render(&chart, 96).width(), 96);
    }
}
