//! The Cup tab.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod about;
mod bracket;
mod forecast;
mod line_ups;
mod own_team;
mod page_bar;
mod parts;
mod results;
mod set_up;
mod showing;
mod stage;
mod strip;
mod table;
mod teams;
mod watch;

use cup::Cup;
use egui::Ui;
use forecast::Forecast;
use page_bar::CupPage;
use results::ResultsPage;
use showing::{Phase, Showing};
use stage::timing;
use tab::{About, AnySession, Tab, TabLabel, WorldTab, exports};
use teams::TeamsPage;
use ui::services::{Export, Services};
use ui::session::{Asked, BarPlace, Opening, Pace, Session};
use ui::theme;
use ui::widgets::{self, icon};
use watch::practice::PracticePage;
use watch::{MatchPage, live};
use worlds::Scene;

/// What fills the side panel. The first is the set-up until the cup starts, then the commentary.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CupSidePage {
    Now,
    Odds,
    Settings,
    History,
}

/// The cup's run, and each page's own state.
pub struct CupTab {
    session: Session<Cup>,
    page: CupPage,
    side_page: CupSidePage,
    /// A narrow window shows the side panel only when it is asked for.
    wants_side_panel: bool,
    /// The world and phase that the page was last turned for.
    turned_for: Option<(u64, Phase)>,
    teams: TeamsPage,
    watching: MatchPage,
    /// The shoot-out on show, if that is the page.
    practice: Option<PracticePage>,
    /// The cup was running when practice began.
    resumes: bool,
    results: ResultsPage,
    forecast: Forecast,
}

impl CupTab {
    /// Turns to the page that the cup's phase calls for, once, so that the user may turn away.
    /// A penalty turns no page: it is announced.
    fn follow(&mut self, showing: &Showing) {
        let phase = if showing.phase() == Phase::Penalty { Phase::Play } else { showing.phase() };
        let now = (self.session.generation(), phase);
        let left_practice = self.practice.is_some() && self.session.driver.is_running();
        if self.turned_for.replace(now) != Some(now) || left_practice {
            self.teams.close_editor();
            (self.page, self.practice, self.resumes) = (home_page(phase), None, false);
        }
        if phase == Phase::Over && self.session.driver.is_running() {
            self.session.stop();
        }
    }

    /// Turns to a page for the user. A team that is being edited goes into the cup first, and the cup
    /// waits during practice.
    fn turn_to(&mut self, page: CupPage, services: &Services) {
        if !self.teams.keep_edit(&mut self.session) {
            return;
        }
        self.page = page;
        self.practice = None;
        if matches!(page, CupPage::Practice | CupPage::WarmUp) {
            self.resumes = self.session.driver.is_running();
            self.session.stop();
            self.practice = Some(PracticePage::new(&Showing::of(&self.session), &*services.host));
        } else if std::mem::take(&mut self.resumes) {
            self.session.start();
        }
    }

    /// Carries out a Start or a Step from the set-up. Start takes a player through the warm-up.
    fn leave_set_up(&mut self, asked: Asked, services: &mut Services) {
        if !self.teams.keep_edit(&mut self.session) {
            services.report::<()>(Err(
                "The team that you are editing has a name that will not do. Mend it, or press Cancel.",
            ));
        } else if asked == Asked::Start
            && self.practice.is_none()
            && own_team::of(self.session.run()).is_some()
        {
            self.turn_to(CupPage::WarmUp, services);
        } else {
            services.report(self.session.carry_out(asked));
        }
    }

    fn page(&mut self, ui: &mut Ui, showing: &Showing, services: &mut Services) {
        if let Some(practice) = &mut self.practice {
            match (practice.ui(ui, &*services.host, self.page == CupPage::WarmUp), self.page) {
                (true, _) => {}
                (false, CupPage::WarmUp) => self.session.start(),
                (false, _) => self.turn_to(home_page(showing.phase()), services),
            }
            return;
        }
        let (above, way_in) = strip::split(ui);
        let room = if showing.phase() == Phase::SetUp { above } else { above.union(way_in) };
        let page = &mut ui.new_child(egui::UiBuilder::new().id_salt("page").max_rect(room));
        match self.page {
            CupPage::Teams => self.teams.ui(page, &mut self.session, services),
            CupPage::LineUps => line_ups::ui(page, &showing.cup),
            CupPage::Match => self.watching.ui(page, showing, &mut self.session, services),
            CupPage::Bracket => bracket::ui(page, showing),
            CupPage::Results => self.results.ui(page, &mut self.session, services),
            CupPage::Practice | CupPage::WarmUp => {}
        }
        if showing.phase() == Phase::SetUp {
            set_up::way_in(ui, way_in, &Showing::of(&self.session), &mut self.session, services);
        }
    }

    fn side_panel(&mut self, ui: &mut Ui, showing: &Showing, services: &mut Services) {
        let now = match showing.cup.has_started() {
            true => (CupSidePage::Now, icon::MICROPHONE, "Live", "Statistics and commentary"),
            false => (CupSidePage::Now, icon::LIST_CHECKS, "Set-up", "Your team and the weighted factor"),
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
            CupSidePage::Now | CupSidePage::Odds
                if self.page == CupPage::Results && self.results.is_keeping_the_secret() =>
            {
                widgets::note(ui, "The final is over. The champion is about to be named.");
            }
            CupSidePage::Now if showing.cup.has_started() => {
                widgets::scrolling(ui, "live", |ui| live::ui(ui, showing))
            }
            CupSidePage::Now => widgets::scrolling(ui, "set-up", |ui| {
                set_up::ui(ui, showing, &mut self.session, services);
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

/// The page on which a phase of the cup takes place.
fn home_page(phase: Phase) -> CupPage {
    match phase {
        Phase::SetUp => CupPage::Teams,
        Phase::Play | Phase::Penalty => CupPage::Match,
        Phase::Over => CupPage::Results,
    }
}

impl WorldTab for CupTab {
    type World = Cup;
    const LABEL: TabLabel =
        TabLabel { icon: icon::SOCCER_BALL, name: Cup::TITLE, tip: "A four-a-side football cup", key: '3' };

    fn new(opening: Opening<Cup>) -> Self {
        let pace = Pace {
            rates: &[0.5, 1.0, 1.5, 2.0, 4.0, 8.0, 20.0, 100.0, f64::INFINITY],
            default_rate: 1.0,
            unit: ("×", "Times the usual pace"),
            dwell: |cup: &Cup| cup.log().last().map_or(1.0, |moment| timing::seconds(&moment.event).into()),
            opening: set_up::opening,
        };
        let (results, mut session) = (ResultsPage::new(opening.run.world()), Session::new(opening, pace));
        session.adjust_settings = |_, settings| settings.counted();
        Self {
            results,
            session,
            page: CupPage::Teams,
            side_page: CupSidePage::Now,
            wants_side_panel: false,
            turned_for: None,
            teams: TeamsPage::default(),
            watching: MatchPage::default(),
            practice: None,
            resumes: false,
            forecast: Forecast::default(),
        }
    }
}

impl Tab for CupTab {
    fn ui(&mut self, ui: &mut Ui, services: &mut Services) {
        self.session.controls(ui, services, |place, ui, session, _| {
            if place == BarPlace::Beside {
                self.watching.skipper.buttons(ui, session);
                if widgets::is_cramped(ui) {
                    let tip = "The set-up, the commentary, the odds and the settings";
                    self.wants_side_panel ^=
                        widgets::toggle(ui, self.wants_side_panel, icon::LIST, "More", tip).clicked();
                }
            }
        });
        self.watching.skipper.go_on(&mut self.session);
        let showing = Showing::of(&self.session);
        if self.wants_side_panel || !widgets::is_cramped(ui) {
            ui::sheet::side_panel(ui, "cup", |ui| self.side_panel(ui, &showing, services));
        } else {
            ui.skip_ahead_auto_ids(1);
        }

        // The side panel may have started another cup, in which the pages' teams are not.
        let showing = Showing::of(&self.session);
        self.results.keep_up(&showing.cup, services);
        self.follow(&showing);
        if let Some(page) = page_bar::ui(ui, self.page, &showing) {
            self.turn_to(page, services);
        }
        egui::CentralPanel::default().frame(theme::stage()).show(ui, |ui| self.page(ui, &showing, services));
        if let Some(asked) = self.session.take_asked() {
            self.leave_set_up(asked, services);
            ui.request_repaint();
        }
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

    fn probe(&self) -> serde_json::Value {
        let showing = Showing::of(&self.session);
        serde_json::json!({
            "page": format!("{:?}", self.page),
            "phase": format!("{:?}", showing.phase()),
            "own_team": showing.own_team.map(|id| &showing.cup.team(id).name),
            "ending": self.results.act().map(|act| format!("{act:?}")),
            "results_file": self.results.path(),
        })
    }
}
