//! Taking the scenario out of a link or a page.

use super::Scenes;
use crate::share::{HEADING, LONGEST_LINK, MOST_BYTES, PAGE, PREFIX, inside};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use engine::scenario::Scenario;
use flate2::read::ZlibDecoder;
use std::io::Read;
use std::sync::Arc;
use tables::{File, FileError, MemoryFile, text};

impl Scenes {
    /// The scenario in a page, or in a text file that holds a link. Any other file is taken to be one itself.
    pub fn scenario_in(self, file: Arc<dyn File>) -> Result<Arc<dyn File>, FileError> {
        if file.has_ending("html") || file.has_ending("htm") {
            let blank = || {
                FileError::content(
                    file.name(),
                    format!("is not a copy of {PAGE} with a world or a lesson inside"),
                )
            };
            return self.open_link(inside(&text::read(&*file, &mut Default::default())?).ok_or_else(blank)?);
        }
        let text =
            if file.has_ending("txt") { text::read(&*file, &mut Default::default())? } else { String::new() };
        let is_link = text.contains(&format!("#{PREFIX}")) && !text.trim().contains(char::is_whitespace);
        if is_link { self.open_link(text.trim()) } else { Ok(file) }
    }

    /// The scenario in a link, in its fragment, or in a page's pocket. It can name no file.
    pub fn open_link(self, link: &str) -> Result<Arc<dyn File>, FileError> {
        let name = if link.contains('#') { "This link" } else { "This page" };
        if link.contains('#') && link.len() > LONGEST_LINK {
            return Err(FileError::content(name, "is too long to be one of Wildgrid's"));
        }
        let damaged = || FileError::content(name, "is damaged or was cut short; ask for it again");
        let packed = link.rsplit('#').next().and_then(|fragment| fragment.strip_prefix(PREFIX));
        // A link at the end of a sentence often takes the punctuation with it.
        let packed = packed.ok_or_else(damaged)?.trim_end_matches(['.', ',', ')', '>']);
        let (zipped, mut bytes) = (URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?, Vec::new());
        ZlibDecoder::new(&zipped[..]).take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
        match bytes.len() as u64 {
            0 => Err(damaged()),
            1..=MOST_BYTES => Ok(MemoryFile::alone(
                name,
                match bytes.strip_prefix(HEADING.as_bytes()) {
                    Some(scenario) => scenario.to_vec(),
                    None => {
                        [self.former_settings(name, &bytes).unwrap_or_default().as_bytes(), &bytes].concat()
                    }
                },
            )),
            _ => Err(FileError::content(
                name,
                format!("holds more than the limit of {} MiB", MOST_BYTES >> 20),
            )),
        }
    }

    /// The lines that make a scenario which release 0.2 packed give the run that its maker saw.
    fn former_settings(self, name: &str, bytes: &[u8]) -> Option<String> {
        let scenario = Scenario::read(MemoryFile::alone(name, bytes.to_vec())).ok()?;
        let defaults = scenario.scene(|scene| self.defaults(scene)).ok()??;
        let missing = defaults.former_values().iter().filter(|(key, _)| !scenario.sets(key));
        Some(missing.map(|(key, value)| format!("{key} = \"{value}\"\n")).collect())
    }
}
