//! The History page, and the cull that starts most what-ifs.

use super::Session;
use super::transport::step_text;
use crate::services::Services;
use crate::theme;
use crate::widgets::{self, icon};
use egui::{RichText, Ui};
use engine::series::Column;
use engine::words::{capitalised, grouped};
use engine::{Habitat, World};

/// The page lists this many of the latest interventions.
const MOST_LISTED: usize = 200;

impl<W: Habitat> Session<W> {
    /// A share, and a button for each species, to go in a row.
    pub fn cull_controls(&mut self, ui: &mut Ui, services: &mut Services) {
        let menu = egui::ComboBox::from_id_salt("cull share")
            .width(64.0)
            .selected_text(format!("{}%", self.cull_percent));
        let menu = widgets::drop_down(ui, menu, |ui| {
            for percent in [10, 25, 50, 75, 90, 100] {
                ui.selectable_value(&mut self.cull_percent, percent, format!("{percent}%"));
            }
        });
        widgets::named(menu, "Share to cull", "How much of a species a cull removes");
        let row = self.world().figures().as_ref().to_vec();
        for (species, Column { name, .. }) in self.run().columns().populations() {
            let tip = format!("Remove {}% of the {name} at random, now", self.cull_percent);
            let button = ui.add_enabled(row[species] > 0, egui::Button::new(format!("Cull {name}")));
            if widgets::named(button, &format!("Cull {name}"), &tip).clicked() {
                services.report(self.apply(W::cull(species, self.cull_percent)));
            }
        }
    }
}

impl<W: World> Session<W> {
    /// The futures, and all that the user has done on this one. It needs a scrolling parent.
    pub fn history_page(&mut self, ui: &mut Ui) {
        let run = self.run().clone();
        widgets::section(ui, "Futures");
        if run.branches().count() == 1 {
            widgets::note(
                ui,
                "Drag the timeline back and change something. The old future is kept, to compare with and return to.",
            );
        } else {
            for branch in run.branches() {
                let text = format!(
                    "Future {}: steps {} to {}",
                    branch.id,
                    grouped(branch.forked_at.0),
                    grouped(branch.end().0)
                );
                if widgets::toggle(
                    ui,
                    branch.id == run.branch().id,
                    icon::GIT_BRANCH,
                    &text,
                    "Switch to this future",
                )
                .clicked()
                {
                    self.switch_to(branch.id);
                }
            }
        }
        if run.columns().populations().next().is_some() {
            self.plan_section(ui);
            self.observed_section(ui);
        }
        widgets::section(ui, "Your changes");
        let changes: Vec<_> = run.branch().log.chunk_by(|_, next| next.joined).collect();
        if changes.is_empty() {
            widgets::note(ui, "None yet. Each one is marked on the timeline, and can be undone.");
        }
        for change in changes.iter().rev().take(MOST_LISTED) {
            // Of one drag, the last part says where it ended.
            let last = &change[change.len() - 1];
            let more = if change.len() > 1 && !change[0].edits_start {
                format!(" (a drag of {} parts)", change.len())
            } else {
                String::new()
            };
            let colour = if last.step <= run.step() { theme::colours().text } else { theme::colours().muted };
            ui.horizontal(|ui| {
                let link = ui.add(egui::Button::new(
                    RichText::new(step_text(last.step))
                        .font(theme::regular(12.0))
                        .color(theme::colours().mark),
                ));
                if link.on_hover_text("Go to this step").clicked() {
                    self.seek(last.step);
                }
                let text = capitalised(&format!("{}{more}", last.phrase()));
                widgets::small_print(ui, text, colour);
            });
        }
    }
}
