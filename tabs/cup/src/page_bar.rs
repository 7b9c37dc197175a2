//! The row of the cup's pages, and under it the call to a waiting penalty.

use super::showing::Showing;
use super::stage::Cast;
use super::{strip, watch};
use egui::Ui;
use ui::widgets::{self, icon};
use ui::{keys, theme};

/// What fills the middle of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CupPage {
    Teams,
    LineUps,
    Match,
    Bracket,
    Results,
    Practice,
    /// The practice between the set-up and the first match.
    WarmUp,
}

/// With less width than this, only the page on show has its name.
const WIDTH_FOR_NAMES: f32 = 570.0;

/// Returns the page that the user asks for.
pub fn ui(ui: &mut Ui, shown: CupPage, showing: &Showing) -> Option<CupPage> {
    let margin = egui::Margin::symmetric(12, if ui.available_height() < 360.0 { 3 } else { 8 });
    let frame = theme::stage().inner_margin(margin);
    let bar = egui::Panel::top("cup pages").frame(frame).show_separator_line(false);
    let turned = bar.show(ui, |ui| ui.horizontal(|ui| pages(ui, shown, showing)).inner).inner;
    let called = shown != CupPage::Match && call_to_penalty(ui, showing);
    turned.or(called.then_some(CupPage::Match))
}

fn pages(ui: &mut Ui, shown: CupPage, showing: &Showing) -> Option<CupPage> {
    let (started, over) = (showing.cup.has_started(), showing.cup.is_over());
    let (has_room, mut asked) = (ui.available_width() >= WIDTH_FOR_NAMES, None);
    let shown = if shown == CupPage::WarmUp { CupPage::Practice } else { shown };
    let mut button = |ui: &mut Ui, page, enabled, icon, name, tip| {
        let add = if has_room || page == shown { widgets::toggle } else { widgets::icon_toggle };
        if widgets::when(ui, enabled, |ui| add(ui, page == shown, icon, name, tip)).clicked() && page != shown
        {
            asked = Some(page);
        }
    };
    button(ui, CupPage::Teams, true, icon::USERS_THREE, "Teams", "Every team's ratings, totals and rankings");
    button(
        ui,
        CupPage::LineUps,
        started,
        icon::T_SHIRT,
        "Line-ups",
        "The players and conditions of the present match",
    );
    button(ui, CupPage::Match, started, icon::SOCCER_BALL, "Match", "The pitch, once the cup has begun");
    button(ui, CupPage::Bracket, true, icon::TREE_STRUCTURE, "Bracket", "The draw, and the scores so far");
    button(
        ui,
        CupPage::Results,
        over,
        icon::TROPHY,
        "Results",
        "The ending and the tables, once the final is over",
    );
    let tip = "A shoot-out that does not count. The cup waits for you";
    widgets::from_right(ui, |ui| button(ui, CupPage::Practice, true, icon::TARGET, "Practice", tip));
    asked
}

/// Announces a waiting penalty, and tells whether the user goes to it.
fn call_to_penalty(ui: &mut Ui, showing: &Showing) -> bool {
    let Some(((duel, side), game)) = showing.waiting_penalty().zip(showing.cup.bracket().game()) else {
        // The page keeps its identity, and so its focus, when the call appears.
        ui.skip_ahead_auto_ids(1);
        return false;
    };
    let words = format!(
        "A penalty is waiting for you. {}",
        watch::prompt(&Cast::new(&showing.cup, game), duel, side)
    );
    let mut goes = keys::typed(ui.ctx(), 'p');
    let panel =
        egui::Panel::top("cup penalty").frame(theme::stage()).exact_size(42.0).show_separator_line(false);
    panel.show(ui, |ui| {
        let band = ui.max_rect().shrink2(egui::vec2(12.0, 0.0)).with_max_y(ui.max_rect().top() + 38.0);
        let outline = (1.5, theme::colours().accent);
        ui.painter().rect(band, 8, theme::colours().accent_dim, outline, egui::StrokeKind::Inside);
        strip::show(ui, band, &words, |ui| {
            let tip = "The match waits until you have chosen (P)";
            goes |= widgets::primary_button(ui, icon::SOCCER_BALL, "Go to the penalty", tip).clicked();
        });
    });
    goes
}
