//! Balance: its button, its progress, and its report.

use crate::viewer::{Balancing, TabContext};
use egui::{Rect, RichText, Ui};
use engine::settings::Settings;
use engine::words::{counted, grouped};
use foodweb::balance::{Balance, Balanced, SEEDS_TRIED, STEPS_TRIED, Wishes};
use ui::host::search;
use ui::widgets::{self, icon};
use ui::{stage, theme};

const WIDTH: f32 = 380.0;

/// It is offered for any web in which an animal eats, outside a lesson.
pub fn is_offered(context: &TabContext) -> bool {
    use engine::World;
    let mut cast = context.session.world().settings().cast();
    !context.session.is_in_a_lesson() && cast.any(|(_, own)| !own.is_plant() && !own.links.is_empty())
}

pub fn plain_button(ui: &mut Ui) -> bool {
    let tip = "Find counts, meals and births under which every species lasts. It starts a new world.";
    widgets::button(ui, icon::SCALES, "Balance", tip).clicked()
}

pub fn button(ui: &mut Ui, context: &mut TabContext) {
    let is_free = !matches!(context.viewer.balancing, Balancing::Searching(..));
    if is_offered(context) && is_free && plain_button(ui) {
        begin(ui, context);
    }
}

pub fn begin(ctx: &egui::Context, context: &mut TabContext) {
    let session = &mut *context.session;
    session.stop();
    let begun = session
        .next_settings()
        .and_then(|web| Ok((Balance::new(&web, &Wishes::default(), session.run().seed())?, web)));
    if let Some((balance, web)) = context.services.report(begun) {
        context.viewer.balancing = Balancing::Searching(Box::new(web), search(&session.host, balance));
        ctx.request_repaint();
    }
}

/// Takes in what has been found, and starts that world if it lasts.
fn keep_up(context: &mut TabContext) {
    let TabContext { session, services, viewer } = context;
    let Balancing::Searching(web, job) = &viewer.balancing else { return };
    let Some(outcome) = job.take_outcome() else { return };
    let outcome = match outcome.flatten() {
        _ if session.next_settings().as_ref() != Ok(web) => {
            Err("The web was changed meanwhile, so it is left as it is.".to_owned())
        }
        Ok(Some(found)) if found.faults.is_empty() => session
            .restart(found.settings.clone(), session.next_seed())
            .map(|()| Some(found))
            .map_err(|own| own.sentence),
        outcome => outcome.map_err(|fault| format!("Balance stopped on a fault ({fault}).")),
    };
    viewer.balancing =
        services.report(outcome).flatten().map_or(Balancing::Idle, |found| Balancing::Done(Box::new(found)));
}

/// The card over the world, while there is anything to tell.
pub fn card(ui: &Ui, room: Rect, context: &mut TabContext) {
    keep_up(context);
    let is_running = context.session.driver.is_running();
    let (balancing, width) = (&mut context.viewer.balancing, WIDTH.min(room.width() - 60.0).max(120.0));
    if is_running && matches!(balancing, Balancing::Done(_)) {
        *balancing = Balancing::Idle;
    }
    if balancing.is_idle() {
        return;
    }
    let frame = theme::overlay().fill(theme::colours().panel).inner_margin(12);
    let is_closed = stage::top_card(ui, "balance", (room, width), frame, |ui| {
        ui.set_width(width);
        match balancing {
            Balancing::Searching(_, job) => widgets::progress(ui, "Balancing", job.share()).is_break(),
            Balancing::Done(found) => report(ui, found, room.height() * 0.4),
            Balancing::Idle => true,
        }
    });
    if is_closed {
        *balancing = Balancing::Idle;
        ui.request_repaint();
    }
}

/// Tells whether it was closed.
fn report(ui: &mut Ui, found: &Balanced, most_height: f32) -> bool {
    let title = if found.faults.is_empty() { "Balanced" } else { "This web could not be balanced" };
    let heading = ui.horizontal(|ui| {
        ui.label(RichText::new(title).font(theme::bold(16.0)));
        widgets::from_right(ui, |ui| {
            widgets::quiet_button(ui, false, icon::X, "Close the report", "Put this away").clicked()
        })
    });
    let scrolled = |ui: &mut Ui, add: &dyn Fn(&mut Ui)| {
        let area = egui::ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height);
        widgets::scrolled(ui, "balance", area, |area, ui| area.show(ui, add));
    };
    if !found.faults.is_empty() {
        scrolled(ui, &|ui| found.faults.iter().for_each(|fault| widgets::note(ui, fault)));
        return heading.inner;
    }
    let (steps, lasting) = (grouped(STEPS_TRIED), found.lasting);
    widgets::note(
        ui,
        format!(
            "Every species lasted {steps} steps in {lasting} of {SEEDS_TRIED} trials. Press Start to watch, or Undo for the old world."
        ),
    );
    let changes = |ui: &mut Ui| {
        egui::Grid::new("changes").striped(true).min_row_height(16.0).show(ui, |ui| {
            for (key, old, new) in &found.changes {
                let label = found.settings.setting(key).map_or(key.clone(), |own| own.full_label());
                [label, format!("{old} {} {new}", icon::ARROW_RIGHT)]
                    .into_iter()
                    .for_each(|cell| _ = ui.label(RichText::new(cell).font(theme::regular(12.5))));
                ui.end_row();
            }
        });
    };
    ui.collapsing(format!("{} changed", counted(found.changes.len() as u64, "setting")), |ui| {
        scrolled(ui, &changes)
    });
    heading.inner
}
