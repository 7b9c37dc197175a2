//! A sweep's ranges, and the files from which it resumes.

use super::accepted;
use cli::merge::parts::Parts;
use cli::sweep::report::Report;
use cli::sweep::runs_file::RunsFile;
use desktop::Disk;
use lab::{
    Contents, Definition, Layout, Measure, Outcome, Plan, Request, Results, Row, RunNumber, Shard, Variation,
};
use std::fs;
use worlds::ALL;

/// The values of `--vary`, `--together` and `--shard`.
pub fn ranges(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    assert!(accepted(text.parse::<Shard>()).is_none_or(|shard| shard.to_string().parse() == Ok(shard)));
    for mut settings in ALL.0.iter().map(|scene| (scene.defaults)()) {
        let mut request = Request::new(settings.clone(), 1, 1, engine::Seed(1));
        request
            .variations
            .extend(["width=3,4", "height=3,4"].iter().flat_map(|own| Variation::parse(&*settings, own)));
        request.join(&text);
        accepted(request.runs());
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

/// A definition, a form feed, and the table beside it: opened as the window would, merged, and then resumed.
pub fn resume(bytes: &[u8]) {
    charted(accepted(Results::from_bytes(bytes, &|name| ALL.defaults(name))));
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
    if plan.samples() > 1000 {
        return;
    }
    charted(accepted(Results::open(&table, None, &|name| ALL.defaults(name), &mut Default::default())));
    let (merged, parts) = (file("merged.csv"), std::slice::from_ref(&table));
    if let Some(parts) = accepted(Parts::gather(parts, false, &Disk::default(), ALL)) {
        accepted(
            RunsFile::open(&merged, parts.layout(), None).and_then(|mut out| parts.merge_into(&mut out)),
        );
    }
    let layout = Layout { shard: Shard::WHOLE, ..definition.layout(&plan) };
    let Some(mut resumed) = accepted(RunsFile::open(&table, layout, None)) else {
        return assert_eq!(fs::read(&table.path).expect("it is there"), rows, "a refused table was changed");
    };
    let figures =
        vec![Some(0.0); Layout::of(&plan, Contents::Runs).headings().len() - 4 - plan.varied_keys().len()];
    let counts = vec![0; plan.samples() as usize * plan.followed().len()];
    let blank = Row { run: RunNumber(0), outcome: Outcome::Extinct, figures, counts, refused: None };
    let blanks: Vec<Row> = (0..plan.runs()).map(|run| Row { run: RunNumber(run), ..blank.clone() }).collect();
    resumed.append(&blanks).expect("there is room");
    let Some(finished) = accepted(resumed.finish()) else { return };
    assert_eq!(RunsFile::open(&table, layout, None).map(|again| again.runs()), Ok(plan.runs()));
    if layout.contents == Contents::Runs {
        let (summary, measure) = (Some(file("summary.csv")), Measure::SURVIVAL);
        let report = Report {
            layout,
            asked_style: None,
            table: table.clone(),
            series: None,
            summary,
            chart: None,
            measure,
            showing: None,
        };
        accepted(report.write(&finished, None));
    }
}

/// Whatever the window has taken in, it can keep and draw.
fn charted(results: Option<Results>) {
    let Some(results) = results.filter(|results| results.plan().runs() <= 200) else { return };
    let again = Results::from_bytes(&results.to_bytes(), &|name| ALL.defaults(name)).expect("we wrote it");
    assert_eq!(again.done(), results.done());
    results.plan().measures().into_iter().for_each(|measure| drop(results.chart(measure).thumbnail()));
}
