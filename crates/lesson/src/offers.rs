//! Whether what a student did to their world is what the lesson offers.

use crate::Script;
use engine::run::{Logged, Step};
use engine::schedule::{Event, Schedule};
use engine::{Digest, Digester, World};
use std::collections::VecDeque;

/// What a page that hides a world's tools leaves at hand, besides its buttons.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    /// The one page of the side panel that is open.
    panel: Option<&'a str>,
    keys: &'a [String],
}

impl Offer<'_> {
    /// Which of a world's pages is open in the side panel.
    pub fn panel<Page: std::str::FromStr>(&self) -> Option<Page> {
        self.panel?.parse().ok()
    }

    /// Whether the page itself has the setting with this key.
    pub fn shows(&self, key: &str) -> bool {
        self.keys.iter().any(|own| own.eq_ignore_ascii_case(key))
    }
}

/// Whether the window has a way to give a command under an offer. Only a world's own tab knows.
pub type IsOffered<W> = fn(&<W as World>::Command, Offer) -> bool;

/// What two commands share only if they are the same.
pub(crate) fn digest<W: World>(command: &W::Command) -> Digest {
    Digester::default().value(command).finish()
}

/// The step of the first command in `log` that the lesson neither plans nor offers. The `settings` are those that
/// the run began with, and those that it has now.
pub(crate) fn first_unoffered<W: World>(
    log: &[Logged<W::Command>],
    settings: &[W::Settings; 2],
    script: &Script,
    plan: &Schedule,
    is_offered: IsOffered<W>,
) -> Option<Step> {
    let (mut offers, mut buttons) = (Vec::new(), Vec::new());
    for (place, page) in script.pages.iter().enumerate() {
        // A page with no `show` has the whole window.
        let (keys, start) = (page.show.as_deref()?, script.start_of(place));
        offers.push((start, Offer { panel: page.panel.as_deref(), keys }));
        buttons.extend(page.buttons.iter().map(|button| Event::once(start, button.command.clone())));
    }
    // Species come, go and are renamed, so a line is also read as the plan leaves things before its step and after.
    let stands_for = |event: &Event, entry: &Logged<W::Command>| {
        let is_it = |own: &W::Settings| {
            event.read::<W>(own).is_ok_and(|own| digest::<W>(&own) == digest::<W>(&entry.command))
        };
        let steps = [Step(entry.step.0.saturating_sub(1)), entry.step];
        settings.iter().any(is_it)
            || steps.iter().any(|&step| plan.check::<W>(&settings[0], step).is_ok_and(|own| is_it(&own)))
    };
    for given in log.chunk_by(|earlier, later| earlier.step == later.step) {
        let step = given[0].step;
        let mut due: VecDeque<&Event> = plan.due_at(step).collect();
        // A page's own settings and buttons wait until the world has come to where the page begins.
        let by_now =
            |&(start, offer): &(Step, _)| if step < start { Offer { keys: &[], ..offer } } else { offer };
        for entry in given {
            if entry.edits_start {
                return Some(step);
            } else if let Some(event) = due.iter().position(|event| stands_for(event, entry)) {
                due.remove(event);
            } else if !offers.iter().map(by_now).any(|offer| is_offered(&entry.command, offer)) {
                // Each button can be pressed once.
                let pressed =
                    buttons.iter().position(|button| step >= button.at && stands_for(button, entry));
                let Some(button) = pressed else { return Some(step) };
                buttons.remove(button);
            }
        }
    }
    None
}
