//! The chart as it fills in, with a run behind each of its points.

use super::experiment::Experiment;
use super::view::View;
use egui::{CursorIcon, Rect, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use engine::Seed;
use engine::words::{counted, grouped};
use lab::{Measure, Outcome, Plan, Spot, Summary, brief};
use ui::services::Services;
use ui::{figures, theme, widgets};
use worlds::Start;

/// How near a click must be to a point.
const REACH: f32 = 11.0;
/// In less room than this, the chart does without its notes.
const ROOM_FOR_NOTES: f32 = 380.0;

/// Fills the rest of the central panel, and returns the run that a click asked to watch.
pub fn show(
    ui: &mut Ui,
    services: &mut Services,
    experiment: &mut Experiment,
    view: &View,
) -> Option<(Start, Seed)> {
    let results = view.of_results(&experiment.results);
    let (plan, chart, measure) = (results.plan(), view.chart(&results), view.measure(results.plan()));
    let is_roomy = ui.available_height() >= ROOM_FOR_NOTES;
    let title = RichText::new(chart.title());
    if is_roomy {
        ui.add_space(6.0);
        ui.add(egui::Label::new(title.heading()).truncate());
        widgets::note(ui, chart.subtitle());
        ui.add_space(4.0);
    } else {
        ui.add(egui::Label::new(title.font(theme::bold(13.5))).truncate()).on_hover_text(chart.subtitle());
    }
    let ink = figures::ink(theme::colours().backdrop, if is_roomy { 14.0 } else { 12.0 });
    let size = (ui.available_size() - vec2(0.0, if is_roomy { 24.0 } else { 0.0 })).max(vec2(100.0, 100.0));
    let (plot, spots) = figures::show(ui, size, |figure, area| chart.draw(figure, area, &ink));
    let why_empty = match (results.done(), experiment.is_running()) {
        (0, true) => Some("Waiting for the first run…"),
        (0, false) => Some("Press Run to fill in this chart"),
        _ => chart.why_empty(),
    };
    if let Some(words) = why_empty {
        announce(ui, plot.rect, words);
        return None;
    }
    let is_area = spots.first()?.area.width() > 0.0;
    if is_roomy {
        let what = if measure.is_over_time() {
            "panel"
        } else if is_area {
            "cell"
        } else {
            "point"
        };
        widgets::note(ui, format!("Click a {what} to watch one of its runs."));
    }
    // Points that stand closer than their reach share the room between them.
    let reach = if is_area {
        vec2(0.0, 0.0)
    } else {
        vec2(REACH.min(plot.rect.width() / plan.combination_count() as f32), REACH)
    };
    let is_pressed =
        |&spot: &Spot| offer(ui, experiment, spot, measure, figures::rect(spot.area).expand2(reach));
    let spot = spots.into_iter().filter(is_pressed).collect::<Vec<_>>().pop()?;
    let (run, outcome) = experiment.run_at(spot, measure).map(|row| (row.run, row.outcome))?;
    let (outcome, steps) = (plan.look_of(outcome).0.to_lowercase(), grouped(plan.request().steps));
    services.tell(format!("Run {}, with {}. At step {steps}: {outcome}.", run.0, name(plan, spot)));
    experiment.note_watched(run);
    let start =
        Start { settings: plan.settings_of(spot.combination), schedule: plan.request().schedule.clone() };
    Some((start, plan.seed_of(run)))
}

/// "Sharks starve at = 3".
fn name(plan: &Plan, spot: Spot) -> String {
    Some(plan.describe(spot.combination))
        .filter(|values| !values.is_empty())
        .unwrap_or("the settings as set".to_owned())
}

/// Makes a spot answer to the pointer and the keyboard, and returns whether it was pressed.
fn offer(ui: &Ui, experiment: &Experiment, spot: Spot, measure: Measure, rect: Rect) -> bool {
    let plan = experiment.results.plan();
    if experiment.results.rows_of(spot.combination).is_empty() {
        return false;
    }
    let response = ui.interact(
        rect,
        ui.id().with((spot.combination.0, spot.outcome.map(Outcome::word))),
        Sense::click(),
    );
    response.widget_info(|| {
        let curve = spot.outcome.map(|outcome| format!(": {}", plan.look_of(outcome).0)).unwrap_or_default();
        WidgetInfo::labeled(WidgetType::Button, true, name(plan, spot) + &curve)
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
    let (plan, summary) =
        (experiment.results.plan(), &experiment.results.summaries()[spot.combination.0 as usize]);
    ui.label(RichText::new(name(plan, spot)).font(theme::bold(13.5)));
    egui::Grid::new("figures").spacing([14.0, 2.0]).show(ui, |ui| {
        for (what, figure) in findings(plan, summary, measure) {
            widgets::muted(ui, what);
            ui.label(figure);
            ui.end_row();
        }
    });
    if let Some(row) = experiment.run_at(spot, measure) {
        let words = format!("Click to watch seed {}", plan.seed_of(row.run));
        ui.label(RichText::new(words).color(theme::colours().accent));
    }
}

/// What a tooltip says of a combination.
fn findings(plan: &Plan, summary: &Summary, shown: Measure) -> Vec<(String, String)> {
    let outcomes = plan.outcomes().iter().filter_map(|&outcome| {
        let share = summary.share(outcome).filter(|share| share.hits > 0 || outcome == Outcome::Coexist)?;
        let [low, high] = share.interval().map(|end| 100.0 * end);
        let figure = format!("{} of {} ({low:.0}–{high:.0}%)", share.hits, counted(share.trials, "run"));
        Some((plan.look_of(outcome).0, figure))
    });
    let means = plan.means().filter(|&mean| mean != shown).chain([shown]).filter_map(|measure| {
        let Measure::Figure(place) = measure else { return None };
        let (moments, runs) = (summary.figure(place), summary.runs());
        let deviation = moments.deviation().map(|deviation| format!(" ± {}", brief(deviation)));
        let part =
            (moments.count() < runs).then(|| format!(", in {} of {}", moments.count(), counted(runs, "run")));
        Some((
            plan.label(measure),
            brief(moments.mean()?) + &deviation.unwrap_or_default() + &part.unwrap_or_default(),
        ))
    });
    outcomes.chain(means).collect()
}

/// Words in the middle of an empty chart.
fn announce(ui: &mut Ui, chart: Rect, words: &str) {
    let place = Rect::from_center_size(
        chart.center() - vec2(0.0, 0.1 * chart.height()),
        vec2(chart.width().min(400.0) - 20.0, 48.0),
    );
    ui.painter().rect(place, 10, theme::colours().panel, (1.0, theme::colours().line), StrokeKind::Inside);
    ui.put(place, egui::Label::new(RichText::new(words).size(15.0)));
}
