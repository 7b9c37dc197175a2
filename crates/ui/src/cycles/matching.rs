//! The real counts that are laid over a world beside its own patterns, and Match, which tunes the world to them.

use crate::host::{Job, search};
use crate::services::Services;
use crate::session::Session;
use crate::theme;
use crate::widgets::{self, Entry, icon};
use egui::{RichText, Ui};
use engine::settings::{Declared, Settings};
use engine::{Observed, Refusal, World};
use lab::matching::{Free, MOST_FREE, Match, Matched, SEEDS_COMPARED};
use std::sync::Arc;
use std::time::Duration;

type Searching = Job<Result<Option<Result<Matched, Refusal>>, String>>;

/// What a table of patterns is of.
#[derive(PartialEq)]
struct Subject {
    settings: engine::AnySettings,
    observed: Arc<Observed>,
    time: Option<engine::TimeScale>,
}

impl Subject {
    fn of<W: World>(session: &Session<W>) -> Option<Self> {
        let notes = session.run().notes();
        let observed = notes.observed.clone()?;
        let settings = engine::AnySettings::new::<W>(session.run().settings_for_another());
        Some(Self { settings, observed, time: notes.time.clone() })
    }
}

/// The page's own state.
#[derive(Default)]
pub struct Matching {
    free: Vec<(Free, Entry)>,
    /// The generation and the number of commands at which the subject was last looked at, and its counts.
    seen: Option<(u64, usize, Option<Arc<Observed>>)>,
    subject: Option<Subject>,
    table: Option<Result<Matched, Refusal>>,
    comparing: Option<Searching>,
    tuning: Option<Searching>,
}

fn start<W: World>(session: &Session<W>, free: Vec<Free>) -> Result<Searching, Refusal> {
    let run = session.run();
    Ok(search(
        &session.host,
        Match::<W>::new(&run.settings_for_another(), run.schedule(), run.notes(), free, run.seed())?,
    ))
}

/// What came of a job, once it is over.
fn outcome(job: &mut Option<Searching>) -> Option<Result<Matched, Refusal>> {
    let outcome = job.as_ref()?.take_outcome()?;
    *job = None;
    outcome
        .flatten()
        .unwrap_or_else(|fault| Some(Err(Refusal::new(format!("The runs stopped on a fault ({fault}).")))))
}

impl Matching {
    /// Shows nothing unless counts are laid over the world.
    pub fn ui<W: World>(&mut self, ui: &mut Ui, session: &mut Session<W>, services: &mut Services) {
        self.keep_up(session, services);
        let Some(subject) = &self.subject else { return };
        widgets::section(ui, &format!("{} beside this world", subject.observed.source));
        match &self.table {
            Some(Ok(found)) => table(ui, found),
            Some(Err(refusal)) => widgets::error(ui, refusal),
            None => widgets::note(ui, format!("Running it with {SEEDS_COMPARED} seeds…")),
        }
        if self.comparing.is_some() || self.tuning.is_some() {
            ui.request_repaint_after(Duration::from_millis(50));
        }
        if let Some(job) = &self.tuning {
            let share = job.share();
            self.tuning.take_if(|_| widgets::progress(ui, "Matching", share).is_break());
        } else if !session.is_in_a_lesson() {
            self.form(ui, session, services);
        }
        ui.separator();
    }

    fn keep_up<W: World>(&mut self, session: &mut Session<W>, services: &mut Services) {
        if let Some(found) = outcome(&mut self.tuning).and_then(|found| services.report(found)) {
            let restarted = session.restart(found.settings.of::<W>().clone(), session.next_seed());
            if let Some(subject) = self.subject.as_mut().filter(|_| services.report(restarted).is_some()) {
                services.tell("This is the matched world. Undo brings the old one back.");
                (subject.settings, self.comparing) = (found.settings.clone(), None);
                self.table = Some(Ok(found));
            }
        }
        self.table = outcome(&mut self.comparing).or(self.table.take());
        let observed = session.run().notes().observed.clone();
        let is_as_seen = |(generation, commands, old): &(u64, usize, Option<Arc<Observed>>)| {
            (*generation, *commands) == (session.generation(), session.run().applied().len())
                && old.as_ref().map(Arc::as_ptr) == observed.as_ref().map(Arc::as_ptr)
        };
        if self.seen.as_ref().is_some_and(is_as_seen) {
            return;
        }
        self.seen = Some((session.generation(), session.run().applied().len(), observed));
        let subject = Subject::of(session);
        if subject != self.subject {
            let job = subject.is_some().then(|| start(session, Vec::new())).transpose();
            (self.table, self.tuning) = (job.as_ref().err().cloned().map(Err), None);
            (self.comparing, self.subject) = (job.ok().flatten(), subject);
            self.free.retain(|(free, _)| session.world().settings().get(&free.key).is_some());
        }
    }

    /// The settings to tune, each with its range.
    fn form<W: World>(&mut self, ui: &mut Ui, session: &Session<W>, services: &mut Services) {
        let settings = session.world().settings();
        self.free.retain_mut(|(free, entry)| {
            let Ok(name) = settings.setting(&free.key).map(|own| own.full_label()) else { return false };
            let row = ui.horizontal(|ui| {
                let is_dropped =
                    widgets::quiet_button(ui, false, icon::X, &format!("Keep {name}"), "Leave this as it is")
                        .clicked();
                widgets::from_right(ui, |ui| {
                    let typed = entry.show(
                        ui,
                        &format!("Range of {name}"),
                        "The least and the most to try, as 10..40",
                        free.written_range(),
                        96.0,
                    );
                    typed
                        .and_then(|text| entry.settle(Free::parse(settings, &free.key, &text)))
                        .into_iter()
                        .for_each(|new| *free = new);
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        ui.add(egui::Label::new(&name).truncate())
                    });
                });
                is_dropped
            });
            entry.show_refusal(ui);
            !row.inner
        });
        ui.horizontal(|ui| {
            let tip = format!("Choose a setting that Match may change, up to {MOST_FREE}");
            let add = widgets::when(ui, self.free.len() < MOST_FREE, |ui| {
                widgets::button(ui, icon::PLUS, "Free a setting", &tip)
            });
            egui::Popup::menu(&add).show(|ui| {
                ui.set_min_width(230.0);
                let area = egui::ScrollArea::vertical().max_height(320.0);
                widgets::scrolled(ui, "free", area, |area, ui| area.show(ui, |ui| self.offer(ui, settings)));
            });
            let tip = "Tune the free settings until the patterns match. It starts a new world.";
            if widgets::when(ui, !self.free.is_empty(), |ui| {
                widgets::primary_button(ui, icon::MAGIC_WAND, "Match", tip)
            })
            .clicked()
            {
                self.tuning =
                    services.report(start(session, self.free.iter().map(|(free, _)| free.clone()).collect()));
                ui.request_repaint();
            }
        });
    }

    fn offer(&mut self, ui: &mut Ui, settings: &dyn Settings) {
        for setting in
            settings.describe().iter().filter(|own| own.section.rank == 0 && !settings.is_idle(&own.key))
        {
            let free = Free::round(settings, &setting.key)
                .filter(|new| self.free.iter().all(|(own, _)| own.key != new.key));
            if let Some(free) =
                free.filter(|_| widgets::button(ui, "", &setting.full_label(), &setting.help).clicked())
            {
                self.free.push((free, Entry::default()));
            }
        }
    }
}

fn table(ui: &mut Ui, found: &Matched) {
    let colours = theme::colours();
    egui::Grid::new("patterns")
        .striped(true)
        .min_col_width(8.0)
        .min_row_height(16.0)
        .spacing([8.0, 2.0])
        .show(ui, |ui| {
            ["", "", "Counts", "World", "Its range"]
                .into_iter()
                .for_each(|title| _ = widgets::muted(ui, title));
            ui.end_row();
            for pattern in &found.patterns {
                let (mark, colour) =
                    if pattern.matches { (icon::CHECK, colours.success) } else { (icon::X, colours.danger) };
                ui.colored_label(colour, mark).on_hover_text(if pattern.matches {
                    "It matches"
                } else {
                    "It does not match"
                });
                let [label, figures @ ..] = pattern.cells();
                let label = widgets::one_line(ui.painter(), label, theme::regular(12.5), colours.text, 104.0);
                ui.label(label).on_hover_text(
                    "A swing is the standard deviation over time. A period and a lag are in steps.",
                );
                figures
                    .into_iter()
                    .for_each(|cell| _ = ui.label(RichText::new(cell).font(theme::regular(12.5))));
                ui.end_row();
            }
        });
    for own in &found.tuned {
        let name = found
            .settings
            .setting(&own.free.key)
            .map_or(own.free.key.clone(), |setting| setting.full_label());
        widgets::small_print(
            ui,
            format!("{name} is now {} ({}).", own.value, own.certainty()),
            theme::colours().text,
        );
    }
    let name = |key: &str| {
        found.settings.setting(key).map_or(key.to_owned(), |own| format!("“{}”", own.full_label()))
    };
    widgets::note(ui, found.verdict_naming(&name).join(" "));
}
