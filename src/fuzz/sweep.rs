//! A sweep's ranges, and the files from which it resumes.

use super::accepted;
use crate::files::recipe::Recipe;
use crate::lab::{Base, Definition, Measure, Parts, Plan, Report, Row, RunNumber, RunsFile, Shard};
use crate::sim::core::Scene;
use std::fs;

/// The values of `--vary` and `--shard`.
pub fn ranges(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    assert!(accepted(text.parse::<Shard>()).is_none_or(|shard| shard.to_string().parse() == Ok(shard)));
    for scene in [Scene::Meadow, Scene::Ocean] {
        let base = Base::of_recipe(scene, &Recipe::default()).expect("both can be swept");
        let Some(variation) = accepted(base.variation(&text)) else { continue };
        let again = base.variation(&variation.to_string()).expect("we wrote it");
        assert_eq!(again.count(), variation.count(), "{variation}");
        for index in [0, variation.count() / 2, variation.count() - 1] {
            let value = variation.value(index);
            assert_eq!(again.value(index), value, "{variation}");
            assert_eq!(
                crate::with_base!(base.clone(), mut settings => {
                    crate::sim::core::settings::Settings::set(&mut settings, variation.key, value)
                }),
                Ok(())
            );
        }
    }
}

/// A definition, a form feed, and the table beside it: merged, and then resumed.
pub fn resume(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let (table, mut halves) = (folder.path().join("runs.csv"), bytes.splitn(2, |&byte| byte == b'\x0c'));
    let [definition, rows] = [(); 2].map(|()| halves.next().unwrap_or_default());
    fs::write(Definition::path_beside(&table), definition)
        .and(fs::write(&table, rows))
        .expect("there is room");

    let Some(definition) = accepted(Definition::beside(&table)).flatten() else { return };
    let Some(request) = accepted(definition.request()) else { return };
    let is_short = accepted(request.runs()).is_some_and(|runs| runs <= 200);
    let Some(plan) = is_short.then(|| accepted(Plan::new(request))).flatten() else { return };
    if let Some(parts) = accepted(Parts::gather(std::slice::from_ref(&table))) {
        accepted(parts.merge_into(&folder.path().join("merged.csv")));
    }
    let open = || RunsFile::open(&table, &plan, Definition::of(&plan, Shard::WHOLE));
    let Some(mut resumed) = accepted(open()) else {
        return assert_eq!(fs::read(&table).expect("it is there"), rows, "a refused table was changed");
    };
    let blank = |run| Row { run: RunNumber(run), counts: [0; 2], means: [0.0; 2], cycle: None, fit: None };
    resumed.append(&(resumed.rows()..plan.runs()).map(blank).collect::<Vec<_>>()).expect("there is room");
    accepted(resumed.finish());
    assert_eq!(open().map(|finished| finished.rows()), Ok(plan.runs()));
    let summary = Some(folder.path().join("summary.csv"));
    accepted(Report { table, summary, chart: None, measure: Measure::Survival }.write(&plan));
}
