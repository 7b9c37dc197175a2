//! Lessons in whichever world: reading one, starting a student on it, and examining what comes back.

use super::{AnyRun, AnyScene, Scenes};
use engine::run::Memory;
use engine::scenario::Scenario;
use engine::{Coursework, Notes, Refusal, Seed};
use lesson::marking::{Examination, HandInFile};
use lesson::{Lesson, Student};
use std::sync::Arc;
use tables::{File, FileError, MemoryFile, Warnings};

impl AnyScene {
    pub fn lesson(&self, scenario: &Scenario, warnings: &mut Warnings) -> Result<Lesson, FileError> {
        Lesson::of(scenario, (self.defaults)(), self.panels, warnings)
    }
}

impl Scenes {
    pub fn read_lesson(self, file: Arc<dyn File>, warnings: &mut Warnings) -> Result<Lesson, FileError> {
        self.lesson_in(&Scenario::read(file)?, warnings)
    }

    pub fn lesson_in(self, scenario: &Scenario, warnings: &mut Warnings) -> Result<Lesson, FileError> {
        scenario
            .scene(|name| self.find(name))?
            .ok_or_else(|| self.no_scene_in(scenario.file()))?
            .lesson(scenario, warnings)
    }

    /// The lesson in a text that came with a run or with the program, and may name no file.
    pub fn parse_lesson(self, text: &str) -> Result<Lesson, FileError> {
        self.read_lesson(MemoryFile::alone("The lesson", text.as_bytes().to_vec()), &mut Warnings::default())
    }

    /// The lesson's world at step 0, for this student. It takes the `drawn` seed if any will do.
    pub fn begin_lesson(
        self,
        lesson: &Lesson,
        student: Option<&Student>,
        drawn: Seed,
    ) -> Result<Box<dyn AnyRun>, Refusal> {
        self.begin_lesson_with(lesson, student, drawn, Memory::REWINDABLE)
    }

    pub(super) fn begin_lesson_with(
        self,
        lesson: &Lesson,
        student: Option<&Student>,
        drawn: Seed,
        memory: Memory,
    ) -> Result<Box<dyn AnyRun>, Refusal> {
        let seed = lesson.seed_for(student).unwrap_or(drawn);
        let mut run = (self.find(lesson.settings.scene())?.start)(&lesson.settings, seed, memory)?;
        let coursework: Coursework = lesson.coursework(student);
        *run.notes_mut() = Notes { coursework: Some(Arc::new(coursework)), ..lesson.notes.clone() };
        run.replan(lesson.schedule.clone()).map(|()| run)
    }

    pub fn examine(self, source: HandInFile) -> Examination {
        Examination::new(source, |save| self.unpack(save, Memory::SERIES_ONLY).map(AnyRun::into_replayable))
    }
}
