//! A sweep's table on disk, cut and edited.

use crate::sweep::runs_file::RunsFile;
use desktop::Disk;
use engine::AnySettings;
use engine::recipe::Recipe;
use lab::{Contents, Layout, Plan, Request, Results, Row, RunNumber, Variation};
use std::fs;
use std::num::NonZeroU64;
use std::path::Path;
use tables::write::CsvStyle;

/// Four runs of a tiny ocean, and their rows.
fn pond() -> (Plan, Vec<Row>) {
    let assignments = ["width=6", "height=5", "fish=10", "sharks=3"].map(str::to_owned).into();
    let settings = Recipe { assignments, ..Recipe::default() }
        .over(AnySettings::defaults::<ocean::Ocean>(), &mut Default::default())
        .unwrap();
    let variations = vec![Variation::parse(&*settings, "starve=9..10").unwrap()];
    let request =
        Request { variations, every: NonZeroU64::new(4), ..Request::new(settings, 2, 9, engine::Seed(7)) };
    let plan = Plan::new(request).unwrap();
    let rows = (0..4).filter_map(|run| plan.trial(RunNumber(run), &Default::default())).collect();
    (plan, rows)
}

/// Starts or resumes the table, with rows that are known already.
fn complete(path: &Path, layout: Layout, rows: &[Row]) -> Result<(), tables::FileError> {
    let file = Disk::default().file("--out", path);
    let mut table = RunsFile::open(&file, layout, None)?;
    table.append(rows)?;
    table.finish().map(drop)
}

#[test]
fn a_table_cut_at_any_byte_is_resumed_to_the_same_bytes() {
    let (plan, rows) = pond();
    for (contents, style) in [(Contents::Runs, CsvStyle::Comma), (Contents::Series, CsvStyle::Semicolon)] {
        let (folder, layout) =
            (tempfile::tempdir().unwrap(), Layout { style, ..Layout::of(&plan, contents) });
        let (path, whole) = (folder.path().join("runs.csv"), layout.table(&rows));
        complete(&path, layout, &rows).unwrap();
        for cut in 0..=whole.len() {
            let zeros = vec![0; if cut % 2 == 0 && cut < whole.len() { 5000 } else { 0 }];
            fs::write(&path, [&whole[..cut], &zeros].concat()).unwrap();
            complete(&path, layout, &rows).unwrap();
            assert_eq!(fs::read(&path).unwrap(), whole, "cut at {cut}");
        }
    }
}

#[test]
fn a_table_that_the_window_wrote_with_gaps_is_completed() {
    let ((plan, rows), folder) = (pond(), tempfile::tempdir().unwrap());
    let (path, mut results) = (folder.path().join("runs.csv"), Results::new(plan.clone().into()));
    [0, 2].into_iter().for_each(|run| results.add(rows[run].clone()));
    results.export(Contents::Runs, CsvStyle::Comma, &Disk::default().file("", &path)).unwrap();
    let layout = Layout::of(&plan, Contents::Runs);
    complete(&path, layout, &rows).unwrap();
    assert_eq!(fs::read(&path).unwrap(), layout.table(&rows));
}

#[test]
fn a_table_that_was_edited_or_is_in_use_is_left_alone() {
    let ((plan, rows), folder) = (pond(), tempfile::tempdir().unwrap());
    let (path, layout) = (folder.path().join("runs.csv"), Layout::of(&plan, Contents::Runs));
    complete(&path, layout, &rows).unwrap();
    let whole = fs::read_to_string(&path).unwrap();
    let without_a_row = whole.replace(whole.split_inclusive('\n').nth(2).unwrap(), "");
    for (edited, cause) in [
        (without_a_row, "changed at line 3"),
        (whole.replace(",,\n", ",1,\r\n"), "has been changed since"),
        (whole.replace("outcome", "result"), "changed at line 1"),
        (whole.replace(",10,9,", ",11,9,"), "has been changed since"),
    ] {
        fs::write(&path, &edited).unwrap();
        let sentence = complete(&path, layout, &rows).unwrap_err().sentence;
        assert!(sentence.contains(cause), "{sentence}");
        assert_eq!(fs::read_to_string(&path).unwrap(), edited);
    }
    for saved_again in [whole.replace('\n', "\r\n"), format!("{whole}my notes")] {
        fs::write(&path, &saved_again).unwrap();
        complete(&path, layout, &rows).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), saved_again);
    }
    let file = Disk::default().file("--out", &path);
    let _first = RunsFile::open(&file, layout, None).unwrap();
    assert!(complete(&path, layout, &rows).unwrap_err().sentence.contains("being written by another sweep"));
}
