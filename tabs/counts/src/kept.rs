//! The Counts tab as bytes, so that it outlasts the window.

use super::chooser::{Chooser, Origin};
use super::progress::Progress;
use super::{Counts, LABEL};
use engine::cbor;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use tables::counts::Options;
use tables::{FileError, Source};

const VERSION: u32 = 1;

/// Tells one state of the tab from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    /// It changes when another table takes the tab.
    pub table: u64,
    /// It changes with the columns, the model, the sliders and the fit.
    pub work: u64,
}

/// The names are part of the format.
#[derive(Serialize, Deserialize)]
struct Kept {
    version: u32,
    name: String,
    /// Of a workbook, only the sheet that is in use.
    text: String,
    options: Options,
    progress: Progress,
}

impl Kept {
    fn read(bytes: &[u8]) -> Result<Self, FileError> {
        #[derive(Deserialize)]
        struct Stamp {
            version: u32,
        }
        let refusal =
            |clause| FileError::content(format_args!("The work that was kept from {}", LABEL.name), clause);
        match cbor::read(&mut &*bytes) {
            Ok(Stamp { version: VERSION }) => cbor::read(&mut &*bytes).map_err(|_| refusal("is damaged")),
            Ok(Stamp { version }) if version > VERSION => Err(refusal("is from a newer Wildgrid")),
            _ => Err(refusal("is damaged")),
        }
    }
}

/// "pelts.csv: Predator and prey, fitted", for bytes from [`Counts::to_bytes`].
pub fn title_of(bytes: &[u8]) -> Result<String, FileError> {
    let Kept { name, progress, .. } = Kept::read(bytes)?;
    Ok(engine::words::printable(&format!("{name}: {}", progress.describe())))
}

impl Counts {
    /// None while there is no table.
    pub fn revision(&self) -> Option<Revision> {
        let (chooser, progress) = self.tab.as_ref()?.work();
        let work = xxhash_rust::xxh3::xxh3_64(&cbor::to_bytes(&(chooser.options(), progress)));
        Some(Revision { table: chooser.table(), work })
    }

    /// What makes the bytes of the tab as it is now, which takes a while for a large table.
    pub fn to_bytes(&self) -> Option<impl Fn() -> Vec<u8> + Send + Sync + use<>> {
        let tab = self.tab.as_ref()?;
        let ((chooser, progress), name) = (tab.work(), tab.source_name().to_owned());
        let (source, options) = (chooser.source()?, chooser.options().clone());
        Some(move || {
            let sheet = source.on_sheet(options.sheet.as_deref());
            let text = sheet.as_deref().unwrap_or(&source).text.clone();
            let options = Options { sheet: None, ..options.clone() };
            cbor::to_bytes(&Kept {
                version: VERSION,
                name: name.clone(),
                text,
                options,
                progress: progress.clone(),
            })
        })
    }

    /// Takes up such bytes. The tab shows itself once the table has been read, and a fit is made again.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let Kept { name, text, options, progress, .. } = Kept::read(bytes)?;
        let origin = Origin::Text(Arc::new(Source::of_text(&name, &text)));
        self.chooser = Some(Chooser::new(origin).unasked().going_on(options, progress));
        Ok(())
    }
}
