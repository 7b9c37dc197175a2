//! Bringing the teacher's picture, or their table of counts, into a page.

use super::draft::DraftPage;
use lesson::{CountsTable, Illustration};
use std::sync::Arc;
use tables::FileError;
use ui::host::Job;
use ui::services::Services;

const PICTURE: &str = "lesson picture";
const COUNTS: &str = "lesson counts";

/// What a page can carry.
#[derive(Clone, Copy, PartialEq)]
pub enum Enclosure {
    Picture,
    Counts,
}

/// An [`Enclosure`] that has been read.
enum Contents {
    Picture(Arc<str>),
    Counts(CountsTable),
}

/// The file that is being read, if one is.
#[derive(Default)]
pub struct Enclosing(Option<Job<Result<Contents, FileError>>>);

impl Enclosure {
    pub fn ask_for(self, services: &mut Services) {
        match self {
            Self::Picture => services.ask_to_open(PICTURE, "Choose a picture", &["png", "jpg", "jpeg"]),
            Self::Counts => services.ask_to_open(COUNTS, "Choose your table of counts", tables::ENDINGS),
        }
    }
}

impl Enclosing {
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// Call it each frame, with the page on show.
    pub fn tend(&mut self, page: &mut DraftPage, services: &mut Services) {
        if let Some(file) = services.take_opened(PICTURE) {
            self.0 = Some(Job::once(&*services.host, move || {
                Illustration::data_of(&*file).map(Contents::Picture)
            }));
        } else if let Some(file) = services.take_opened(COUNTS) {
            self.0 =
                Some(Job::once(&*services.host, move || CountsTable::read(&*file).map(Contents::Counts)));
        }
        let Some(outcome) = self.0.as_ref().and_then(Job::take_outcome) else { return };
        self.0 = None;
        let failed = |fault| Err(FileError::input(format!("That could not be read: {fault}.")));
        match services.report(outcome.unwrap_or_else(failed)) {
            Some(Contents::Picture(data)) => page.picture = Some(data),
            Some(Contents::Counts(table)) => (page.counts, page.table) = (None, Some(table)),
            None => {}
        }
    }
}
