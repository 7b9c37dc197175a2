//! Writing the results file.

use std::sync::Arc;
use tables::File;

/// How writing went: the reason for each place that failed, and the file's name if one did not.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub failures: Vec<String>,
    pub path: Option<String>,
}

/// Writes to the first of `places` that allows it.
pub fn write(text: &str, places: &[Arc<dyn File>]) -> Written {
    let mut written = Written::default();
    for file in places {
        match file.write(text.as_bytes()) {
            Ok(()) => return Written { path: Some(file.name()), ..written },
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
        let host = ui::host::testing::TestHost::new();
        host.make_a_folder("taken");
        let places = ["taken", "results.txt"].map(|name| host.file(name));
        let written = write("results", &places);
        assert_eq!(host.text_of(&written.path.unwrap()), "results");
        assert!(matches!(&written.failures[..], [reason] if reason.ends_with("it is a folder.")));
        assert_eq!(write("results", &places[..1]).path, None);
    }
}
