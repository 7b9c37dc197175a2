//! Title odds from the present moment, worked out in the background.

use super::parts::{self, left_of, right_of};
use super::showing::Showing;
use super::stage::figure;
use cup::odds::Odds;
use cup::{Cup, TeamId};
use egui::{Rect, Ui, vec2};
use engine::World;
use engine::words::grouped;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;
use ui::host::{Host, Job, RemoteJob, RemoteTask};
use ui::{theme, widgets};
use worlds::cup::picture::Kit;

/// A forecast plays about this many matches, but never fewer cups than the second figure.
const MATCHES: u64 = 8000;
const FEWEST_CUPS: u64 = 400;

/// Odds, with the cup that they are for.
type CupOdds = (Arc<Cup>, Odds);

/// The latest odds, and the work on newer ones.
#[derive(Default)]
pub struct Forecast {
    latest: Option<CupOdds>,
    under_way: Option<(Arc<Cup>, Work)>,
    /// A cup whose odds stopped on this fault. Trying again would meet the same.
    failed: Option<(Arc<Cup>, String)>,
}

/// Where the cups are being played.
enum Work {
    Here(Job<Odds>),
    RemoteJob(RemoteJob<Forecast>),
}

impl Work {
    /// The odds or the fault, once the work has ended.
    fn take_outcome(&mut self) -> Option<Result<Odds, String>> {
        match self {
            Self::Here(job) => job.take_outcome(),
            Self::RemoteJob(remote) => {
                let mut odds = None;
                match remote.collect(|sent| odds = Some(sent)) {
                    Poll::Ready(Err(fault)) => Some(Err(fault)),
                    _ => odds.map(Ok),
                }
            }
        }
    }
}

impl RemoteTask for Forecast {
    type Brief = <Cup as World>::State;
    type Part = ();
    type Report = Odds;

    fn carry_out(state: Self::Brief, (): (), report: &mut dyn FnMut(Odds)) -> Result<(), String> {
        report(odds_of(&Cup::from_state(state).map_err(|refusal| refusal.sentence)?));
        Ok(())
    }
}

fn odds_of(cup: &Cup) -> Odds {
    Odds::from_here(cup, 0..(MATCHES / cup.teams().len() as u64).max(FEWEST_CUPS))
}

impl Forecast {
    pub fn ui(&mut self, ui: &mut Ui, host: &dyn Host, showing: &Showing) {
        self.keep_up(host, showing);
        if self.under_way.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        }
        widgets::section(ui, "Title odds");
        if let Some((_, fault)) = &self.failed {
            return widgets::note(ui, format!("They stopped on a fault ({fault})."));
        }
        let Some((cup, odds)) = &self.latest else { return widgets::note(ui, "Working them out…") };
        let is_out = |team: TeamId| cup.bracket().is_out(team);
        let mut teams = odds.favourites();
        teams.sort_by_key(|&team| is_out(team));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            teams.into_iter().for_each(|team| row(ui, cup, odds, team, is_out(team)));
        });
        if cup.is_over() {
            return;
        }
        let cups = grouped(odds.cups);
        widgets::note(
            ui,
            format!("From {cups} cups played on from here, each with its own guess at the hidden weights."),
        );
    }

    fn keep_up(&mut self, host: &dyn Host, showing: &Showing) {
        if let Some((cup, work)) = &mut self.under_way {
            match work.take_outcome() {
                Some(Ok(odds)) => (self.latest, self.under_way) = (Some((Arc::clone(cup), odds)), None),
                Some(Err(fault)) => {
                    *self = Self { failed: Some((Arc::clone(cup), fault)), ..Self::default() };
                }
                None => {}
            }
        }
        self.failed.take_if(|(cup, _)| !Arc::ptr_eq(cup, &showing.cup));
        let is_current = self.latest.as_ref().is_some_and(|(cup, _)| Arc::ptr_eq(cup, &showing.cup));
        let would_spoil = showing.seen().len() < showing.moments().len();
        if !is_current && !would_spoil && self.under_way.is_none() && self.failed.is_none() {
            let cup = Arc::clone(&showing.cup);
            let remote = RemoteJob::send(host, |_| (cup.to_state(), vec![()]));
            let work =
                remote.map_or_else(|| Work::Here(Job::once(host, move || odds_of(&cup))), Work::RemoteJob);
            self.under_way = Some((Arc::clone(&showing.cup), work));
        }
    }
}

fn row(ui: &mut Ui, cup: &Cup, odds: &Odds, team: TeamId, is_out: bool) {
    let (rect, name, share) = (parts::strip(ui, 24.0), &cup.team(team).name, odds.title(team));
    let chance = match 100.0 * share {
        _ if is_out => "out".to_owned(),
        _ if cup.is_over() => "won".to_owned(),
        ..0.5 => "<1%".to_owned(),
        99.5.. => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    };
    let (painter, colour) =
        (ui.painter(), if is_out { theme::colours().muted } else { theme::colours().text });
    painter.rect_filled(rect, 5, theme::colours().backdrop);
    painter.rect_filled(
        Rect::from_min_size(rect.min, vec2(rect.width() * share as f32, rect.height())),
        5,
        theme::colours().accent_dim,
    );
    figure::shirt(painter, rect.left_center() + vec2(14.0, 0.0), 16.0, Kit::of(cup, team));
    parts::text(painter, left_of(rect, 28.0), name, theme::regular(13.0), colour, rect.width() - 80.0);
    parts::text(painter, right_of(rect, 8.0), &chance, theme::bold(13.0), colour, 50.0);
    let response = parts::describe(ui, rect, &format!("{name} {chance}"));
    if !is_out && !cup.is_over() {
        let [low, high] = odds.interval(team).map(|end| 100.0 * end);
        response.on_hover_text(format!("95% interval: {low:.1}% to {high:.1}%"));
    }
}
