//! A run's plan: typed commands that are given by themselves when their step comes.

mod event;

pub use event::Event;

use crate::moment::Step;
use crate::words::grouped;
use crate::{Refusal, World};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most events in one plan.
pub const MOST_EVENTS: usize = 100_000;

/// Any number of events. Those that are due at one step are given in their order here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Event>", into = "Vec<Event>")]
pub struct Schedule {
    events: Arc<[Event]>,
    /// The places of the events, by their period and then by what it leaves of their steps, so that a step looks
    /// only at those that may be due. One that is not repeated has a period that no run reaches.
    calendar: Arc<BTreeMap<u64, BTreeMap<u64, Vec<usize>>>>,
}

/// An event that its world would not understand.
#[derive(Debug)]
pub struct Misread {
    /// Among the plan's events.
    pub place: usize,
    pub refusal: Refusal,
}

impl From<Vec<Event>> for Schedule {
    fn from(events: Vec<Event>) -> Self {
        Self::new(events)
    }
}

impl From<Schedule> for Vec<Event> {
    fn from(schedule: Schedule) -> Self {
        schedule.events.to_vec()
    }
}

impl Schedule {
    pub fn new(events: Vec<Event>) -> Self {
        let mut calendar = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for (place, event) in events.iter().enumerate() {
            let period = event.every.map_or(u64::MAX, u64::from);
            calendar.entry(period).or_default().entry(event.at.0 % period).or_default().push(place);
        }
        Self { events: events.into(), calendar: calendar.into() }
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub fn due_at(&self, step: Step) -> impl Iterator<Item = &Event> {
        self.places_due_at(step).into_iter().map(|place| &self.events[place])
    }

    pub(crate) fn places_due_at(&self, step: Step) -> Vec<usize> {
        let candidates = self.calendar.iter().filter_map(|(period, phases)| phases.get(&(step.0 % period)));
        let is_due = |place: &usize| self.events[*place].next_from(step) == Some(step);
        let mut due: Vec<usize> = candidates.flatten().copied().filter(is_due).collect();
        due.sort_unstable();
        due
    }

    /// The first step after `step` at which anything is due.
    pub fn next_after(&self, step: Step) -> Option<Step> {
        self.events.iter().filter_map(|event| event.next_from(Step(step.0.saturating_add(1)))).min()
    }

    /// A step after which nothing is due, unless the plan is empty.
    pub(crate) fn last_due(&self) -> Option<Step> {
        let last = |event: &Event| event.every.map_or(event.at, |_| event.until.unwrap_or(Step(u64::MAX)));
        self.events.iter().map(last).max()
    }

    /// The note on the commands that a run which ends at step `last` never comes to, if there are any.
    pub fn note_on_those_after(&self, last: Step) -> Option<String> {
        let mut late = self.events.iter().filter(|event| event.at > last);
        let first = late.next()?;
        Some(match late.count() {
            0 => format!("The run ended at step {last}, before the planned \"{first}\"."),
            more => format!(
                "The run ended at step {last}, before the planned \"{first}\" and {} more.",
                grouped(more as u64)
            ),
        })
    }

    /// Checks that a world that starts with these settings would understand every command, and gives its settings
    /// at step `last`. Whether it can carry a command out is known only when the step comes.
    pub fn check<W: World>(&self, settings: &W::Settings, last: Step) -> Result<W::Settings, Misread> {
        self.check_size().map_err(|refusal| Misread { place: MOST_EVENTS, refusal })?;
        self.read_through::<W>(settings, Step(0)..=last, |_| true)
    }

    /// As [`Schedule::foresee`], unless an event whose place is one that `counts` is misread.
    pub(crate) fn read_through<W: World>(
        &self,
        settings: &W::Settings,
        steps: std::ops::RangeInclusive<Step>,
        counts: impl Fn(usize) -> bool,
    ) -> Result<W::Settings, Misread> {
        let mut first = None;
        let settings = self.foresee::<W>(settings, *steps.start(), *steps.end(), |place, _, command| {
            first = first
                .take()
                .or(command.err().filter(|_| counts(place)).map(|refusal| Misread { place, refusal }));
        });
        first.map_or(Ok(settings), Err)
    }

    pub fn check_size(&self) -> Result<(), Refusal> {
        let [most, own] = [MOST_EVENTS, self.events.len()].map(|events| grouped(events as u64));
        match self.events.len() <= MOST_EVENTS {
            true => Ok(()),
            false => Err(Refusal::new(format!("A plan may have {most} commands, not {own}."))),
        }
    }

    /// Reads each event that is due from step `first` on, under the settings that those before it will have left,
    /// and shows `visit` its place, those settings and its command. Gives the settings at step `last`.
    pub(crate) fn foresee<W: World>(
        &self,
        settings: &W::Settings,
        first: Step,
        last: Step,
        mut visit: impl FnMut(usize, &W::Settings, Result<&W::Command, Refusal>),
    ) -> W::Settings {
        let due = |(place, event): (usize, &Event)| Some((event.next_from(first)?, place));
        let mut order: Vec<_> = self.events.iter().enumerate().filter_map(due).collect();
        order.sort_unstable();
        let (mut settings, mut at_last) = (settings.clone(), None);
        for (step, place) in order {
            if step > last {
                at_last.get_or_insert_with(|| settings.clone());
            }
            let command = self.events[place].read::<W>(&settings);
            visit(place, &settings, command.as_ref().map_err(Refusal::clone));
            if let Some(Ok(edited)) = command.ok().and_then(|command| W::edited(&settings, &command)) {
                settings = edited;
            }
        }
        at_last.unwrap_or(settings)
    }

    /// Those of its events that a world with these settings would understand and that are `wanted`, with the names
    /// that things have there.
    pub(crate) fn fitted<W: World>(&self, settings: &W::Settings, wanted: fn(&W::Command) -> bool) -> Self {
        let mut fitted = vec![None; self.events.len()];
        self.foresee::<W>(settings, Step(0), Step(u64::MAX), |place, settings, command| {
            fitted[place] = command.is_ok_and(wanted).then(|| self.events[place].renamed::<W>(settings));
        });
        Self::new(fitted.into_iter().flatten().collect())
    }
}
