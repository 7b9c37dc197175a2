//! The rules as cards: each with its switch, what it is doing, and its sentence.

use super::activity::Activity;
use super::chooser::Chooser;
use super::sentence::{self, Slot, Word};
use crate::viewer::TabContext;
use egui::{CursorIcon, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use engine::World;
use engine::settings::Value;
use engine::words::capitalised;
use foodweb::{FoodWeb, Rule, WebCommand, WebSettings};
use ui::theme;
use ui::widgets::{self, icon};

const LINE_HEIGHT: f32 = 24.0;
const STATUS_WIDTH: f32 = 112.0;

/// The one menu that is open.
#[derive(Default)]
pub struct Cards(Option<Chooser>);

impl Cards {
    pub fn open(&mut self, rule: &str, slot: Slot) {
        self.0 = Some(Chooser::new(rule, slot));
    }

    pub fn is_open(&self, rule: &str) -> bool {
        self.0.as_ref().is_some_and(|open| open.rule == rule)
    }

    pub fn ui(&mut self, ui: &mut Ui, activity: &Activity, context: &mut TabContext) {
        let (web, colours) = (context.session.run().snapshot(), theme::colours());
        for rule in &web.settings().rules {
            let outline = if self.is_open(&rule.name) { colours.accent } else { colours.line };
            let frame = egui::Frame::new()
                .fill(colours.stripe)
                .stroke((1.0, outline))
                .corner_radius(8)
                .inner_margin(8);
            ui.push_id(&rule.name, |ui| {
                frame.show(ui, |ui| self.card(ui, web.settings(), rule, activity, context))
            });
        }
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        web: &WebSettings,
        rule: &Rule,
        activity: &Activity,
        context: &mut TabContext,
    ) {
        ui.set_width(ui.available_width());
        let (status, hindrance) = activity.of(context.session.run(), rule);
        ui.horizontal(|ui| {
            let (mut is_on, tip) = (rule.on, "Switch the rule on or off");
            let switch = widgets::switch(ui, &mut is_on, "", tip);
            if widgets::named(switch, &format!("Switch {}", rule.name), tip).clicked() {
                context.apply(ui, FoodWeb::tune(&format!("{}.on", rule.name), Value::Flag(is_on)));
            }
            let title = egui::Label::new(RichText::new(capitalised(&rule.name)).font(theme::bold(13.5)))
                .truncate()
                .sense(Sense::click());
            let room = vec2(ui.available_width() - STATUS_WIDTH - 20.0, LINE_HEIGHT);
            let title =
                ui.allocate_ui(room, |ui| ui.add(title)).inner.on_hover_cursor(CursorIcon::PointingHand);
            self.menu(
                &widgets::named(title, &format!("Rename {}", rule.name), "Click to rename it"),
                rule,
                Slot::Name,
            );
            widgets::from_right(ui, |ui| {
                if widgets::quiet_button(
                    ui,
                    false,
                    icon::TRASH,
                    &format!("Remove the rule {}", rule.name),
                    "Take the rule out",
                )
                .clicked()
                {
                    context.apply(ui, WebCommand::Withdraw { thing: rule.name.clone() });
                }
                ui.add(
                    egui::Label::new(
                        RichText::new(status).font(theme::regular(12.0)).color(theme::colours().muted),
                    )
                    .truncate(),
                );
            });
        });
        let more = Word { text: icon::PLUS_CIRCLE.to_owned(), slot: Some(Slot::Add), mark: "" };
        let line = ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(4.0, 0.0), LINE_HEIGHT);
            ui.multiply_opacity(if rule.on { 1.0 } else { 0.55 });
            sentence::words(web, rule).into_iter().chain([more]).for_each(|word| self.word(ui, rule, word));
        });
        line.response
            .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, sentence::sentence_of(web, rule)));
        if let Some(chooser) = self.0.take_if(|open| open.rule == rule.name) {
            ui.separator();
            self.0 = ui.push_id(chooser.slot.clone(), |ui| chooser.ui(ui, web, rule, context)).inner;
        }
        hindrance.into_iter().for_each(|sentence| widgets::note(ui, sentence));
    }

    /// A click opens a menu, or closes it again.
    fn menu(&mut self, control: &egui::Response, rule: &Rule, slot: Slot) {
        if control.clicked() {
            self.0 = (!self.shows(rule, &slot)).then(|| Chooser::new(&rule.name, slot));
            control.ctx.request_repaint();
        }
    }

    fn shows(&self, rule: &Rule, slot: &Slot) -> bool {
        self.0.as_ref().is_some_and(|open| open.rule == rule.name && open.slot == *slot)
    }

    fn word(&mut self, ui: &mut Ui, rule: &Rule, Word { text, slot, mark }: Word) {
        let (colours, font) = (theme::colours(), theme::regular(14.0));
        let colour = if slot.is_some() { colours.accent } else { colours.text };
        let words = widgets::one_line(ui.painter(), text, font.clone(), colour, ui.max_rect().width() - 8.0);
        let mark = ui.painter().layout_no_wrap(mark.to_owned(), font, colours.text);
        let (_, rect) = ui.allocate_space(vec2(words.size().x + mark.size().x, LINE_HEIGHT));
        let (own, corner) = (
            rect.with_max_x(rect.left() + words.size().x),
            rect.left_center() - vec2(0.0, words.size().y / 2.0),
        );
        if let Some(slot) = slot {
            let control = ui
                .interact(own.expand2(vec2(2.0, 0.0)), ui.id().with(&slot), Sense::click())
                .on_hover_cursor(CursorIcon::PointingHand);
            if self.shows(rule, &slot) || control.hovered() || control.has_focus() {
                widgets::highlight(ui, &control, 4, colours.accent_dim);
            }
            if slot != Slot::Add {
                ui.painter().hline(own.x_range(), own.bottom() - 3.5, (1.0, colour));
            }
            let tip =
                if slot == Slot::Add { "Add a condition, a meeting or more" } else { "Click to change it" };
            self.menu(
                &widgets::named(control, &format!("{} of {}", slot.title(), rule.name), tip),
                rule,
                slot,
            );
        }
        ui.painter().galley(corner + vec2(words.size().x, 0.0), mark, colours.text);
        ui.painter().galley(corner, words, colour);
    }
}
