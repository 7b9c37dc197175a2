//! The part of the History page that looks ahead: planned commands, and real counts to compare with.

use super::Session;
use crate::services::Services;
use crate::theme;
use crate::widgets::{self, Entry, icon};
use egui::Ui;
use engine::World;
use engine::schedule::{Event, Schedule};
use engine::words::{capitalised, grouped};

/// A link may plan every part of every stroke, so the page lists only the first few.
const MOST_LISTED: usize = 30;

/// What has been typed, and how many of the plan's failures the user has heard of.
#[derive(Default)]
pub(super) struct PlanForm {
    entry: Entry,
    missed_told: usize,
}

impl<W: World> Session<W> {
    pub(super) fn tell_of_missed_plans(&mut self, services: &mut Services) {
        let missed = self.driver.run().missed();
        missed
            .iter()
            .skip(self.plan_form.missed_told)
            .for_each(|refusal| services.remark(refusal.to_string()));
        self.plan_form.missed_told = missed.len();
    }

    pub(super) fn plan_section(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Plan");
        let schedule = self.run().schedule().clone();
        let (listed, rest) = schedule.events().split_at(schedule.events().len().min(MOST_LISTED));
        let is_dropped = |event: &Event| {
            let event = event.renamed::<W>(self.world().settings());
            removable(
                ui,
                &capitalised(&format!("{}: {}", event.timing(), event.command)),
                "Take this out of the plan",
            )
        };
        let mut dropped = listed.iter().position(is_dropped).map(|place| place..place + 1);
        let more = format!("{} more", grouped(rest.len() as u64));
        if !rest.is_empty() && removable(ui, &more, "Take these out of the plan") {
            dropped = Some(listed.len()..schedule.events().len());
        }
        let (entry, columns) = (&mut self.plan_form.entry, self.driver.run().columns());
        let species = columns.populations().last().map_or("NAME", |(_, column)| &column.name);
        let tip = "A step and a command: cull NAME PERCENT, add NAME COUNT or tune KEY VALUE. Press Enter.";
        let typed = entry.show(ui, "Plan", tip, String::new(), ui.available_width());
        entry.show_refusal(ui);
        widgets::note(ui, format!("For example: 200 cull {species} 50, or 100 every 50 add {species} 5"));
        let mut events = Vec::new();
        let wanted = match (dropped, typed.filter(|text| !text.trim().is_empty())) {
            (Some(places), _) => {
                events = [&schedule.events()[..places.start], &schedule.events()[places.end..]].concat();
                Ok(())
            }
            (None, Some(text)) => text.parse().map(|event| events = [schedule.events(), &[event]].concat()),
            (None, None) => return,
        };
        let outcome = wanted.and_then(|()| self.driver.amend(|run| run.replan(Schedule::new(events))));
        self.plan_form.entry.settle(outcome);
    }

    pub(super) fn observed_section(&mut self, ui: &mut Ui) {
        let Some(observed) = self.run().notes().observed.clone() else { return };
        widgets::section(ui, "Real counts on the graph");
        if removable(ui, &observed.source, "Take these counts off the graph") {
            let outcome = self.driver.amend(|run| {
                run.notes_mut().observed = None;
                Ok(())
            });
            self.plan_form.entry.settle(outcome);
        }
        observed.series.iter().for_each(|paired| widgets::note(ui, paired.describe()));
    }
}

/// A line with a cross before it, and whether that was clicked.
fn removable(ui: &mut Ui, text: &str, tip: &str) -> bool {
    let row = ui.horizontal(|ui| {
        let cross = widgets::quiet_button(ui, false, icon::X, &format!("Remove {text}"), tip);
        widgets::small_print(ui, text, theme::colours().text);
        cross.clicked()
    });
    row.inner
}
