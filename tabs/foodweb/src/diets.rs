//! The dialog that makes a web of a table of who eats whom.

use crate::balancing;
use crate::viewer::{Page, TabContext};
use egui::Ui;
use foodweb::diet::{self, Diets, Doubt};
use foodweb::{MOST_SPECIES, WebSettings};
use std::collections::BTreeSet;
use tables::{Asker, Question, Source};
use ui::widgets::{self, icon};

/// That of the file dialog.
pub const PURPOSE: &str = "diets";
/// A larger table has only the species with the most links to choose from.
const MOST_OFFERED: usize = 300;

/// A table, and what has been said about it so far.
pub struct DietsDialog {
    source: Source,
    /// Which way round it is, if it does not say, with the answer so far.
    question: Option<(Question<String>, Option<String>)>,
    diets: Result<Diets, String>,
    chosen: BTreeSet<usize>,
    note: Option<String>,
}

impl DietsDialog {
    pub fn new(source: Source) -> Self {
        let mut dialog =
            Self { source, question: None, diets: Err(String::new()), chosen: BTreeSet::new(), note: None };
        dialog.read();
        dialog
    }

    fn read(&mut self) {
        let (mut reading, answer) =
            (self.source.reading(Asker::Window), self.question.as_ref().and_then(|(_, own)| own.as_deref()));
        self.diets = Diets::read(&self.source, answer, &mut reading).map_err(|doubt| match doubt {
            Doubt::Fault(error) => error.sentence,
            Doubt::Direction(question) => {
                self.question = Some((question, None));
                String::new()
            }
        });
        (self.chosen, self.note) =
            (self.diets.as_ref().map(Diets::shortlist).unwrap_or_default(), reading.note());
    }

    /// Tells whether it is still open.
    pub fn show(&mut self, ctx: &egui::Context, context: &mut TabContext) -> bool {
        let (wanted, is_closed) = widgets::dialog(ctx, "A web from a table", 520.0, |ui| self.contents(ui));
        let Some((web, balances)) = wanted else { return !is_closed };
        let outcome = context.session.restart(web, context.session.next_seed());
        context.viewer.drawer.turn_to(Page::Web);
        if context.services.report(outcome).is_some() && balances {
            context.viewer.wants_balance = true;
        }
        ctx.request_repaint();
        false
    }

    /// The web once it is asked for, and whether it is to be balanced.
    fn contents(&mut self, ui: &mut Ui) -> Option<(WebSettings, bool)> {
        widgets::muted(ui, &self.source.name);
        let sheet = widgets::sheet_picker(ui, &self.source.sheets());
        if let Some(Ok(turned)) =
            sheet.map(|name| self.source.on_sheet(Some(&name)).map(|own| own.into_owned()))
        {
            *self = Self::new(turned);
        }
        if self.ask(ui) {
            self.read();
        }
        let diets = self.diets.as_ref().map_err(|fault| widgets::error(ui, fault)).ok()?;
        if diets.names.len() > MOST_SPECIES {
            choose(ui, diets, &mut self.chosen);
        }
        let web = diets.web(&self.chosen);
        match &web {
            Ok(web) => _ = ui.add(egui::Label::new(diet::summary(web)).wrap()),
            Err(refusal) => widgets::error(ui, refusal),
        }
        self.note.iter().for_each(|note| widgets::note(ui, note));
        let buttons = |ui: &mut Ui| {
            let balanced = widgets::primary_button(
                ui,
                icon::SCALES,
                "Open and balance",
                "Then find settings under which every species lasts",
            );
            let plain = widgets::button(
                ui,
                "",
                "Open as it is",
                "With the usual settings, under which few webs last",
            );
            (balanced.clicked() || plain.clicked()).then_some(balanced.clicked())
        };
        let balances = ui.horizontal(|ui| widgets::when(ui, web.is_ok(), buttons)).inner;
        web.ok().zip(balances)
    }

    /// Tells whether the answer has changed.
    fn ask(&mut self, ui: &mut Ui) -> bool {
        let Some((question, answer)) = &mut self.question else { return false };
        ui.label("The table does not say who eats whom. Which is right?");
        let options = question
            .answers
            .iter()
            .map(|(label, own)| (label.clone(), Some(own) == answer.as_ref(), own.clone()));
        crate::parts::options(ui, "", "Read every link this way round", options)
            .map(|new| *answer = Some(new))
            .is_some()
    }
}

fn choose(ui: &mut Ui, diets: &Diets, chosen: &mut BTreeSet<usize>) {
    widgets::note(
        ui,
        format!(
            "It has {} species, and a web has {MOST_SPECIES} at most. Those with the most links are chosen.",
            diets.names.len()
        ),
    );
    let offered =
        diets.names.iter().enumerate().filter(|(own, _)| *own < MOST_OFFERED || chosen.contains(own));
    let options: Vec<_> = offered.map(|(own, name)| (name.clone(), chosen.contains(&own), own)).collect();
    let area = egui::ScrollArea::vertical().max_height(ui.content_rect().height() * 0.4);
    let switched = widgets::scrolled(ui, "species", area, |area, ui| {
        area.show(ui, |ui| crate::parts::options(ui, "", "Take it in, or leave it out", options))
    });
    if let Some(own) = switched.filter(|own| !chosen.remove(own)) {
        chosen.insert(own);
    }
}

/// Opens the dialog on the file that was asked for, and starts the balance that was wished for.
pub fn tend(ctx: &egui::Context, dialog: &mut Option<DietsDialog>, context: &mut TabContext) {
    if let Some(file) = context.services.take_opened(PURPOSE) {
        *dialog = context.services.report(Source::read(&*file)).map(DietsDialog::new);
    }
    if dialog.take_if(|_| context.session.is_in_a_lesson()).is_some() {
        context.services.report::<()>(Err("A lesson has its own web. Leave the lesson to open that table."));
    }
    dialog.take_if(|own| !own.show(ctx, context));
    if !context.session.is_busy() && std::mem::take(&mut context.viewer.wants_balance) {
        balancing::begin(ctx, context);
    }
}
