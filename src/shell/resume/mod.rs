//! Resume: all that the keeper has, to go on with, and the offer of the latest work when a window opens.

mod card;
mod claim;
mod list;
mod row;

use super::Shell;
use super::kept::Kind;
use card::Cards;
use claim::Claim;
use egui::{RichText, Ui};
use lesson::Student;
use list::Group;
use std::collections::BTreeSet;
use std::task::Poll;
use std::time::Duration;
use ui::host::Moment;
use ui::keeper::{Entry, Holder, Importance};
use ui::theme;
use ui::widgets::{self, icon};

/// The offer is taken down after this long, if nobody has begun any work by then.
const OFFER_LASTS: Duration = Duration::from_secs(60);

/// What is open of Resume, and what has been found out about its entries.
pub struct Resume {
    is_open: bool,
    claim: Option<Claim>,
    cards: Cards,
    /// When the window opened, for as long as its offer stands.
    offered_at: Option<Moment>,
}

impl Resume {
    pub fn new(now: Moment) -> Self {
        Self { is_open: false, claim: None, cards: Cards::default(), offered_at: Some(now) }
    }

    pub fn is_busy(&self) -> bool {
        self.cards.is_busy()
    }

    /// Asks whether this work is the user's, who may have `typed` the name that it is under.
    pub fn ask_whose(&mut self, entry: Entry, typed: Option<Student>) {
        self.claim = Some(Claim { entry, typed, brings_the_rest: false, is_removing: false });
        self.offered_at = None;
    }
}

impl Shell {
    /// The button in the top bar, once anything is kept. It stands out if that is the user's own work, and warns
    /// for as long as work cannot be kept.
    pub(super) fn resume_button(&mut self, ui: &mut Ui) {
        let (colours, is_failing) = (theme::colours(), self.services.keeper.trouble().is_some());
        let (mark, colour) = match self.resumable().iter().map(|(entry, _)| entry.name.importance).max() {
            _ if is_failing => (icon::WARNING, colours.danger),
            None => return,
            Some(Importance::Watched) => (icon::CLOCK_COUNTER_CLOCKWISE, colours.text),
            Some(_) => (icon::CLOCK_COUNTER_CLOCKWISE, colours.mark),
        };
        let tip = match is_failing {
            true => "Your work is not being kept. To be safe, use Save",
            false => "Go on with work that was replaced, or was open last time",
        };
        let words = if theme::is_a_phone() { "" } else { "Resume" };
        let button = egui::Button::new(RichText::new(widgets::caption(mark, words)).color(colour));
        let button = ui.add(button.min_size(egui::Vec2::splat(theme::control_height())));
        if widgets::named(button, "Resume", tip).clicked() {
            self.services.keeper.look_again();
            (self.resume.is_open, self.resume.offered_at) = (true, None);
        }
    }

    /// Call it each frame.
    pub(super) fn tend_resume(&mut self, ctx: &egui::Context) {
        if ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.services.keeper.look_again();
        }
        self.offer_the_latest(ctx);
        if let Some(entry) = self.resume.is_open.then(|| self.resume_page(ctx)).flatten() {
            self.choose(entry, false);
            ctx.request_repaint();
        }
        self.claim_dialog(ctx);
        self.resume.cards.collect(ctx);
        // Work changes while nobody looks, in this window or in another.
        if !self.resume.is_open && self.resume.claim.is_none() {
            self.resume.cards = Cards::default();
        }
    }

    fn offer_the_latest(&mut self, ctx: &egui::Context) {
        let Some(opened_at) = self.resume.offered_at else { return };
        let waited = self.services.host.now() - opened_at;
        if waited > OFFER_LASTS || self.services.keeper.has_own_work() {
            return self.resume.offered_at = None;
        }
        // Whoever has come for a lesson has no business with anything else.
        let wants_a_lesson = self.lessons.is_being_followed();
        let is_offered = |Entry { name, age, .. }: &Entry| {
            *age > waited
                && (name.holder.is_student() || (name.importance > Importance::Watched && !wants_a_lesson))
        };
        let Some((entry, kind)) = self.resumable().into_iter().find(|(entry, _)| is_offered(entry)) else {
            return;
        };
        let age = row::rounded_down(entry.age);
        let sentence = match entry.name.holder {
            Holder::Anyone => format!("Your {} from {age} ago is kept.", kind.noun(self.scenes)),
            Holder::Student(_) => format!("A student's lesson from {age} ago is kept."),
            Holder::Teacher => format!("A teacher's work from {age} ago is kept."),
        };
        match self.services.show_offer(sentence, "Go on with it") {
            Poll::Pending => return ctx.request_repaint_after(OFFER_LASTS - waited),
            Poll::Ready(true) => self.choose(entry, true),
            Poll::Ready(false) => {}
        }
        self.resume.offered_at = None;
        ctx.request_repaint();
    }

    /// Opens work, or first asks whose it is if it may have somebody else's answers.
    fn choose(&mut self, entry: Entry, brings_the_rest: bool) {
        match self.group_of(&entry) {
            Group::Students | Group::Teachers => {
                self.resume.claim = Some(Claim { entry, typed: None, brings_the_rest, is_removing: false });
            }
            Group::Own | Group::Watched => {
                let is_claimed = entry.name.holder.is_student();
                self.go_on_with(entry, is_claimed, brings_the_rest);
            }
        }
    }

    /// The rest is the latest work of each other tab: that of the same student, or else from the same window.
    fn go_on_with(&mut self, entry: Entry, is_claimed: bool, brings_the_rest: bool) {
        let Some(kind) = Kind::of(self.scenes, &entry) else { return };
        let (holder, mut owners) = (entry.name.holder, BTreeSet::from([entry.name.owner.clone()]));
        let mut all = self.services.keeper.entries();
        all.retain(|Entry { name, .. }| {
            let belongs =
                name.holder == holder && (holder.is_student() || name.is_from_the_window_of(&entry.name));
            brings_the_rest
                && belongs
                && name.importance > Importance::Watched
                && owners.insert(name.owner.clone())
        });
        all.reverse();
        let chosen = entry.name.clone();
        all.push(entry);
        // A lesson's world comes first, since it clears other people's work away.
        all.sort_by_key(|own| !matches!(Kind::of(self.scenes, own), Some(Kind::World(_))));
        self.resume.is_open = false;
        for own in all {
            let is_claimed = is_claimed && (own.name == chosen || holder != Holder::Anyone);
            self.resume_later(own, is_claimed, kind.place());
        }
    }
}
