//! Replaying one hand-in, a little at a time, and noting all that marking needs of it.

use super::{Fingerprint, HandInFile};
use crate::evidence::Audit;
use crate::offers::IsOffered;
use crate::script::MOST_STEPS;
use crate::{Evidence, Script};
use engine::run::{Replay, Replayed, Run, Step, Verifier};
use engine::save::Save;
use engine::schedule::Schedule;
use engine::series::Series;
use engine::words::counted;
use engine::{AnySettings, Coursework, Digest, Digester, Seed, World};
use std::sync::Arc;
use tables::FileError;

/// The cost of a step or a command is taken to be the size of its world, so that no clock decides a verdict.
const MOST_COST: u64 = 200_000_000_000;
const LEAST_COST: u64 = 10_000;
const COST_OF_A_TURN: u64 = 4_000_000;
/// No more of a student's changes are put into words.
const MOST_PHRASES: usize = 100;

/// Whether so many steps of a world that holds so many bytes are more than is replayed.
pub fn is_too_long(steps: u64, bytes: usize) -> bool {
    steps > MOST_STEPS || steps.saturating_mul(bytes as u64) > MOST_COST
}

/// What a replay showed.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Ok,
    /// With the sentence that says why.
    Differs(FileError),
    Unreadable(FileError),
}

impl Verdict {
    /// As in the table.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Differs(_) => "differs",
            Self::Unreadable(_) => "unreadable",
        }
    }

    pub fn reason(&self) -> Option<&FileError> {
        match self {
            Self::Ok => None,
            Self::Differs(reason) | Self::Unreadable(reason) => Some(reason),
        }
    }
}

/// What a save says of itself.
pub struct Work {
    pub coursework: Option<Arc<Coursework>>,
    /// None if there is no lesson, or none that can be read.
    pub script: Option<Script>,
    pub settings: AnySettings,
    pub schedule: Schedule,
    pub seed: Seed,
    pub(super) evidence: Evidence,
    /// How many the saved future has. A drag counts once.
    pub(super) commands: usize,
    /// How many of those were planned.
    pub(super) planned: usize,
    /// The first of those that were not, in words.
    pub changes: Vec<(Step, String)>,
    /// Of its world, seed, commands and answers.
    pub(super) likeness: Digest,
}

impl Work {
    pub fn student(&self) -> Option<&str> {
        self.coursework.as_ref()?.student.as_deref()
    }

    /// The counts of the future that was saved.
    pub fn series(&self) -> Option<&Series> {
        self.evidence.present_future().map(|future| &future.series)
    }
}

/// One file, examined.
pub struct HandIn {
    pub source: HandInFile,
    pub work: Option<Work>,
    pub verdict: Verdict,
    pub fingerprint: Fingerprint,
}

impl HandIn {
    /// Whether it must be examined again before counts at these `steps` can be marked.
    pub fn lacks(&self, steps: &[Step]) -> bool {
        self.verdict == Verdict::Ok && self.work.as_ref().is_some_and(|work| work.evidence.lacks(steps))
    }
}

/// Does one step or command of a replay, and gives the size of its world, or none once all is done. It is told at
/// which steps counts are asked for.
type Replayer = Box<dyn FnMut(&mut Evidence, &[Step]) -> Result<Option<usize>, Replay> + Send>;

/// A run of whichever world, ready to be examined.
pub struct Replayable {
    work: Work,
    steps: u64,
    bytes: usize,
    replayer: Replayer,
}

/// Takes the run's world out of its type.
pub fn replayable<W: World>(run: Run<W>, is_offered: IsOffered<W>) -> Replayable {
    let (coursework, log) = (run.notes().coursework.clone(), &run.branch().log);
    let mut likeness = Digester::default();
    likeness.value(&(W::NAME, run.seed()));
    log.iter().for_each(|entry| _ = likeness.value(&(entry.step, &entry.command)));
    let answers =
        coursework.iter().flat_map(|own| &own.answers).filter(|(_, answer)| !answer.text.trim().is_empty());
    answers.for_each(|(id, answer)| _ = likeness.value(&(id, crate::text::folded(&answer.text))));
    let given = || log.iter().filter(|entry| !entry.joined);
    let drags = log.chunk_by(|_, next| next.joined).filter(|drag| !drag[0].planned);
    let work = Work {
        script: coursework.as_ref().and_then(|own| Script::parse(&own.lesson).ok()),
        coursework,
        settings: AnySettings::new::<W>(run.settings().clone()),
        schedule: run.schedule().clone(),
        seed: run.seed(),
        evidence: Evidence::of(&run, is_offered),
        commands: given().count(),
        planned: given().filter(|entry| entry.planned).count(),
        changes: drags
            .filter_map(|drag| Some((drag[0].step, drag.last()?.phrase())))
            .take(MOST_PHRASES)
            .collect(),
        likeness: likeness.finish(),
    };
    let (steps, bytes) = (run.steps_to_verify(), run.world().bytes_held());
    let (mut verifier, mut audit) = (Verifier::new(run.clone()), None::<Audit<W>>);
    let replayer = move |evidence: &mut Evidence, steps: &[Step]| {
        if audit.is_none() && verifier.advance()? != Replayed::All {
            return Ok(Some(verifier.bytes_held()));
        }
        let audit = audit.get_or_insert_with(|| Audit::new(run.clone(), steps));
        Ok(audit.advance(evidence).then(|| audit.bytes_held()))
    };
    Replayable { work, steps, bytes, replayer: Box::new(replayer) }
}

/// A hand-in on its way to a verdict.
pub struct Examination {
    source: HandInFile,
    run: Result<Replayable, FileError>,
    counted_steps: Vec<Step>,
    cost: u64,
}

impl Examination {
    /// `unpack` knows the worlds. Its error is a clause that follows the file's name.
    pub fn new(source: HandInFile, unpack: impl FnOnce(&Save) -> Result<Replayable, String>) -> Self {
        let source = source.held();
        let run = source
            .save()
            .and_then(|save| unpack(&save).map_err(|clause| FileError::content(&source.name, clause)));
        Self { source, run, counted_steps: Vec::new(), cost: 0 }
    }

    /// Has it find out all that is needed to mark counts at these `steps`.
    pub fn counting_at(self, steps: &[Step]) -> Self {
        Self { counted_steps: steps.to_vec(), ..self }
    }

    /// Replays for a few milliseconds, or for one step, and gives the verdict once there is one.
    pub fn turn(&mut self) -> Option<Verdict> {
        let (name, until) = (&self.source.name, self.cost + COST_OF_A_TURN);
        let run = match &mut self.run {
            Ok(run) => run,
            Err(error) => return Some(Verdict::Unreadable(error.clone())),
        };
        // A run may be replayed twice: to bear it out, and to the counts that it no longer holds.
        if is_too_long(run.steps, run.bytes) || self.cost / 2 > MOST_COST {
            let clause = format!("would take too long to replay: it claims {}", counted(run.steps, "step"));
            return Some(Verdict::Unreadable(FileError::content(name, clause)));
        }
        while self.cost < until {
            match (run.replayer)(&mut run.work.evidence, &self.counted_steps) {
                Ok(None) => return Some(Verdict::Ok),
                Ok(Some(bytes)) => self.cost += LEAST_COST.max(bytes as u64),
                Err(reason) => {
                    return Some(Verdict::Differs(FileError::content(
                        name,
                        format!("does not replay: {reason}"),
                    )));
                }
            }
        }
        None
    }

    pub fn conclude(self, verdict: Verdict) -> HandIn {
        let work = self.run.ok().map(|run| run.work);
        HandIn {
            fingerprint: Fingerprint::of(&self.source.name, work.as_ref()),
            source: self.source,
            work,
            verdict,
        }
    }

    /// Takes every turn at once.
    pub fn finish(mut self) -> HandIn {
        loop {
            if let Some(verdict) = self.turn() {
                return self.conclude(verdict);
            }
        }
    }
}
