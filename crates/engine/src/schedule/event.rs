//! One planned command, and when it is due.

use crate::moment::Step;
use crate::words::{counted, grouped, printable, quoted};
use crate::{Refusal, World, number, typed};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;

/// The latest step that a command can be planned for.
const LAST_STEP: u32 = 4_000_000_000;

/// One planned command. Its text is `200 cull wolves 50`, or `200 every 50 until 400 cull wolves 50`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Event {
    pub at: Step,
    pub every: Option<NonZeroU64>,
    /// The last step at which it may be repeated.
    pub until: Option<Step>,
    /// As it would be typed at the console.
    pub command: String,
}

impl Event {
    /// From its parts as they were typed.
    pub fn new(at: &str, every: Option<&str>, until: Option<&str>, command: &str) -> Result<Self, Refusal> {
        let at = number::whole("at", at, 0..=LAST_STEP)?;
        let every = every.map(|steps| number::whole("every", steps, 1..=LAST_STEP)).transpose()?;
        let until = until.map(|step| number::whole("until", step, at..=LAST_STEP)).transpose()?;
        if until.is_some() && every.is_none() {
            return Err(Refusal::about("until", "until ends a repeated command, so it needs every as well."));
        }
        Ok(Self {
            at: Step(at.into()),
            every: every.and_then(|steps| NonZeroU64::new(steps.into())),
            until: until.map(|step| Step(step.into())),
            command: command.trim().to_owned(),
        })
    }

    /// One that is given once.
    pub fn once(at: Step, command: String) -> Self {
        Self { at, every: None, until: None, command }
    }

    /// The first step from `step` on at which it is due.
    pub fn next_from(&self, step: Step) -> Option<Step> {
        if step <= self.at {
            return Some(self.at);
        }
        let wait = (step.0 - self.at.0).checked_next_multiple_of(self.every?.get())?;
        self.at.0.checked_add(wait).map(Step).filter(|&next| self.until.is_none_or(|until| next <= until))
    }

    /// The command that it stands for in a world with these settings.
    pub fn read<W: World>(&self, settings: &W::Settings) -> Result<W::Command, Refusal> {
        let words = typed::words(&self.command)?;
        match words.first().map(String::as_str) {
            None => Err(Refusal::new("Say what to do at that step, as in: 200 cull NAME 50.")),
            Some(verb @ ("step" | "undo" | "save" | "help" | "quit")) => Err(Refusal::new(format!(
                "Only a command that changes the world can be planned, and {verb} is not one."
            ))),
            Some(_) => W::command(settings, &words.iter().map(String::as_str).collect::<Vec<_>>()),
        }
    }

    /// The same, with the names that things have under these settings.
    pub fn renamed<W: World>(&self, settings: &W::Settings) -> Self {
        let words = typed::words(&self.command).unwrap_or_default();
        let renamed = W::renamed(settings, &words.iter().map(String::as_str).collect::<Vec<_>>());
        Self { command: renamed.unwrap_or_else(|| self.command.clone()), ..*self }
    }

    /// The events that are due when it is, but not at the `skipped` steps, which are some of its own in order.
    pub(crate) fn without(&self, skipped: &[Step]) -> Vec<Self> {
        let (mut parts, mut next) = (Vec::new(), Some(self.at));
        for &step in skipped {
            let part = |at| Self { at, until: Some(Step(step.0 - 1)), ..self.clone() };
            parts.extend(next.filter(|&at| at < step).map(part));
            next = self.next_from(Step(step.0 + 1));
        }
        parts.extend(next.map(|at| Self { at, ..self.clone() }));
        parts
    }

    /// "step 200, then every 50 steps until 400".
    pub fn timing(&self) -> String {
        let every = self.every.map(|steps| format!(", then every {}", counted(steps.get(), "step")));
        let until = self.until.map(|step| format!(" until {}", grouped(step.0)));
        format!("step {}{}{}", grouped(self.at.0), every.unwrap_or_default(), until.unwrap_or_default())
    }

    /// What the user is told when the world refuses it at `step`.
    pub(crate) fn missed(&self, step: Step, refusal: &Refusal) -> Refusal {
        let (command, step) = (quoted(&self.command), grouped(step.0));
        Refusal::new(format!("The planned {command} was left out at step {step}: {refusal}"))
    }
}

impl FromStr for Event {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        fn first_word(text: &str) -> (&str, &str) {
            let text = text.trim_start();
            text.split_once(char::is_whitespace).unwrap_or((text, ""))
        }
        let (at, mut rest) = first_word(text);
        if !at.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
            let text = quoted(text.trim());
            return Err(Refusal::new(format!(
                "A planned command is a step and then what to do, as in \"200 cull NAME 50\", not {text}."
            )));
        }
        let [every, until] = ["every", "until"].map(|name| {
            let (word, after) = first_word(rest);
            word.eq_ignore_ascii_case(name).then(|| {
                let value;
                (value, rest) = first_word(after);
                value
            })
        });
        Self::new(at.trim_end_matches(':'), every, until, rest)
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.at)?;
        self.every.map_or(Ok(()), |steps| write!(f, " every {steps}"))?;
        self.until.map_or(Ok(()), |step| write!(f, " until {step}"))?;
        write!(f, " {}", printable(&self.command))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schedule::Schedule;

    fn steps(text: &str) -> Vec<u64> {
        let schedule = Schedule::new(vec![text.parse().unwrap()]);
        (0..30).filter(|&step| schedule.due_at(Step(step)).count() == 1).collect()
    }

    #[test]
    fn an_event_is_due_at_its_step_and_then_repeats_until_its_last() {
        assert_eq!(steps("7 x"), [7]);
        assert_eq!(steps("0 every 10 x"), [0, 10, 20]);
        assert_eq!(steps(" 5: EVERY 5 until 15  x"), [5, 10, 15]);
    }

    #[test]
    fn an_event_can_be_cut_round_some_of_its_steps() {
        let parts = |text: &str, skipped: &[u64]| {
            let skipped: Vec<_> = skipped.iter().copied().map(Step).collect();
            text.parse::<Event>().unwrap().without(&skipped).iter().map(Event::to_string).collect::<Vec<_>>()
        };
        assert_eq!(parts("0 every 5 x", &[0, 10, 15]), ["5 every 5 until 9 x", "20 every 5 x"]);
        assert_eq!(parts("0 every 5 until 5 x", &[5]), ["0 every 5 until 4 x"]);
        assert!(parts("7 x", &[7]).is_empty());
    }

    #[test]
    fn an_event_reads_back_as_it_is_shown_and_a_slip_is_named() {
        let text = "5 every 2 until 9 add cat name=\"A  B\"";
        assert_eq!(text.parse::<Event>().unwrap().to_string(), text);
        for (text, cause) in [
            ("cull fish 5", "a step and then what to do"),
            ("-1 x", "at must be a whole number"),
            ("5 every 0 x", "every must be a whole number from 1"),
            ("5 until 9 x", "needs every"),
            ("5 every 1 until 4 x", "until must be a whole number from 5"),
        ] {
            assert!(text.parse::<Event>().unwrap_err().sentence.contains(cause), "{text}");
        }
    }
}
