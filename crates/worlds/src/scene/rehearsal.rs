//! Playing a lesson for made-up students, to find its faults before a class does.

use super::console::Listener;
use super::{AnyRun, Scenes};
use crate::share;
use engine::run::{Memory, Step};
use engine::{Refusal, Seed, typed};
use lesson::marking::is_too_long;
use lesson::review::{Finding, Kind, Outcome};
use lesson::{Button, Lesson, Student};
use std::collections::VecDeque;
use std::sync::Arc;

/// How many a lesson is played for.
pub const USUAL_CLASS: u32 = 30;

/// The cost of a step is taken to be the size of its world, so that no clock decides a finding.
const COST_OF_A_TURN: u64 = 4_000_000;
const LEAST_COST: u64 = 10_000;
/// Handing out plays a slow lesson for fewer students, so that nobody waits long.
const COST_OF_HANDING_OUT: u64 = 8_000_000_000;
/// Stands in for the school's own, to judge the length of a link.
const AN_ADDRESS: &str = "https://school.example/wildgrid.html";

/// What a student does next.
enum Act {
    Press(Button),
    RunTo(Step),
}

/// One made-up student's way through a lesson, taken in turns.
pub struct Rehearsal {
    lesson: Arc<Lesson>,
    run: Box<dyn AnyRun>,
    acts: VecDeque<Act>,
    outcome: Outcome,
    /// Only the first student's hand-in is weighed.
    is_first: bool,
}

impl Scenes {
    /// For the student with this `number`, from 0.
    pub fn rehearse(self, lesson: &Arc<Lesson>, number: u32) -> Result<Rehearsal, Refusal> {
        let student: Student = format!("Student {}", number + 1).parse()?;
        let run = self.begin_lesson_with(lesson, Some(&student), Seed(number.into()), Memory::SERIES_ONLY)?;
        let (horizon, mut acts, mut reached) = (lesson.horizon(), VecDeque::new(), Step(0));
        for page in &lesson.script.pages {
            if reached <= horizon {
                acts.extend(page.buttons.iter().cloned().map(Act::Press));
            }
            let asked = page.questions.iter().filter_map(|question| lesson.step_needed(question)).max();
            reached = reached.max(page.stop_at.or(asked).unwrap_or_default());
            acts.push_back(Act::RunTo(reached.min(horizon)));
        }
        acts.push_back(Act::RunTo(horizon));
        Ok(Rehearsal {
            lesson: Arc::clone(lesson),
            run,
            acts,
            outcome: Outcome::default(),
            is_first: number == 0,
        })
    }
}

impl Rehearsal {
    /// Plays for a few milliseconds, and gives the outcome once there is one.
    pub fn turn(&mut self) -> Option<Outcome> {
        let (mut cost, length) = (0, self.lesson.length().0);
        while cost < COST_OF_A_TURN {
            let bytes = self.run.bytes_held();
            self.outcome.world_bytes = self.outcome.world_bytes.max(bytes);
            cost += LEAST_COST.max(bytes as u64);
            match self.acts.front() {
                _ if is_too_long(length, bytes) => return Some(std::mem::take(&mut self.outcome)),
                Some(&Act::RunTo(step)) if self.run.step() < step && self.run.advance() => continue,
                Some(Act::RunTo(_)) => {}
                Some(Act::Press(button)) => {
                    let refusal = press(&mut *self.run, button).err();
                    self.outcome.refused.extend(refusal.map(|refusal| (button.label.clone(), refusal)));
                }
                None => return Some(self.conclude()),
            }
            self.acts.pop_front();
        }
        None
    }

    pub fn finish(mut self) -> Outcome {
        loop {
            if let Some(outcome) = self.turn() {
                return outcome;
            }
        }
    }

    fn conclude(&mut self) -> Outcome {
        let evidence = self.run.replayed_evidence(&self.lesson.script.counted_steps());
        Outcome {
            answers: self.lesson.try_questions(&evidence),
            save_bytes: if self.is_first { self.run.save_bytes() } else { 0 },
            ..std::mem::take(&mut self.outcome)
        }
    }
}

fn press(run: &mut dyn AnyRun, button: &Button) -> Result<(), Refusal> {
    let words = typed::words(&button.command)?;
    run.obey(&words.iter().map(String::as_str).collect::<Vec<_>>(), &mut Listener::new(false, run.seed()))
        .map(drop)
}

/// How many of so many `students` have worlds of their own.
pub fn worlds_among(lesson: &Lesson, students: u32) -> u32 {
    if lesson.script.own_world || lesson.seed.is_none() { students } else { 1 }
}

/// How many students to play it for before handing it out, given how it went for the `first`.
pub fn class_for_handing_out(lesson: &Lesson, first: &Outcome) -> u32 {
    let cost = lesson.horizon().0.saturating_mul(LEAST_COST.max(first.world_bytes as u64));
    let affordable = COST_OF_HANDING_OUT.checked_div(cost).unwrap_or(1);
    worlds_among(lesson, affordable.clamp(1, USUAL_CLASS.into()) as u32)
}

/// All that was found, faults first.
pub fn findings(lesson: &Lesson, outcomes: &[Outcome]) -> Vec<Finding> {
    let link = match share::link(AN_ADDRESS, &lesson.hand_out()) {
        Ok(link) => share::caution(&link).map(|caution| format!("A link to it is long. {caution}")),
        Err(refusal) => Some(refusal.sentence),
    };
    let link = link.map(|sentence| Finding { kind: Kind::LongLink, id: None, sentence });
    lesson.review(outcomes).into_iter().chain(link).collect()
}
