//! Writing the results file.

use crate::files::output::Output;
use crate::sim::cup::report::RESULTS_FILE;
use std::path::PathBuf;

/// How writing went: the reason for each folder that failed, and the file if one did not.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub failures: Vec<String>,
    pub path: Option<PathBuf>,
}

/// Writes to the first of `folders` that allows it.
pub fn write(text: &str, folders: &[PathBuf]) -> Written {
    let mut written = Written::default();
    for path in folders.iter().map(|folder| folder.join(RESULTS_FILE)) {
        match Output::write_whole(&path, text.as_bytes()) {
            Ok(()) => return Written { path: Some(path), ..written },
            Err(error) => written.failures.push(error.sentence),
        }
    }
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_fails_gives_its_reason_and_the_next_is_tried() {
        let documents = tempfile::tempdir().unwrap();
        let folders = [documents.path().join("gone"), documents.path().to_owned()];
        let written = write("results", &folders);
        assert_eq!(std::fs::read_to_string(written.path.unwrap()).unwrap(), "results");
        assert!(
            matches!(&written.failures[..], [reason] if reason.ends_with("there is no such file or folder."))
        );
        assert_eq!(write("results", &folders[..1]).path, None);
    }
}
