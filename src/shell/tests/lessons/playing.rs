//! Playing a built-in lesson with a class of thirty.

use super::{begin, lesson, mark, obey};
use engine::formula::{Formula, Vocabulary};
use lesson::review::Outcome;
use lesson::{Lesson, Marker, Question, Script};
use std::ops::{ControlFlow, RangeInclusive};
use ui::host::testing::TestHost;
use worlds::AnyRun;

const CLASS: &str = "Ann Lee,Bob Shah,Chloé Roy,Dev Patel,Eve Stone,Femi Ade,Gus Berg,Hana Sato,Ivo Novak,Jo King,\
    Kai Wong,Lia Rossi,Max Weiß,Noor Ali,Oli Hart,Pia Lund,Quinn Day,Ravi Rao,Seán Ó Sé,Tess Cole,Uma Nair,Vic Diaz,\
    Wen Li,Xavi Puig,Yara Saab,Zoë Park,王芳,Иван Петров,مريم حسن,İrem Işık";

/// What a page's text tells the student to do by hand, and the commands that that comes to.
const BY_HAND: [(&str, &str); 3] = [
    ("Set **Fish breed at** to **3**", "tune fish_breed 3"),
    ("Set **Harvest** to **24%**", "tune rabbits.harvest 24%"),
    (
        "**click five places**",
        "quadrat 3 40 5\nquadrat 12 36 5\nquadrat 21 42 5\nquadrat 30 37 5\nquadrat 40 40 5",
    ),
];

pub fn built_in(title: &str) -> Lesson {
    let is_it = |own: &&crate::built_in::BuiltIn| Script::parse(own.text).unwrap().title == title;
    lesson(crate::built_in::lessons().find(is_it).unwrap().text)
}

/// Follows the pages as a student would, checks the `claims` on each run, reviews the lesson as `wildgrid check` does,
/// and marks the class. The claims are checked at the end of each page, and are given its number.
pub fn play_by_page(title: &str, claims: impl Fn(&mut dyn AnyRun, &Lesson, usize)) {
    let (own, host, mut outcomes) = (built_in(title), TestHost::new(), Vec::new());
    let handed = lesson(&own.hand_out());
    let hand_in = |name: &str| {
        eprintln!("{name}");
        let (mut run, file) = (begin(&handed, name), host.file(name));
        for (number, page) in (1..).zip(&own.script.pages) {
            page.buttons.iter().for_each(|button| obey(&mut *run, &button.command));
            let by_hand = BY_HAND.iter().find(|(words, _)| page.text.contains(words));
            assert!(by_hand.is_some() || page.show.as_ref().unwrap().is_empty());
            by_hand.into_iter().for_each(|(_, lines)| obey(&mut *run, lines));
            let steps = page.stop_at.unwrap().0 - run.step().0;
            obey(&mut *run, &format!("step {steps}"));
            for question in &page.questions {
                let answer = right_answer(&*run, &own, question).unwrap_or(format!("{name} thinks so"));
                obey(&mut *run, &format!("answer {} {answer}", question.id));
            }
            if number == own.script.pages.len() {
                run.save(&*file).unwrap();
                outcomes.push(Outcome { answers: own.try_questions(&run.evidence()), ..Outcome::default() });
            }
            claims(&mut *run, &own, number);
        }
        file
    };
    let files: Vec<_> = CLASS.split(',').map(hand_in).collect();
    assert_eq!(files.len(), 30);
    assert_eq!(Vec::from_iter(own.review(&outcomes).iter().filter(|own| own.kind.is_fault())), [] as [&_; 0]);
    // Replaying them all again would double the time, and show no more.
    let class = mark(&own, files.into_iter().step_by(10));
    let scored = own.script.questions().filter(|question| question.key.is_some()).count();
    assert!(class.rows.iter().all(|row| row.doubts().is_empty() && row.score() == Some(scored)));
}

/// The same, with claims about the finished run alone.
pub fn play(title: &str, claims: impl Fn(&mut dyn AnyRun, &Lesson)) {
    play_by_page(title, |run, lesson, number| {
        (number == lesson.script.pages.len()).then(|| claims(run, lesson));
    });
}

fn right_answer(run: &dyn AnyRun, lesson: &Lesson, question: &Question) -> Option<String> {
    let words = question.key.as_ref().map_or(&question.choices[..], |key| key.words());
    let number = || with_marker(run, lesson, |marker| marker.right_number(question));
    let any_number = question.is_numeric.then(|| "12".to_owned());
    words.first().cloned().or(any_number).or_else(|| Some(format!("{:.2}", number()?)))
}

fn with_marker<T>(run: &dyn AnyRun, lesson: &Lesson, mark: impl FnOnce(Marker) -> T) -> T {
    let answers = &run.notes().coursework.as_ref().unwrap().answers;
    mark(Marker { script: &lesson.script, plan: &lesson.schedule, evidence: Some(&run.evidence()), answers })
}

#[track_caller]
pub fn assert_in(found: f64, range: RangeInclusive<f64>) {
    assert!(range.contains(&found), "{found} is not in {range:?}");
}

/// Asserts that a student who found this number would be marked right.
#[track_caller]
pub fn assert_right(run: &dyn AnyRun, lesson: &Lesson, id: &str, found: f64) {
    let response = engine::Response { text: format!("{found:.4}"), future: run.future() };
    let question = lesson.script.question(id).unwrap();
    let mark = with_marker(run, lesson, |marker| marker.mark(question, Some(&response)));
    assert_eq!(mark, Some(lesson::Mark::Right), "{id}: {found}");
}

/// Does the lesson's experiment for this student. For each combination, it gives the last value of a formula in each run.
pub fn experiment(run: &dyn AnyRun, lesson: &Lesson, formula: &str) -> Vec<Vec<f64>> {
    let sweep = lesson.script.pages.iter().find_map(|page| page.sweep.as_ref()).unwrap();
    let plan = lab::Results::plan_for(sweep.request(&lesson.settings, run.seed()).unwrap()).unwrap();
    let (columns, mut values) = (plan.columns(), vec![Vec::new(); plan.combination_count() as usize]);
    let formula = Formula::new(formula, &Vocabulary::of(columns)).unwrap();
    for number in (0..plan.runs()).map(lab::RunNumber) {
        let (combination, mut steps, mut last) = (plan.combination_of(number), 0..sweep.steps, Vec::new());
        let mut note = |row: &[u32], _| {
            row.clone_into(&mut last);
            steps.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        };
        plan.settings_of(combination).observe(plan.seed_of(number), &lesson.schedule, &mut note).unwrap();
        values[combination.0 as usize].push(formula.value_of_figures(columns, &last).unwrap());
    }
    values
}
