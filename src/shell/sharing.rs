//! Copy link, and Save as page.

#[cfg(test)]
mod tests;

use super::Shell;
use egui::{Context, Ui};
use engine::Refusal;
use lessons_tab::editor::lesson_about;
use tab::exports;
use ui::services::Services;
use ui::widgets::{self, icon};
use worlds::{AnyRun, share};

/// A link that waits to be told where the page is.
#[derive(Default)]
pub(super) struct Sharing {
    scenario: Option<String>,
    /// As last typed.
    address: String,
    refusal: Option<Refusal>,
}

impl Shell {
    /// Puts a link to this self-contained scenario on the clipboard. A host with no address of its own asks for one.
    pub(super) fn copy_link(&mut self, ctx: &Context, scenario: String) {
        match self.services.host.address() {
            Some(address) => {
                let outcome = copy(ctx, &address, &scenario, &mut self.services);
                self.services.report(outcome);
            }
            None => (self.sharing.scenario, self.sharing.refusal) = (Some(scenario), None),
        }
    }

    /// The Export menu's entries, where there is a page to share.
    pub(super) fn share_menu(&mut self, ui: &mut Ui) {
        if self.services.host.page().is_none() || self.session().is_none() {
            return;
        }
        let link = widgets::button(ui, "", "Copy link", "An address that opens this very run from its start");
        let page =
            widgets::button(ui, "", "Save as page", "One file that opens this very run in any browser");
        ui.separator();
        let Some(run) = self.session().filter(|_| link.clicked() || page.clicked()).map(|own| own.run())
        else {
            return;
        };
        ui.close();
        let Some(text) = self.shared_text(&*run) else {
            return;
        };
        if link.clicked() {
            self.copy_link(ui, text);
        } else {
            let name = format!("{}-{}.html", run.scene(), run.seed());
            self.services.export(exports::page(&*self.services.host, name, text));
        }
    }

    /// The run's lesson without its answers, or else its scenario.
    fn shared_text(&mut self, run: &dyn AnyRun) -> Option<String> {
        if let Some(work) = &run.notes().coursework {
            return self.services.report(self.scenes.parse_lesson(&work.lesson)).map(|own| own.hand_out());
        }
        if let Some(lesson) = lesson_about(run, self.scenes) {
            return self.services.report(lesson).map(|own| own.hand_out());
        }
        self.services.report(run.scenario()).map(|text| engine::scenario::without_help(&text))
    }
}

impl Sharing {
    pub(super) fn ui(&mut self, ctx: &Context, services: &mut Services) {
        let Some(scenario) = &self.scenario else { return };
        let (is_done, is_closed) = widgets::dialog(ctx, "Where is the page?", 440.0, |ui| {
            widgets::note(
                ui,
                format!("A link needs the address at which your class can reach {}.", share::PAGE),
            );
            let (hint, width) = (format!("https://example.org/{}", share::PAGE), ui.available_width());
            let field =
                widgets::text_field(ui, "Address", &mut self.address, &hint, width, self.refusal.is_some());
            let is_entered = widgets::was_entered(&field);
            self.refusal.iter().for_each(|refusal| widgets::error(ui, refusal));
            let button =
                |ui: &mut Ui| widgets::primary_button(ui, icon::LINK, "Copy", "Copy the link").clicked();
            let is_asked = ui.horizontal(|ui| widgets::from_right(ui, button)).inner || is_entered;
            if is_asked {
                self.refusal = copy(ui, &self.address, scenario, services).err();
            }
            is_asked && self.refusal.is_none()
        });
        self.scenario.take_if(|_| is_done || is_closed);
    }
}

fn copy(ctx: &Context, address: &str, scenario: &str, services: &mut Services) -> Result<(), Refusal> {
    let link = share::link(address, scenario)?;
    match share::caution(&link) {
        Some(caution) => services.remark(format!("Copied the link. {caution}")),
        None => services.tell("Copied the link"),
    }
    ctx.copy_text(link);
    Ok(())
}
