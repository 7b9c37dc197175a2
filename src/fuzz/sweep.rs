//! A sweep's ranges, and the files from which it resumes.

use super::accepted;
use crate::cli::merge::parts::Parts;
use crate::cli::sweep::report::Report;
use crate::cli::sweep::runs_file::RunsFile;
use crate::host::native::Disk;
use crate::worlds::ALL;
use lab::{Definition, Measure, Outcome, Plan, Row, RunNumber, Shard, Variation};
use std::fs;

/// The values of `--vary` and `--shard`.
pub fn ranges(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    assert!(accepted(text.parse::<Shard>()).is_none_or(|shard| shard.to_string().parse() == Ok(shard)));
    for mut settings in ALL.0.iter().map(|scene| (scene.defaults)()) {
        let Some(variation) = accepted(Variation::parse(&*settings, &text)) else { continue };
        let again = Variation::parse(&*settings, &variation.to_string()).expect("we wrote it");
        assert_eq!(again.count(), variation.count(), "{variation}");
        for index in [0, variation.count() / 2, variation.count() - 1] {
            let value = variation.value(index);
            assert_eq!(again.value(index), value, "{variation}");
            assert_eq!(settings.set(&variation.key, value), Ok(()));
        }
    }
}

/// A definition, a form feed, and the table beside it: merged, and then resumed.
pub fn resume(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let file = |name| Disk::default().file(name, folder.path().join(name));
    let (table, mut halves) = (file("runs.csv"), bytes.splitn(2, |&byte| byte == b'\x0c'));
    let [definition, rows] = [(); 2].map(|()| halves.next().unwrap_or_default());
    fs::write(table.with_ending(Definition::ENDING).path, definition)
        .and(fs::write(&table.path, rows))
        .expect("there is room");

    let Some(definition) = accepted(Definition::beside(&table)).flatten() else { return };
    let Some(request) =
        accepted(ALL.find(&definition.scene).and_then(|scene| definition.request((scene.defaults)())))
    else {
        return;
    };
    let is_short = accepted(request.runs()).is_some_and(|runs| runs <= 200);
    let Some(plan) = is_short.then(|| accepted(Plan::new(request))).flatten() else { return };
    if let Some(parts) = accepted(Parts::gather(std::slice::from_ref(&table), ALL)) {
        accepted(parts.merge_into(&file("merged.csv")));
    }
    let open = || RunsFile::open(&table, &plan, Definition::of(&plan, Shard::WHOLE));
    let Some(mut resumed) = accepted(open()) else {
        return assert_eq!(fs::read(&table.path).expect("it is there"), rows, "a refused table was changed");
    };
    let zeros = vec![Some(0.0); plan.cell_count() - 4 - plan.varied_keys().len()];
    let blank =
        |run| Row { run: RunNumber(run), outcome: Outcome::Extinct, figures: zeros.as_slice().into() };
    resumed.append(&(resumed.rows()..plan.runs()).map(blank).collect::<Vec<_>>()).expect("there is room");
    accepted(resumed.finish());
    assert_eq!(open().map(|finished| finished.rows()), Ok(plan.runs()));
    let summary = Some(file("summary.csv"));
    accepted(Report { table, summary, chart: None, measure: Measure::Survival }.write(&plan));
}
