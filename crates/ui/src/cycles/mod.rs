//! The Cycles page: the phase plot, means, period, lag and Lotka-Volterra fit of a live run, under Match.

mod analyst;
mod matching;
#[cfg(test)]
mod tests;

use super::{figures, theme, widgets};
use crate::host::Host;
use crate::services::Services;
use crate::session::Session;
use analyst::Analyst;
use chart::{Study, measured};
use egui::{RichText, Ui, vec2};
use engine::World;
use engine::run::{Run, Step};

const PHASE_HEIGHT: f32 = 220.0;
const FIT_HEIGHT: f32 = 130.0;

/// The page's own state.
#[derive(Default)]
pub struct Cycles {
    analyst: Analyst,
    matching: matching::Matching,
    since_last_change: bool,
}

impl Cycles {
    /// Fills a side panel's page. It needs a scrolling parent.
    pub fn ui<W: World>(&mut self, ui: &mut Ui, session: &mut Session<W>, services: &mut Services) {
        self.matching.ui(ui, session, services);
        self.study(ui, &*services.host, session.run());
    }

    fn study<W: World>(&mut self, ui: &mut Ui, host: &dyn Host, run: &Run<W>) {
        let changed_at = run.applied().last().map_or(Step(0), |entry| entry.step);
        if changed_at > Step(0) {
            ui.horizontal(|ui| {
                for (since, name, tip) in [
                    (false, "From the start", "Study the run from its first step"),
                    (true, "Since the last change", "Study only what followed your last intervention"),
                ] {
                    if widgets::toggle(ui, self.since_last_change == since, "", name, tip).clicked() {
                        self.since_last_change = since;
                    }
                }
            });
        }
        let first = if self.since_last_change { changed_at } else { Step(0) };
        match self.analyst.latest(ui.ctx(), host, run, first) {
            Some(Ok(study)) => show(ui, study),
            Some(Err(reason)) => widgets::note(ui, *reason),
            None => {}
        }
    }
}

fn show(ui: &mut Ui, study: &Study) {
    let [prey, predators] = &study.species;
    let (ink, width) = (figures::ink(theme::colours().panel, 12.0), ui.available_width());
    ui.spacing_mut().interact_size.y = 18.0;
    widgets::section(ui, &format!("{predators} against {prey}"));
    let tip = "The path of the two counts, fading into the past. A cycle shows as loops that turn \
               anticlockwise, smoothed over a tenth of their length. The dashed loop is the fitted curve.";
    let (plot, ()) =
        figures::show(ui, vec2(width, PHASE_HEIGHT), |figure, area| study.draw_phase(figure, area, &ink));
    widgets::named(plot, "Phase plot", tip);

    widgets::section(ui, &study.span());
    for (name, mean) in study.species.iter().zip(study.means) {
        figure_row(ui, &format!("Mean {name}"), &measured(mean), "The average over these steps");
    }
    let Some(cycle) = study.cycle else {
        let why = if study.has_lost_a_species() {
            "No cycle: it takes both species."
        } else {
            "No cycle yet. One is reported when it has come round three times and stands out from \
             chance. A higher speed gets there sooner."
        };
        return widgets::note(ui, why);
    };
    figure_row(ui, "Period", &format!("{} steps", measured(cycle.period)), "From one peak to the next");
    let lag = format!("{} steps · {:.0}% of a cycle", measured(cycle.lag), 100.0 * cycle.lag / cycle.period);
    figure_row(ui, "Lag", &lag, &format!("How long after the {prey} the {predators} peak"));

    widgets::section(ui, "Lotka-Volterra fit");
    let Some((fit, rates)) = study.fit.as_ref().zip(study.rates()) else {
        return widgets::note(ui, "No curve of this model fits the last three cycles.");
    };
    let verdict = match fit.r_squared {
        0.8.. => "good",
        0.5.. => "fair",
        _ => "poor",
    };
    let tip = "The share of the ups and downs in the last three cycles that the curve accounts for";
    figure_row(ui, "Goodness", &format!("R² = {:.2} · {verdict}", fit.r_squared), tip);
    let model = study.model();
    for (letter, meaning, rate) in rates {
        figure_row(ui, &format!("{letter}  {meaning}"), &rate, &model);
    }
    widgets::note(ui, model);
    for (species, name) in study.species.iter().enumerate() {
        let (plot, ()) = figures::show(ui, vec2(width, FIT_HEIGHT), |figure, area| {
            study.draw_fit(species, figure, area, &ink)
        });
        widgets::named(
            plot,
            &format!("Fitted {name}"),
            "The last three cycles, with the fitted curve dashed",
        );
    }
}

fn figure_row(ui: &mut Ui, name: &str, value: &str, tip: &str) {
    ui.horizontal(|ui| {
        widgets::muted(ui, name).on_hover_text(tip);
        widgets::from_right(ui, |ui| {
            ui.label(RichText::new(value).font(theme::bold(13.5))).on_hover_text(tip)
        });
    });
}
