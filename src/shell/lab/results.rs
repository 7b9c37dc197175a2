//! The chart as it fills in, with a run behind each of its points.

use super::experiment::Experiment;
use crate::scene::{Launch, Scenes};
use chart::measured;
use egui::{CursorIcon, Rect, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use engine::run::Memory;
use engine::words::counted;
use lab::{Measure, Outcome, Plan, Spot, Summary};
use ui::services::Services;
use ui::{figures, theme, widgets};

/// How near a click must be to a point.
const REACH: f32 = 11.0;

/// Fills the central panel, and returns the run that a click asked to watch.
pub fn show(
    ui: &mut Ui,
    services: &mut Services,
    scenes: Scenes,
    experiment: &mut Experiment,
    measure: &mut Measure,
) -> Option<Launch> {
    let (plan, measures) = (std::sync::Arc::clone(&experiment.plan), experiment.plan.measures());
    if !measures.contains(measure) {
        *measure = Measure::Survival;
    }
    ui.horizontal_wrapped(|ui| {
        for choice in measures {
            let tip = experiment.chart(choice).title();
            if widgets::toggle(ui, choice == *measure, "", &plan.label(choice), &tip).clicked() {
                *measure = choice;
            }
        }
    });
    let chart = experiment.chart(*measure);
    ui.add_space(6.0);
    ui.add(egui::Label::new(RichText::new(chart.title()).heading()).truncate());
    widgets::note(ui, chart.subtitle());
    ui.add_space(4.0);
    let ink = figures::ink(theme::colours().backdrop, 14.0);
    let size = (ui.available_size() - vec2(0.0, 24.0)).max(vec2(100.0, 100.0));
    let (plot, spots) = figures::show(ui, size, |figure, area| chart.draw(figure, area, &ink));
    if experiment.done() == 0 {
        let words = if experiment.is_running() {
            "Waiting for the first run…"
        } else {
            "Press Run to fill in this chart"
        };
        announce(ui, plot.rect, words);
        return None;
    }
    if spots.is_empty() {
        announce(ui, plot.rect, "No run has had a significant cycle. Try more steps.");
        return None;
    }
    let is_map = spots[0].area.width() > 0.0;
    widgets::note(ui, format!("Click a {} to watch one of its runs.", if is_map { "cell" } else { "point" }));
    // Points that stand closer than their reach share the room between them.
    let reach = vec2(REACH.min(plot.rect.width() / experiment.summaries.len() as f32), REACH);
    let mut to_watch = None;
    for spot in spots {
        let rect = figures::rect(spot.area);
        let clicked = offer(ui, experiment, spot, *measure, if is_map { rect } else { rect.expand2(reach) });
        if let Some(row) = clicked.then(|| experiment.run_at(spot, *measure).cloned()).flatten() {
            let (outcome, steps) = (plan.look_of(row.outcome).0.to_lowercase(), plan.request().steps);
            services.tell(format!(
                "Run {}, with {}. At step {steps}: {outcome}.",
                row.run.0,
                name(experiment, spot)
            ));
            let (settings, seed) = (plan.settings_of(spot.combination), plan.seed_of(row.run));
            let run = scenes
                .find(settings.scene())
                .and_then(|scene| (scene.start)(&settings, seed, Memory::REWINDABLE));
            to_watch = services.report(run).map(|run| Launch { run, running: true, seed_locked: true });
            experiment.note_watched(row.run);
        }
    }
    to_watch
}

/// "starve = 3".
fn name(experiment: &Experiment, spot: Spot) -> String {
    Some(experiment.plan.describe(spot.combination))
        .filter(|values| !values.is_empty())
        .unwrap_or("the settings as set".to_owned())
}

/// Makes a spot answer to the pointer and the keyboard, and returns whether it was pressed.
fn offer(ui: &Ui, experiment: &Experiment, spot: Spot, measure: Measure, rect: Rect) -> bool {
    let summary = &experiment.summaries[spot.combination.0 as usize];
    if summary.runs() == 0 {
        return false;
    }
    let response = ui.interact(
        rect,
        ui.id().with((spot.combination.0, spot.outcome.map(Outcome::word))),
        Sense::click(),
    );
    response.widget_info(|| {
        let curve = spot
            .outcome
            .map(|outcome| format!(": {}", experiment.plan.look_of(outcome).0))
            .unwrap_or_default();
        WidgetInfo::labeled(WidgetType::Button, true, name(experiment, spot) + &curve)
    });
    if response.hovered() || response.has_focus() {
        if spot.area.width() > 0.0 {
            ui.painter().rect_stroke(rect, 2, (2.0, theme::colours().accent), StrokeKind::Middle);
        } else {
            ui.painter().circle_stroke(rect.center(), REACH, (2.0, theme::colours().accent));
        }
    }
    if response.hovered() || widgets::is_tabbed_to(&response) {
        // A readout, so it comes with none of a tooltip's delay.
        egui::Tooltip::for_widget(&response).show(|ui| read_out(ui, experiment, spot, measure));
    }
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

fn read_out(ui: &mut Ui, experiment: &Experiment, spot: Spot, measure: Measure) {
    ui.spacing_mut().interact_size.y = 16.0;
    ui.label(RichText::new(name(experiment, spot)).font(theme::bold(13.5)));
    let summary = &experiment.summaries[spot.combination.0 as usize];
    egui::Grid::new("figures").spacing([14.0, 2.0]).show(ui, |ui| {
        for (what, figure) in findings(&experiment.plan, summary) {
            widgets::muted(ui, what);
            ui.label(figure);
            ui.end_row();
        }
    });
    if let Some(row) = experiment.run_at(spot, measure) {
        let words = format!("Click to watch seed {}", experiment.plan.seed_of(row.run));
        ui.label(RichText::new(words).color(theme::colours().accent));
    }
}

/// What a tooltip says of a combination.
fn findings(plan: &Plan, summary: &Summary) -> Vec<(String, String)> {
    let outcomes = plan.outcomes().iter().filter_map(|&outcome| {
        let share = summary.share(outcome).filter(|share| share.hits > 0 || outcome == Outcome::Coexist)?;
        let [low, high] = share.interval().map(|end| 100.0 * end);
        let figure = format!("{} of {} ({low:.0}–{high:.0}%)", share.hits, counted(share.trials, "run"));
        Some((plan.look_of(outcome).0, figure))
    });
    let means = plan.measures().into_iter().filter_map(|measure| {
        let moments = plan.moments(measure, summary)?;
        let deviation = moments.deviation().map(|deviation| format!(" ± {}", measured(deviation)));
        Some((plan.label(measure), measured(moments.mean()?) + &deviation.unwrap_or_default()))
    });
    outcomes.chain(means).collect()
}

/// Words in the middle of an empty chart.
fn announce(ui: &mut Ui, chart: Rect, words: &str) {
    let place = Rect::from_center_size(chart.center() - vec2(0.0, 50.0), vec2(380.0, 48.0));
    ui.painter().rect(place, 10, theme::colours().panel, (1.0, theme::colours().line), StrokeKind::Inside);
    ui.put(place, egui::Label::new(RichText::new(words).size(15.0)));
}
