//! The Rules page: states as diagrams, rules as sentences, and the seasons and grounds that they go by.

mod activity;
mod card;
mod choices;
mod chooser;
mod sentence;
mod states;
mod surroundings;
mod templates;

pub use sentence::sentence_of;

use crate::parts::{choose_species, heading};
use crate::viewer::{Paint, TabContext};
use activity::Activity;
use card::Cards;
use egui::Ui;
use engine::World;
use foodweb::{MOST_RULES, Species};
use templates::{Template, Then};
use ui::widgets::{self, icon};

/// The page's own state.
#[derive(Default)]
pub struct Rules {
    activity: Activity,
    cards: Cards,
    states: states::States,
    surroundings: surroundings::Surroundings,
}

impl Rules {
    /// It needs a scrolling parent. Commands take hold at once, so each part reads the web afresh.
    pub fn ui(&mut self, ui: &mut Ui, context: &mut TabContext) {
        let web = context.session.world().settings();
        if context.viewer.is_adding_a_rule || web.is_plain() {
            return self.offer_templates(ui, context);
        }
        let has_room = web.rules.len() < MOST_RULES;
        let tip = if has_room {
            "From a template, or from nothing".to_owned()
        } else {
            format!("A web has at most {MOST_RULES} rules")
        };
        if widgets::when(ui, has_room, |ui| widgets::button(ui, icon::PLUS, "Add a rule", &tip)).clicked() {
            context.viewer.is_adding_a_rule = true;
            ui.request_repaint();
        }
        self.activity.keep_up(ui, context);
        self.states.ui(ui, &mut self.cards, context);
        self.cards.ui(ui, &self.activity, context);
        self.surroundings.ui(ui, context);
    }

    fn offer_templates(&mut self, ui: &mut Ui, context: &mut TabContext) {
        ui.horizontal(|ui| {
            heading(ui, "Add a rule for");
            let can_go_back = !context.session.world().settings().is_plain();
            if can_go_back
                && widgets::from_right(ui, |ui| widgets::button(ui, "", "Cancel", "Back to the rules"))
                    .clicked()
            {
                context.viewer.is_adding_a_rule = false;
                ui.request_repaint();
            }
        });
        let chosen = choose_species(ui, "A rule for", [|_| true, |own: &Species| !own.is_plant()], context);
        let web = context.session.run().snapshot();
        for (place, template) in Template::ALL.iter().enumerate() {
            if let Some((_, title)) = templates::SECTIONS.iter().find(|(first, _)| *first == place) {
                widgets::section(ui, title);
            }
            let subject = template.subject(web.settings(), chosen);
            let about = subject.map_or_else(|lack| lack.to_owned(), |id| template.about(web.settings(), id));
            if widgets::when(ui, subject.is_ok(), |ui| offer(ui, template, &about)).clicked() {
                let (script, then) = match subject.ok().map(|id| template.script(web.settings(), id)) {
                    Some(Ok((script, then))) => (Ok(script), then),
                    Some(Err(refusal)) => (Err(refusal), Then::Rest),
                    None => continue,
                };
                if context.carry_out(ui, script) {
                    self.go_on(then, context);
                }
            }
        }
    }

    fn go_on(&mut self, then: Then, context: &mut TabContext) {
        context.viewer.is_adding_a_rule = false;
        match then {
            Then::Rest => {}
            Then::SlowDown => context.session.set_rate(crate::STEPS_A_SECOND),
            Then::Edit(rule) => self.cards.open(&rule, sentence::Slot::Add),
            Then::PaintGround => {
                let web = context.session.world();
                context.viewer.brush.radius =
                    context.viewer.brush.radius.max(web.width().min(web.height()) / 12);
                context.viewer.paint =
                    context.session.world().settings().grounds.len().checked_sub(1).map(Paint::OwnGround)
            }
        }
    }
}

/// A wide button with an icon, a name, and a line that says what it would do.
fn offer(ui: &mut Ui, template: &Template, about: &str) -> egui::Response {
    let (rect, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 42.0), egui::Sense::click());
    let (colours, painter) = (ui::theme::colours(), ui.painter());
    crate::art::tile(ui, &response, false);
    painter.text(
        rect.left_center() + egui::vec2(21.0, 0.0),
        egui::Align2::CENTER_CENTER,
        template.icon,
        ui::theme::regular(20.0),
        colours.accent,
    );
    for (text, font, colour, top) in [
        (template.name, ui::theme::bold(13.0), colours.text, 3.0),
        (about, ui::theme::regular(12.0), colours.muted, 21.0),
    ] {
        let words = widgets::one_line(painter, text.to_owned(), font, colour, rect.width() - 46.0);
        painter.galley(rect.min + egui::vec2(40.0, top), words, colour);
    }
    widgets::named(response, template.name, about)
}
