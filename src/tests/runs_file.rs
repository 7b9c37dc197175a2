//! A sweep's table on disk, cut and edited.

use crate::cli::sweep::runs_file::RunsFile;
use crate::host::native::Disk;
use engine::recipe::Recipe;
use engine::settings::AnySettings;
use lab::{Definition, Plan, Request, Row, Shard, Variation};
use std::fs;
use std::path::Path;

/// Four runs of a tiny ocean, and their rows.
fn pond() -> (Plan, Vec<Row>) {
    let assignments = ["width=6", "height=5", "fish=10", "sharks=3"].map(str::to_owned).into();
    let settings =
        Recipe { assignments, ..Recipe::default() }.over(AnySettings::defaults::<ocean::Ocean>()).unwrap();
    let variations = vec![Variation::parse(&*settings, "starve=9..10").unwrap()];
    let plan =
        Plan::new(Request { settings, variations, repeats: 2, steps: 9, seed: engine::Seed(7), fit: false })
            .unwrap();
    let mut all = Vec::new();
    let keep = |rows: &[Row]| -> Result<(), ()> {
        all.extend_from_slice(rows);
        Ok(())
    };
    lab::execute(&plan, Shard::WHOLE, 0..4, &Default::default, &Default::default(), keep).unwrap();
    (plan, all)
}

/// Starts or resumes the table, with rows that are known already.
fn complete(path: &Path, plan: &Plan, rows: &[Row]) -> Result<(), tables::FileError> {
    let file = Disk::default().file("--out", path);
    let mut table = RunsFile::open(&file, plan, Definition::of(plan, Shard::WHOLE))?;
    table.append(&rows[table.rows() as usize..])?;
    table.finish()
}

#[test]
fn a_table_cut_at_any_byte_is_resumed_to_the_same_bytes() {
    let ((plan, rows), folder) = (pond(), tempfile::tempdir().unwrap());
    let path = folder.path().join("runs.csv");
    complete(&path, &plan, &rows).unwrap();
    let whole = fs::read(&path).unwrap();
    for cut in 0..=whole.len() {
        let zeros = vec![0; if cut % 2 == 0 && cut < whole.len() { 5000 } else { 0 }];
        fs::write(&path, [&whole[..cut], &zeros].concat()).unwrap();
        complete(&path, &plan, &rows).unwrap();
        assert_eq!(fs::read(&path).unwrap(), whole, "cut at {cut}");
    }
}

#[test]
fn a_table_that_was_edited_or_is_in_use_is_left_alone() {
    let ((plan, rows), folder) = (pond(), tempfile::tempdir().unwrap());
    let path = folder.path().join("runs.csv");
    complete(&path, &plan, &rows).unwrap();
    let whole = fs::read_to_string(&path).unwrap();
    let without_a_row = whole.replace(whole.split_inclusive('\n').nth(2).unwrap(), "");
    for (edited, cause) in [
        (without_a_row, "changed at line 3"),
        (whole.replace('\n', "\r\n"), "changed at line 1"),
        (format!("{whole}my notes"), "changed at line 6"),
        (whole.replace(",10,9,", ",11,9,"), "has been changed since"),
    ] {
        fs::write(&path, &edited).unwrap();
        let sentence = complete(&path, &plan, &rows).unwrap_err().sentence;
        assert!(sentence.contains(cause), "{sentence}");
        assert_eq!(fs::read_to_string(&path).unwrap(), edited);
    }
    let file = Disk::default().file("--out", &path);
    let _first = RunsFile::open(&file, &plan, Definition::of(&plan, Shard::WHOLE)).unwrap();
    assert!(complete(&path, &plan, &rows).unwrap_err().sentence.contains("being written by another sweep"));
}
