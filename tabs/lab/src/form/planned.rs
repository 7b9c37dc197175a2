//! The form's planned commands. One may depend on another, so they are checked together.

use super::runs::beside_a_button;
use egui::Ui;
use engine::run::Step;
use engine::schedule::{Event, Schedule};
use engine::words::counted;
use engine::{AnySettings, Refusal};
use serde::{Deserialize, Serialize};
use ui::widgets::{self, icon};

/// Only the last so many get a field, since a painted world has hundreds.
const MOST_FIELDS: usize = 8;

/// Each line as `--at` takes it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Planned(Vec<String>);

impl Planned {
    pub fn of(schedule: &Schedule) -> Self {
        Self(schedule.events().iter().map(ToString::to_string).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn schedule(&self, settings: &AnySettings) -> Result<Schedule, Refusal> {
        self.read(settings).map_err(|(_, refusal)| refusal)
    }

    /// As much of it as makes sense with these settings.
    pub fn sound_part(&self, settings: &AnySettings) -> Schedule {
        let mut rest = self.clone();
        loop {
            match rest.read(settings) {
                Ok(schedule) => return schedule,
                Err((place, _)) => drop(rest.0.remove(place)),
            }
        }
    }

    /// A new command is planned for half way through the `steps`.
    pub fn ui(&mut self, ui: &mut Ui, settings: &AnySettings, steps: u64) {
        let (fault, unseen) = (self.read(settings).err(), self.0.len().saturating_sub(MOST_FIELDS));
        if unseen > 0 {
            ui.horizontal(|ui| {
                widgets::note(ui, format!("{}, and then:", counted(unseen as u64, "command")));
                let clear = |ui: &mut Ui| widgets::button(ui, "", "Drop them all", "Plan nothing").clicked();
                if widgets::from_right(ui, clear) {
                    self.0.clear();
                }
            });
        }
        let mut dropped = None;
        for (place, line) in self.0.iter_mut().enumerate() {
            let refusal = fault.as_ref().filter(|(faulty, _)| *faulty == place).map(|(_, refusal)| refusal);
            if (place >= unseen || refusal.is_some()) && row(ui, place + 1, line, refusal) {
                dropped = Some(place);
            }
        }
        dropped.into_iter().for_each(|place| drop(self.0.remove(place)));
        if widgets::button(ui, icon::PLUS, "Plan a command", "Do something to every run at the same step")
            .clicked()
        {
            let name = settings.columns().populations().last().map(|(_, column)| column.name.clone());
            self.0.push(format!("{} cull {} 50", steps / 2, name.unwrap_or_default()));
        }
    }

    /// The error has the place of the first line that is at fault.
    fn read(&self, settings: &AnySettings) -> Result<Schedule, (usize, Refusal)> {
        let (mut places, mut events) = (Vec::new(), Vec::<Event>::new());
        for (place, line) in self.0.iter().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            events.push(line.parse().map_err(|refusal| (place, refusal))?);
            places.push(place);
        }
        let schedule = Schedule::new(events);
        settings.after(&schedule, Step(0)).map_err(|misread| (places[misread.place], misread.refusal))?;
        Ok(schedule)
    }
}

/// One line, and whether it is to be dropped.
fn row(ui: &mut Ui, number: usize, line: &mut String, refusal: Option<&Refusal>) -> bool {
    let tip = "A step and a command, such as 200 cull NAME 50, or 100 every 50 until 400 add NAME 10";
    let row = ui.horizontal(|ui| {
        widgets::muted(ui, "At step");
        let (name, width) = (format!("Planned command {number}"), beside_a_button(ui));
        widgets::text_field(ui, &name, line, "200 cull NAME 50", width, refusal.is_some()).on_hover_text(tip);
        widgets::icon_button(
            ui,
            icon::X,
            &format!("Drop planned command {number}"),
            "Take it out of the plan",
        )
    });
    refusal.into_iter().for_each(|refusal| widgets::error(ui, refusal));
    row.inner.clicked()
}
