//! The Field page: the tools of field work, and the notebook with what can be made of it.

mod controls;
mod estimates;
mod notebook;
mod pointer;

use crate::kit::Tool;
use crate::viewer::TabContext;
use egui::Ui;
use engine::run::Run;
use foodweb::FoodWeb;
use ui::focus;
use ui::services::Export;
use ui::widgets::{self, icon};
use worlds::foodweb::field::{Kite, csv};

/// It needs a scrolling parent.
pub fn page(ui: &mut Ui, context: &mut TabContext) {
    controls::show(ui, context);
    ui.separator();
    truth_switch(ui, context);
    let web = context.session.run().snapshot();
    if web.notebook().is_empty() {
        return widgets::note(
            ui,
            "Nobody in a real field can count everything. Take some samples, and your notebook will estimate how many there are.",
        );
    }
    let shows_truth = !focus::hides_counts(ui, context.session.run().notes());
    let kite_leads = context.viewer.kit.tool == Tool::Transect;
    kite_leads.then(|| notebook::kite(ui, &web));
    if !focus::hidden(ui).estimates {
        estimates::show(ui, &web, shows_truth, &mut context.viewer.art);
    }
    (!kite_leads).then(|| notebook::kite(ui, &web));
    notebook::table(ui, &web, context);
}

/// A lesson decides for itself what is hidden.
fn truth_switch(ui: &mut Ui, context: &mut TabContext) {
    let is_hidden = context.session.run().notes().hides_counts;
    let button = match is_hidden {
        _ if focus::hidden(ui).counts || (focus::get(ui).is_some() && !is_hidden) => return,
        true => widgets::primary_button(ui, icon::EYE, "Reveal", "Lay the true counts over your estimates"),
        false => widgets::button(
            ui,
            icon::EYE_SLASH,
            "Hide the true counts",
            "Take them out of the graph, the web and the exports",
        ),
    };
    if button.clicked() {
        let outcome = context.session.driver.amend(|run| {
            run.notes_mut().hides_counts = !is_hidden;
            Ok(())
        });
        context.services.report(outcome);
        ui.request_repaint();
    }
}

/// The notebook and the kite diagram, as far as there are any.
pub fn exports(run: &Run<FoodWeb>) -> Vec<Export> {
    let web = run.snapshot();
    let kite = Kite::of(&web).map(|kite| {
        let tip = "The counts along the latest transect";
        Export::new("Kite diagram (SVG)", tip, run.file_name("-kite.svg"), move |file| {
            picture::svg::write(&kite.svg(), file)
        })
    });
    let table = (!web.notebook().is_empty()).then(|| {
        Export::styled(
            "Notebook (CSV)",
            "Every sample, with its step",
            run.file_name("-notebook.csv"),
            move |file, style| file.write(style.table(&csv(&web), &[2]).as_bytes()),
        )
    });
    table.into_iter().chain(kite).map(Export::without_counts).collect()
}
