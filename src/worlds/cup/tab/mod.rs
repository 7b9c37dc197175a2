//! The Cup tab.

mod about;
mod bracket;
mod forecast;
mod line_ups;
mod parts;
mod results;
mod set_up;
mod showing;
mod stage;
mod table;
mod teams;
#[cfg(test)]
mod tests;
mod watch;

use crate::scene::{About, AnySession, Tab, exports};
use cup::{Command, Cup};
use egui::Ui;
use forecast::Forecast;
use results::ResultsPage;
use showing::{Phase, Showing};
use stage::timing;
use teams::TeamsPage;
use ui::services::{Export, Services};
use ui::session::{BarPlace, Opening, Pace, Session};
use ui::widgets::icon;
use ui::{theme, widgets};
use watch::practice::PracticePage;
use watch::{MatchPage, live};

/// What fills the middle of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CupPage {
    Teams,
    LineUps,
    Match,
    Bracket,
    Results,
    Practice,
}

/// What fills the side panel. The first is the set-up until the cup starts, then the commentary.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CupSidePage {
    Now,
    Odds,
    Settings,
    History,
}

pub struct CupTab {
    session: Session<Cup>,
    page: CupPage,
    side_page: CupSidePage,
    /// The world and phase that the page was last turned for.
    turned_for: Option<(u64, Phase)>,
    teams: TeamsPage,
    watching: MatchPage,
    practice: Option<PracticePage>,
    results: ResultsPage,
    forecast: Forecast,
}

impl CupTab {
    pub fn new(opening: Opening<Cup>) -> Self {
        let pace = Pace {
            rates: &[0.5, 1.0, 1.5, 2.0, 4.0, 8.0, 20.0, 100.0, f64::INFINITY],
            default_rate: 1.0,
            unit: ("×", "Times the usual pace"),
            dwell: |cup: &Cup| cup.log().last().map_or(1.0, |moment| timing::seconds(&moment.event).into()),
            opening: |cup| (!cup.choices().begun).then_some(Command::Begin),
        };
        Self {
            results: ResultsPage::new(opening.run.world()),
            session: Session::new(opening, pace),
            page: CupPage::Teams,
            side_page: CupSidePage::Now,
            turned_for: None,
            teams: TeamsPage::default(),
            watching: MatchPage::default(),
            practice: None,
            forecast: Forecast::default(),
        }
    }

    /// Turns to the page that the cup's phase calls for, once, so that the user may turn away.
    fn follow(&mut self, showing: &Showing) {
        let now = (self.session.generation(), showing.phase());
        if self.page == CupPage::Practice {
            // Practice lasts until the cup is started again or replaced.
            let is_same_cup = self.turned_for.is_some_and(|(generation, _)| generation == now.0);
            if is_same_cup && !self.session.driver.is_running() {
                return;
            }
            self.turned_for = None;
        }
        if self.turned_for.replace(now) != Some(now) {
            self.teams = TeamsPage::default();
            self.page = match now.1 {
                Phase::SetUp => CupPage::Teams,
                Phase::Play | Phase::Penalty => CupPage::Match,
                Phase::Over => CupPage::Results,
            };
        }
        if now.1 == Phase::Over && self.session.driver.is_running() {
            self.session.stop();
        }
    }

    fn page_bar(&mut self, ui: &mut Ui, showing: &Showing) {
        let (started, over) = (showing.cup.has_started(), showing.cup.is_over());
        let pages = [
            (CupPage::Teams, true, icon::USERS_THREE, "Teams", "Every team's ratings, totals and rankings"),
            (
                CupPage::LineUps,
                started,
                icon::T_SHIRT,
                "Line-ups",
                "The players and conditions of the present match",
            ),
            (CupPage::Match, started, icon::SOCCER_BALL, "Match", "The pitch, once the cup has begun"),
            (CupPage::Bracket, true, icon::TREE_STRUCTURE, "Bracket", "The draw, and the scores so far"),
            (CupPage::Results, over, icon::TROPHY, "Results", "The summary, once the final is over"),
        ];
        ui.horizontal(|ui| {
            for (page, enabled, icon, name, tip) in pages {
                if widgets::when(ui, enabled, |ui| widgets::toggle(ui, self.page == page, icon, name, tip))
                    .clicked()
                {
                    self.page = page;
                }
            }
            widgets::from_right(ui, |ui| {
                let tip = "A shoot-out that does not count. The cup waits for you";
                if widgets::toggle(ui, self.page == CupPage::Practice, icon::TARGET, "Practice", tip)
                    .clicked()
                {
                    self.session.stop();
                    (self.page, self.practice) = (CupPage::Practice, None);
                }
            });
        });
    }

    fn side_panel(&mut self, ui: &mut Ui, showing: &Showing, services: &mut Services) {
        let now = match showing.cup.has_started() {
            true => (CupSidePage::Now, icon::MICROPHONE, "Live", "Statistics and commentary"),
            false => (CupSidePage::Now, icon::LIST_CHECKS, "Set-up", "The weighted factor and your team"),
        };
        let pages = [
            now,
            (
                CupSidePage::Odds,
                icon::CHART_BAR_HORIZONTAL,
                "Odds",
                "Each team's chance of the title from here",
            ),
            (CupSidePage::Settings, icon::SLIDERS_HORIZONTAL, "Settings", "Presets, the ground and the seed"),
            (
                CupSidePage::History,
                icon::CLOCK_COUNTER_CLOCKWISE,
                "History",
                "Your choices, and the other futures",
            ),
        ];
        widgets::pages(ui, &mut self.side_page, &pages);
        match self.side_page {
            CupSidePage::Now if showing.cup.has_started() => {
                widgets::scrolling(ui, "live", |ui| live::ui(ui, showing))
            }
            CupSidePage::Now => widgets::scrolling(ui, "set-up", |ui| {
                set_up::ui(ui, &mut self.session, services);
                self.forecast.ui(ui, &*services.host, showing);
            }),
            CupSidePage::Odds => {
                widgets::scrolling(ui, "odds", |ui| self.forecast.ui(ui, &*services.host, showing))
            }
            CupSidePage::Settings => self.session.settings_page(ui, services),
            CupSidePage::History => widgets::scrolling(ui, "history", |ui| self.session.history_page(ui)),
        }
    }
}

impl Tab for CupTab {
    fn ui(&mut self, ui: &mut Ui, services: &mut Services) {
        self.session.controls(ui, services, |place, ui, session, _| {
            if place == BarPlace::Beside {
                self.watching.skip_buttons(ui, session);
            }
        });
        self.watching.go_on_skipping(&mut self.session);
        let showing = Showing::of(&self.session);
        widgets::side_panel(ui, "cup", |ui| self.side_panel(ui, &showing, services));

        // The side panel may have started another cup, in which the pages' teams are not.
        let showing = Showing::of(&self.session);
        self.results.keep_up(&showing.cup, services);
        self.follow(&showing);
        let bar = egui::Panel::top("cup pages").frame(theme::panel().fill(theme::colours().backdrop));
        bar.show_separator_line(false).show(ui, |ui| self.page_bar(ui, &showing));
        egui::CentralPanel::default().frame(theme::stage()).show(ui, |ui| match self.page {
            CupPage::Teams => self.teams.ui(ui, &mut self.session, services),
            CupPage::LineUps => line_ups::ui(ui, &showing.cup),
            CupPage::Match => self.watching.ui(ui, &showing, &mut self.session, services),
            CupPage::Bracket => bracket::ui(ui, &showing.cup),
            CupPage::Results => self.results.ui(ui, &mut self.session, services),
            CupPage::Practice => {
                let practice = self
                    .practice
                    .get_or_insert_with(|| PracticePage::new(showing.cup.clone(), services.host.draw_seed()));
                if !practice.ui(ui, &*services.host) {
                    self.turned_for = None;
                }
            }
        });
    }

    fn about(&self) -> &'static About {
        &about::ABOUT
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        Some(&mut self.session)
    }

    fn exports(&self) -> Vec<Export> {
        let run = self.session.run();
        let always = [exports::picture(run), teams::export(run.world()), exports::scenario(run)];
        self.results.export().into_iter().chain(always).collect()
    }

    #[cfg(any(test, feature = "internals"))]
    fn probe(&self) -> serde_json::Value {
        let showing = Showing::of(&self.session);
        serde_json::json!({
            "page": format!("{:?}", self.page),
            "phase": format!("{:?}", showing.phase()),
            "results_file": self.results.path(),
        })
    }
}
